"""The results as JSON, as Markdown and as a chart."""

import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from results import MEASURES, MIB, TIDEPOOL, Comparison, compute_mean_ratio, group_by_threads


def to_json(comparisons: list[Comparison], measures: list[str], conditions: dict[str, Any]) -> str:
    rows = [
        asdict(comparison) | {"ratios": {name: comparison.ratio(name) for name in measures}}
        for comparison in comparisons
    ]
    means = {
        threads: {name: compute_mean_ratio(group, name) for name in measures}
        for threads, group in group_by_threads(comparisons).items()
    }
    return json.dumps({"conditions": conditions, "geometric_means": means, "contests": rows}, indent=1) + "\n"


def format_row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def format_ratio(ratio: float | None) -> str:
    return "none" if ratio is None else f"{ratio:.2f}"


def format_cell(comparison: Comparison, runtime: str, measure: str) -> str:
    metric = comparison.find_best_build(runtime, measure)
    if metric is None:
        return "none"
    text = f"{metric.value:.{2 if abs(metric.value) < 10 else 1 if abs(metric.value) < 100 else 0}f}"
    if not metric.is_valid:
        return f"({text})"
    return f"**{text}**" if comparison.find_best_baseline(measure) == (metric.value, runtime) else text


def format_table(comparisons: list[Comparison], measure: str) -> list[str]:
    runtimes = list(dict.fromkeys(entry.runtime for entry in comparisons[0].entries))
    lines = [f"### {MEASURES[measure]}", "", format_row("Model", "Threads", *runtimes, "Ratio")]
    lines.append("|---|" + "--:|" * (len(runtimes) + 2))
    for threads, group in group_by_threads(comparisons).items():
        for comparison in group:
            cells = [format_cell(comparison, runtime, measure) for runtime in runtimes]
            lines.append(
                format_row(comparison.model, threads, *cells, format_ratio(comparison.ratio(measure)))
            )
        if len(group) > 1:
            lines.append(
                format_row(
                    "Geometric mean",
                    threads,
                    *[""] * len(runtimes),
                    format_ratio(compute_mean_ratio(group, measure)),
                )
            )
    return [*lines, ""]


def format_arena_table(comparisons: list[Comparison]) -> list[str]:
    lines = [
        f"### {TIDEPOOL}'s arena",
        "",
        format_row("Model", "Threads", "Shape", "Weights, MiB", "Arena, MiB"),
        "|---|--:|---|--:|--:|",
    ]
    for comparison in sorted(comparisons, key=lambda comparison: comparison.threads):
        for entry in comparison.entries:
            if entry.arena_bytes is not None:
                sizes = (f"{comparison.weight_bytes / MIB:.1f}", f"{entry.arena_bytes / MIB:.2f}")
                lines.append(format_row(comparison.model, comparison.threads, comparison.fixed_shape, *sizes))
    return [*lines, ""]


def format_problems(comparisons: list[Comparison]) -> list[str]:
    models: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for comparison in comparisons:
        for entry in comparison.entries:
            for metric in entry.figures.values():
                if metric.problem:
                    models[f"{entry.runtime}, {entry.build}", metric.problem][comparison.model] = None
    lines = [
        f"- {build}, on {', '.join(names)}: {problem}" for (build, problem), names in sorted(models.items())
    ]
    return ["### What does not count", "", *lines, ""] if lines else []


def to_markdown(comparisons: list[Comparison], measures: list[str], conditions: dict[str, Any]) -> str:
    versions = {
        entry.runtime: entry.version
        for comparison in comparisons
        for entry in comparison.entries
        if entry.version
    }
    lines = [
        f"{conditions['processor']}{', held to AVX2' if conditions['avx2'] else ''}. "
        + "; ".join(f"{runtime} {version}" for runtime, version in versions.items())
        + ".",
        "",
        f"*Ratio* is the best peer's figure, in bold, over {TIDEPOOL}'s. A figure in brackets is from a run",
        "whose output was wrong, and does not count.",
        "",
    ]
    for measure in measures:
        lines += format_table(comparisons, measure)
    return "\n".join(lines + format_arena_table(comparisons) + format_problems(comparisons))


def draw_chart(comparisons: list[Comparison], measures: list[str], file: Path) -> None:
    """A panel of ratios for each measure."""
    import matplotlib
    from matplotlib.figure import Figure

    groups = group_by_threads(comparisons)
    models = list(dict.fromkeys(comparison.model for comparison in comparisons))
    height = 0.8 / len(groups)
    chart = Figure(figsize=(2 + 2.3 * len(measures), 1.8 + 0.45 * len(models)), layout="constrained")
    panels = chart.subplots(1, len(measures), sharey=True, squeeze=False)[0]
    for panel, measure in zip(panels, measures, strict=True):
        for index, (threads, group) in enumerate(groups.items()):
            ratios = [
                *(comparison.ratio(measure) for comparison in group),
                compute_mean_ratio(group, measure),
            ]
            positions = [position - 0.4 + (index + 0.5) * height for position in range(len(ratios))]
            label = f"{threads} thread{'s' * (threads > 1)}"
            bars = panel.barh(positions, [ratio or 0 for ratio in ratios], height, label=label)
            panel.bar_label(bars, [format_ratio(ratio) for ratio in ratios], padding=2, fontsize=8)
        panel.axvline(1, color="black", linewidth=0.8, linestyle=":")
        panel.margins(x=0.25)
        panel.set_title(MEASURES[measure].split(",")[0].replace(" beyond", "\nbeyond"), fontsize=10)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(models) + 1), [*models, "Geometric mean"])
    panels[0].invert_yaxis()
    chart.legend(
        *panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=len(groups), frameon=False
    )
    chart.supxlabel(f"The best peer's figure over {TIDEPOOL}'s; above 1, {TIDEPOOL} is ahead", fontsize=10)
    # Text stays text, and the same figures give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": TIDEPOOL}):
        chart.savefig(file, metadata={"Date": None})
