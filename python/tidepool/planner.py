"""The memory planner by itself: from the lifetimes and sizes of buffers to their offsets or blobs.

A function that takes buffers also accepts plain tuples, and raises ValueError for an invalid one.
"""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from . import _native

__all__ = [
    "Blob",
    "BlobPlan",
    "Buffer",
    "OffsetPlan",
    "SearchResult",
    "plan_blobs",
    "plan_offsets",
    "search_offsets",
]

_Result = TypeVar("_Result")


class Buffer(NamedTuple):
    """A block of `size` bytes that is live over the times [lower, upper)."""

    lower: int
    upper: int
    size: int
    alignment: int = 1
    """A power of two that divides the offset."""
    name: str = ""
    """The label in a picture."""


class Blob(NamedTuple):
    """A separate allocation that holds one buffer at a time."""

    size: int
    alignment: int


@dataclass(frozen=True)
class OffsetPlan:
    """Buffers in one arena. A notebook displays it as a picture."""

    buffers: list[Buffer] = field(repr=False)
    offsets: list[int] = field(repr=False)
    size: int
    lower_bound: int
    """Peak live bytes, without padding."""

    def to_svg(self) -> str:
        """Returns an SVG document, with time on the x axis and offset on the y axis."""
        plan = (self.offsets, self.size, self.lower_bound)
        return _call_planner(_native.render_offset_plan, self.buffers, _get_labels(self.buffers), *plan)

    _repr_svg_ = to_svg


@dataclass(frozen=True)
class SearchResult(OffsetPlan):
    """The best plan found. A flag that is False means "not proven"."""

    is_optimal: bool
    is_capacity_too_small: bool


@dataclass(frozen=True)
class BlobPlan:
    """Buffers in separate allocations. A notebook displays it as a picture."""

    buffers: list[Buffer] = field(repr=False)
    blob_indices: list[int] = field(repr=False)
    """For each buffer, an index into `blobs`."""
    blobs: list[Blob]
    """Largest first."""
    size: int
    lower_bound: int

    def to_svg(self) -> str:
        """Returns an SVG document in which the blobs are stacked, the first lowest."""
        plan = (self.blob_indices, self.blobs, self.size, self.lower_bound)
        return _call_planner(_native.render_blob_plan, self.buffers, _get_labels(self.buffers), *plan)

    _repr_svg_ = to_svg


def plan_offsets(buffers: Iterable[Iterable[Any]]) -> OffsetPlan:
    """Packs `buffers` into one arena, in close to n log n time."""
    converted = _convert_buffers(buffers)
    return OffsetPlan(converted, *_call_planner(_native.plan_offsets, converted))


def search_offsets(
    buffers: Iterable[Iterable[Any]], capacity: int | None = None, time_limit: float = 10
) -> SearchResult:
    """Improves on plan_offsets() by an exact search of at most `time_limit` seconds.

    With a `capacity` in bytes, it stops at the first plan that fits, or at the proof that none does.
    """
    if capacity is not None and not 0 <= operator.index(capacity) < 2**64:
        raise ValueError(f"capacity must be from 0 to 2^64 - 1, not {capacity}")
    converted = _convert_buffers(buffers)
    return SearchResult(converted, *_call_planner(_native.search_offsets, converted, capacity, time_limit))


def plan_blobs(buffers: Iterable[Iterable[Any]]) -> BlobPlan:
    """Assigns `buffers` to blobs, in close to n log n time."""
    converted = _convert_buffers(buffers)
    blob_indices, blobs, size, lower_bound = _call_planner(_native.plan_blobs, converted)
    return BlobPlan(converted, blob_indices, [Blob(*blob) for blob in blobs], size, lower_bound)


def _convert_buffers(buffers: Iterable[Iterable[Any]]) -> list[Buffer]:
    converted = []
    for index, fields in enumerate(buffers):
        try:
            buffer = Buffer(*fields)
            lower, upper, size, alignment = map(operator.index, buffer[:4])
            if not (-(2**63) <= min(lower, upper) and max(lower, upper) < 2**63):
                raise ValueError("lower and upper must be 64-bit integers")
            if not (0 <= min(size, alignment) and max(size, alignment) < 2**64):
                raise ValueError("size and alignment must be from 0 to 2^64 - 1")
        except (TypeError, ValueError) as error:
            raise ValueError(f"buffer {index} is {fields!r}: {error}") from None
        converted.append(Buffer(lower, upper, size, alignment, str(buffer.name)))
    return converted


def _get_labels(buffers: list[Buffer]) -> list[str]:
    # A lone surrogate has no UTF-8 encoding.
    return [
        (buffer.name or str(index)).encode(errors="replace").decode() for index, buffer in enumerate(buffers)
    ]


def _call_planner(function: Callable[..., _Result], buffers: list[Buffer], *arguments: object) -> _Result:
    try:
        return function([buffer[:4] for buffer in buffers], *arguments)
    except RuntimeError as error:
        raise ValueError(str(error)) from None
