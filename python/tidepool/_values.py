"""A model's inputs and outputs, and the conversion of the caller's values to them."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
DeclaredShape = list[int | str | None]

MAX_EXTENT = 2**31 - 1


@dataclass(frozen=True)
class NodeArg:
    """An input or an output, with the attributes of ONNX Runtime's class of this name."""

    name: str
    type: str
    """Such as "tensor(float)"."""
    shape: DeclaredShape
    """An int for a fixed axis, a str for a named one and None for any other. Empty if the rank is unknown."""


class Declaration:
    """An input or an output. `type_name` is NumPy's, and `shape` is None if the model omits it."""

    def __init__(self, name: str, type_name: str, shape: DeclaredShape | None) -> None:
        self.name = name
        self._dtype = np.dtype(type_name)
        self._shape = shape
        self._is_scalar = shape == []

    def to_node_arg(self) -> NodeArg:
        onnx_type = "float" if self._dtype == np.float32 else self._dtype.name
        return NodeArg(self.name, f"tensor({onnx_type})", list(self._shape or []))

    def convert_value(self, value: object) -> Array:
        """Returns `value` as a dense, aligned array, which shares its memory if possible."""
        array = value if type(value) is np.ndarray else self._convert_to_numpy(value)
        if self._is_scalar and array.shape == (1,):
            array = array.reshape(())  # ONNX Runtime accepts this.
        flags = array.flags
        if array.dtype == self._dtype and flags.c_contiguous and flags.aligned:
            return array
        if array.dtype.name != self._dtype.name:
            raise TypeError(f"input '{self.name}' must be {self._dtype}, but was given {array.dtype}")
        return np.array(array, self._dtype, order="C")

    def convert_shape(self, value: object) -> Array | list[int]:
        """Returns a sequence as a list of extents, None as the declared shape, and any other as an array."""
        if value is not None and not isinstance(value, Sequence):
            return self.convert_value(value)
        extents: Any = self._shape if value is None else value
        try:
            shape = [operator.index(extent) for extent in extents]
        except TypeError:
            problem = (
                "needs a shape, as the model declares" if value is None else "needs integer extents, not"
            )
            raise ValueError(f"input '{self.name}' {problem} {extents!r}") from None
        if not all(0 <= extent <= MAX_EXTENT for extent in shape):
            raise ValueError(f"input '{self.name}' needs extents from 0 to {MAX_EXTENT}, not {shape}")
        return shape

    def _convert_to_numpy(self, value: Any) -> Array:
        try:
            if isinstance(value, np.ndarray | np.generic):
                return np.asarray(value)
            if hasattr(value, "__dlpack__"):
                # PyTorch exports a lazily negated tensor without the negation.
                return np.from_dlpack(value.resolve_neg() if hasattr(value, "resolve_neg") else value)
            if isinstance(value, list | tuple | int | float):
                return self._convert_python_numbers(value)
            return np.asarray(value)
        except (BufferError, OverflowError, RuntimeError, TypeError, ValueError) as error:
            raise TypeError(
                f"input '{self.name}' cannot be read from this {type(value).__name__}: {error}"
            ) from error

    def _convert_python_numbers(self, value: Any) -> Array:
        """They have no dtype, so they take the input's. Only a conversion to a float type may round."""
        source = np.asarray(value)
        if source.dtype.kind not in "biuf":
            raise ValueError("its elements are not all real numbers")
        if source.dtype.kind == "f" and self._dtype.kind != "f":
            source = np.array(value, object)  # Beside a float, a large int has been rounded.
        converted = source.astype(self._dtype)
        if self._dtype.kind != "f" and not np.array_equal(converted, source):
            raise ValueError(f"{self._dtype} cannot hold its values exactly")
        return converted
