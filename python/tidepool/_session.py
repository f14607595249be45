import enum
import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from . import _native, planner
from ._reports import MemoryPlan, MemoryStatistics, PlannedNode, Profile
from ._source import ModelSource, PathOrBytes, create_model_source
from ._values import Array, Declaration, NodeArg

Choice = TypeVar("Choice", bound=enum.Enum)

MAX_THREAD_COUNT = 1024
MAX_BUDGET_BYTES = 2**64 - 1


@dataclass(frozen=True)
class ModelMetadata:
    """The descriptive fields of a model, with the attributes of ONNX Runtime's class of this name."""

    producer_name: str
    domain: str
    version: int
    description: str
    graph_name: str
    graph_description: str
    custom_metadata_map: dict[str, str]


@dataclass(frozen=True)
class SessionArguments:
    """All that a pickle holds."""

    source: ModelSource
    device: _native.Device
    precision: _native.Precision
    thread_count: int
    budget_bytes: int | None


class InferenceSession:
    """An ONNX model that is ready to run at any shape.

    Any number of threads may call it at once, and they share one copy of the weights. It can be pickled,
    and on the CPU it works in a forked child.
    """

    def __init__(
        self,
        path_or_bytes: PathOrBytes,
        device: Literal["cpu", "cl"] = "cpu",
        num_threads: int | None = None,
        precision: Literal["f32", "f16", "bf16"] = "f32",
        memory_budget: int | None = None,
    ) -> None:
        """Loads and compiles a model.

        Args:
            path_or_bytes: An .onnx file, or its content.
            device: "cl" is the default OpenCL device.
            num_threads: The size of this session's own thread pool, the caller included. With None or 0 it
                shares the process's pool, which has a thread for each usable core.
            precision: What a float32 model may use internally where that is faster: "f16" on OpenCL, or
                "bf16" on the CPU.
            memory_budget: A limit in bytes on the working memory, which excludes weights, inputs and outputs.
                Concurrent calls then run one at a time.

        Raises:
            OSError: The file does not exist.
            RuntimeError: The model is malformed or unsupported, or the device is unavailable.
        """
        self._load(
            SessionArguments(
                create_model_source(path_or_bytes),
                parse_choice("device", device, _native.Device),
                parse_choice("precision", precision, _native.Precision),
                parse_count("num_threads", num_threads, MAX_THREAD_COUNT) or 0,
                parse_count("memory_budget", memory_budget, MAX_BUDGET_BYTES),
            )
        )

    def run(
        self,
        output_names: Sequence[str] | None,
        feeds: Mapping[str, Any] | None = None,
        run_options: None = None,
        *,
        input_feed: Mapping[str, Any] | None = None,
    ) -> list[Array]:
        """Runs the model, with the GIL released.

        Args:
            output_names: The outputs to return. None or an empty list selects all.
            feeds: For each input, a NumPy array, a DLPack tensor in host memory, or Python numbers. Only one
                that is not C-contiguous is copied. None of them is written to.
            run_options: ONNX Runtime's parameter, which must be None.
            input_feed: ONNX Runtime's name for `feeds`.

        Returns:
            Writable arrays that later runs leave unchanged.

        Raises:
            TypeError: An input has the wrong dtype.
            ValueError: An input is missing or has the wrong shape, or a name is unknown.
            MemoryError: These shapes need more than the memory budget, or an allocation failed.
            RuntimeError: A node failed, as on incompatible shapes or an index out of range.
        """
        if run_options is not None or (feeds is None) == (input_feed is None):
            raise TypeError("run() takes output_names and one dict of feeds, and no run_options")
        indices = self._get_output_indices(output_names) if output_names else self._all_output_indices
        return self._pool.run(indices, self._convert_feeds(input_feed if feeds is None else feeds))

    def get_inputs(self) -> list[NodeArg]:
        return [declaration.to_node_arg() for declaration in self._inputs]

    def get_outputs(self) -> list[NodeArg]:
        return [declaration.to_node_arg() for declaration in self._outputs]

    def get_modelmeta(self) -> ModelMetadata:
        return ModelMetadata(*self._model.get_metadata())

    def get_providers(self) -> list[str]:
        """Returns the device, named as ONNX Runtime names its execution providers."""
        is_cpu = self._arguments.device == _native.Device.cpu
        return ["CPUExecutionProvider" if is_cpu else "OpenCLExecutionProvider"]

    def plan_memory(self, shapes: Mapping[str, Any] | None = None) -> MemoryPlan:
        """Plans the memory of a run without allocating it, whatever the budget.

        Only the values that determine shapes are computed, which `reshape_bytes` counts.

        Args:
            shapes: For each input, a tuple or list of extents, or else an array. An input whose values
                determine a shape needs an array, and one whose shape is fixed may be omitted.
        """
        shapes = self._check_input_names({} if shapes is None else shapes, "shapes")
        inputs = [declaration.convert_shape(shapes.get(declaration.name)) for declaration in self._inputs]
        arena_bytes, lower_bound_bytes, output_bytes, reshape_bytes, output_shapes, nodes, buffers = (
            self._pool.plan_memory(inputs)
        )
        arena = planner.OffsetPlan(
            [planner.Buffer(lower, upper, size, name=name) for lower, upper, size, name, _ in buffers],
            [offset for *_, offset in buffers],
            arena_bytes,
            lower_bound_bytes,
        )
        return MemoryPlan(
            arena_bytes,
            lower_bound_bytes,
            output_bytes,
            reshape_bytes,
            {output.name: tuple(shape) for output, shape in zip(self._outputs, output_shapes, strict=True)},
            [PlannedNode(*node) for node in nodes],
            arena,
        )

    def memory_statistics(self) -> MemoryStatistics:
        return MemoryStatistics(*self._pool.get_statistics())

    def trim(self) -> None:
        """Frees the working memory beyond what the last run needed, except that of calls in progress."""
        self._pool.trim()

    def profile(self, feeds: Mapping[str, Any]) -> Profile:
        """Runs the model once on `feeds`, as run() does, and times each node."""
        return Profile([PlannedNode(*node) for node in self._pool.profile(self._convert_feeds(feeds))])

    def __getstate__(self) -> dict[str, Any]:
        derived = "_model _pool _inputs _input_names _outputs _output_indices _all_output_indices".split()
        return {name: value for name, value in vars(self).items() if name not in derived}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._load(self._arguments)

    def _load(self, arguments: SessionArguments) -> None:
        self._arguments = arguments
        self._model = arguments.source.load_model(arguments.device, arguments.precision)
        self._pool = _native.SessionPool(self._model, arguments.thread_count, arguments.budget_bytes)
        self._inputs = [Declaration(*row) for row in self._model.get_inputs()]
        self._outputs = [Declaration(*row) for row in self._model.get_outputs()]
        self._input_names = {declaration.name: None for declaration in self._inputs}.keys()
        self._output_indices = {output.name: index for index, output in enumerate(self._outputs)}
        self._all_output_indices = list(range(len(self._outputs)))

    def _get_output_indices(self, names: Sequence[str]) -> list[int]:
        if isinstance(names, str):
            raise TypeError(f"output_names must be a list, such as [{names!r}]")
        try:
            return [self._output_indices[name] for name in names]
        except KeyError as error:
            known_names = format_names(self._output_indices)
            raise ValueError(f"the model has no output {error}; it has {known_names}") from None

    def _convert_feeds(self, feeds: Any) -> list[Array]:
        """Returns the arrays in the order of the model's inputs."""
        if type(feeds) is not dict or feeds.keys() != self._input_names:
            self._check_input_names(feeds, "feeds")
            if missing := [name for name in self._input_names if name not in feeds]:
                raise ValueError(f"feeds has no value for the input {format_names(missing)}")
        return [declaration.convert_value(feeds[declaration.name]) for declaration in self._inputs]

    def _check_input_names(self, values: object, parameter: str) -> Mapping[str, Any]:
        if not isinstance(values, Mapping):
            raise TypeError(f"{parameter} must be a dict keyed by input name, not {type(values).__name__}")
        names = self._input_names
        if unknown := [name for name in values if name not in names]:
            raise ValueError(f"the model has no input {format_names(unknown)}; it has {format_names(names)}")
        return values


def format_names(names: Iterable[str]) -> str:
    return ", ".join(map(repr, names)) or "none"


def parse_choice(parameter: str, value: object, choices: type[Choice]) -> Choice:
    if not isinstance(value, str) or value not in choices.__members__:
        raise ValueError(f"{parameter} must be one of {format_names(choices.__members__)}, not {value!r}")
    return choices[value]


def parse_count(parameter: str, value: Any, max_count: int) -> int | None:
    if value is None:
        return None
    if not hasattr(value, "__index__"):
        raise TypeError(f"{parameter} must be an integer or None, not {value!r}")
    if not 0 <= value <= max_count:
        raise ValueError(f"{parameter} must be from 0 to {max_count}, not {value}")
    return operator.index(value)
