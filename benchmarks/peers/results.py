"""What was measured, and the ratios that follow from it. The JSON file holds these classes as they are."""

import statistics
from dataclasses import dataclass, field

MIB = 1 << 20
TIDEPOOL = "Tidepool"
MEASURES = {
    "changing": "Changing shapes, ms",
    "fixed": "Fixed shape, ms",
    "load": "Load and first run, ms",
    "resident": "Resident growth beyond the weights, MiB",
}
# Growth is below zero where mapped weights are never read, so a ratio takes each side as at least this.
MIN_RESIDENT_MIB = 1.0


@dataclass
class Metric:
    rounds: list[float] = field(default_factory=list)
    # Why it does not count. A build whose output is wrong still has its rounds.
    problem: str | None = None

    @property
    def value(self) -> float:
        return statistics.median(self.rounds)

    @property
    def is_valid(self) -> bool:
        return bool(self.rounds) and not self.problem


@dataclass
class Entry:
    runtime: str
    build: str
    figures: dict[str, Metric]
    version: str | None = None
    worst_error: float = 0
    # At the fixed shape.
    arena_bytes: int | None = None


@dataclass
class Comparison:
    """One model at one thread count."""

    model: str
    threads: int
    fixed_shape: str
    changing_shapes: list[str]
    weight_bytes: int
    entries: list[Entry]

    def find_best_build(self, runtime: str, measure: str) -> Metric | None:
        figures = [entry.figures.get(measure) for entry in self.entries if entry.runtime == runtime]
        measured = [metric for metric in figures if metric and metric.rounds]
        return min(measured, key=lambda metric: (not metric.is_valid, metric.value), default=None)

    def find_best_baseline(self, measure: str) -> tuple[float, str] | None:
        figures = [
            (entry.figures.get(measure), entry.runtime) for entry in self.entries if entry.runtime != TIDEPOOL
        ]
        return min(
            ((metric.value, name) for metric, name in figures if metric and metric.is_valid), default=None
        )

    def ratio(self, measure: str) -> float | None:
        """The best baseline's value over Tidepool's, so above 1 Tidepool is ahead."""
        tidepool, best = self.find_best_build(TIDEPOOL, measure), self.find_best_baseline(measure)
        if tidepool is None or not tidepool.is_valid or best is None:
            return None
        floor = MIN_RESIDENT_MIB if measure == "resident" else 0
        return max(best[0], floor) / max(tidepool.value, floor)


def compute_mean_ratio(comparisons: list[Comparison], measure: str) -> float | None:
    """Geometric. There is none unless every comparison has a ratio."""
    ratios = [ratio for comparison in comparisons if (ratio := comparison.ratio(measure)) is not None]
    return statistics.geometric_mean(ratios) if len(ratios) == len(comparisons) else None


def group_by_threads(comparisons: list[Comparison]) -> dict[int, list[Comparison]]:
    thread_counts = sorted({comparison.threads for comparison in comparisons})
    return {
        count: [comparison for comparison in comparisons if comparison.threads == count]
        for count in thread_counts
    }
