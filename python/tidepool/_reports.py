"""What a session reports about its memory and time."""

from dataclasses import dataclass, field

from .planner import OffsetPlan


@dataclass(frozen=True)
class PlannedNode:
    """A node that runs, after optimization and at particular shapes."""

    name: str
    operator: str
    """With any fused operators, as in "Conv+Add+Relu"."""
    operation_count: float
    """Arithmetic operations. A multiply-add counts as two."""
    size_bytes: int
    """The total size of its inputs and outputs."""
    seconds: float
    """Its execution time in a Profile, and otherwise 0."""


@dataclass(frozen=True)
class MemoryPlan:
    """The memory that a run needs at particular shapes. A notebook displays it as a picture."""

    arena_bytes: int
    """All intermediate values and workspaces. The memory budget applies to this."""
    lower_bound_bytes: int
    """Peak live bytes in the arena: the lower bound of any plan."""
    output_bytes: int
    """The outputs, which are outside the arena."""
    reshape_bytes: int
    """The values that determine shapes. The memory budget applies to this separately."""
    output_shapes: dict[str, tuple[int, ...]]
    nodes: list[PlannedNode] = field(repr=False)
    """In execution order."""
    arena: OffsetPlan = field(repr=False)
    """Each buffer and its offset. Lifetimes are in indices of `nodes`."""

    def to_svg(self) -> str:
        """Returns an SVG document of the arena, with time on the x axis and offset on the y axis."""
        return self.arena.to_svg()

    _repr_svg_ = to_svg


@dataclass(frozen=True)
class MemoryStatistics:
    """The sizes are totals over the arenas, of which each concurrent caller has one."""

    planned_bytes: int
    """What the last shapes need."""
    lower_bound_bytes: int
    """Peak live bytes at the last shapes: the lower bound of any plan."""
    unshared_bytes: int
    """The same values without memory sharing."""
    held_bytes: int
    """What is allocated now."""
    peak_bytes: int
    """The maximum of `held_bytes` so far."""
    growth_count: int
    """How many times a run has grown an arena."""
    weight_bytes: int
    """The model's constants after packing, which all callers share."""


@dataclass(frozen=True, repr=False)
class Profile:
    """The time of each node in one run. It prints as a table, slowest first."""

    nodes: list[PlannedNode]
    """In execution order."""

    @property
    def seconds(self) -> float:
        return sum(node.seconds for node in self.nodes)

    def __repr__(self) -> str:
        total_seconds = self.seconds
        operator_width = max(map(len, ["operator", *(node.operator for node in self.nodes)]))
        lines = [f"{'ms':>9} {'share':>6}  {'operator':{operator_width}}  node"]
        for node in sorted(self.nodes, key=lambda node: node.seconds, reverse=True):
            share = node.seconds / total_seconds if total_seconds else 0
            name = node.name if node.name.isprintable() else ascii(node.name)
            lines.append(f"{1e3 * node.seconds:9.3f} {share:6.1%}  {node.operator:{operator_width}}  {name}")
        return "\n".join([*lines, f"{1e3 * total_seconds:9.3f}  total"])
