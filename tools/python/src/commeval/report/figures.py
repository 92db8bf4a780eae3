"""Composes the plots into the report's figures, each with its caption."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from commeval import names, plots
from commeval.plots import studies, style
from commeval.report import selection
from commeval.results import Results

_WIDTH = 7.0  # Inches: the text of a two-column paper.
_MOST_PROFILES = 4
_MOST_CONDITIONS = 8
_SWEPT_SCORES = ("nf1", "f1_mean", "nmi", "modularity", "mdensity", "communities")


@dataclass(frozen=True)
class Sheet:
    """A figure with what the page says of it."""

    name: str  #: The stem of its files.
    title: str
    caption: str
    figure: Figure


def _panels(count: int, columns: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    """A grid of `count` panels of this size in inches, with room around them for a legend or a colour bar."""
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    figure = Figure((min(_WIDTH, columns * width + 1), rows * height + 0.4))
    return figure, [figure.add_subplot(rows, columns, position + 1) for position in range(count)]


def _single(width: float, height: float) -> tuple[Figure, Axes]:
    figure = Figure((width, height))
    return figure, figure.add_subplot()


def _legend_below(figure: Figure, entries: Mapping[str, Artist]) -> None:
    """Adds a legend of as many columns as fit, and makes the figure taller by its height."""
    if entries:
        inches = 0.6 + 0.062 * min(40, max(map(len, entries)))
        lines = math.ceil(len(entries) / max(1, int(figure.get_figwidth() / inches)))
        figure.set_figheight(figure.get_figheight() + 0.17 * lines)
        style.add_legend(figure, entries, loc="outside lower center", ncols=math.ceil(len(entries) / lines))


def _which(shown: Results, results: Results) -> str:
    count, total = len(shown.scores), len(results.defined("f1_mean"))
    return "" if count == total else f" Shown are {count} of {total:,} candidates: the best of each algorithm in turn."


def _precision_recall(results: Results, top: int) -> Sheet:
    shown = selection.featured(results, top)
    rows = shown.scores.index
    columns = len(rows) if len(rows) <= 3 else 3 if len(rows) in (5, 6, 9) else 4
    figure, axes = _panels(len(rows), columns, *((2.1, 2.0) if columns < 4 else (1.6, 1.8)))
    scale = plots.shared_scale(shown)
    for position, (ax, row) in enumerate(zip(axes, rows, strict=True)):
        image = plots.precision_recall(ax, shown, row, scale)
        if position % columns:
            ax.set(ylabel="", yticklabels=[])
        if position + columns < len(rows):
            ax.set(xlabel="", xticklabels=[])
    # Square panels cannot shrink to make room, so the figure grows by further lines of titles, and an inner axis.
    further_lines = max(ax.get_title().count("\n") for ax in axes) * math.ceil(len(rows) / columns)
    figure.set_figheight(figure.get_figheight() + 0.13 * further_lines + (0.35 if len(rows) % columns else 0))
    bar = figure.colorbar(image, ax=axes, label="Communities", shrink=min(0.75, 2.2 / figure.get_figheight()), pad=0.02)
    bar.ax.yaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_locator=NullLocator())
    caption = (
        "Each community against the truth community with which it shares most nodes, on one logarithmic scale. "
        "At the top left are communities that swallow their match, and at the bottom right fragments of it."
    )
    return Sheet(
        "precision-recall", "Precision and recall of the communities", caption + _which(shown, results), figure
    )


def _f1_distributions(results: Results, top: int) -> Sheet:
    shown = selection.featured(results, top)
    figure, ax = _single(_WIDTH, 0.9 + 0.36 * len(shown.scores))
    plots.f1_distributions(ax, shown)
    caption = "Heights are square roots of counts, scaled to each row's peak. A triangle marks the mean."
    return Sheet("f1", "Distribution of F1", caption + _which(shown, results), figure)


def _profiles(results: Results, top: int) -> Sheet:
    shown = selection.featured(results, min(top, _MOST_PROFILES))
    rows = shown.scores.index
    best = shown.communities(rows[0])
    quantities = ["count", *(name for name in ("size", "density", "conductance") if best[name].notna().any())]
    figure = Figure((1.4 + 1.4 * len(quantities), 0.5 + 1.25 * len(rows)))
    grid = figure.subplots(len(rows), len(quantities), sharey=True, squeeze=False)
    for line, row in zip(grid, rows, strict=True):
        for ax, quantity in zip(line, quantities, strict=True):
            plots.profile(ax, shown, row, quantity)
            ax.label_outer()
        line[0].set_title(style.literal(shown.names[row], 36), loc="left", fontsize="small", weight="bold")
    for column in grid.T[1:]:  # The axes of a column share their limits, as only the lowest shows numbers.
        limits = [limit for ax in column for limit in ax.get_xlim()]
        for ax in column:
            ax.set_xlim(min(limits), max(limits))
            ax.grid(axis="x", color="#EBEBEB", linewidth=0.5)
    caption = (
        "A match is poor if neither its precision nor its recall reaches 0.5, as is a community without a match. "
        "The others are exact, or larger than, smaller than or as large as their truth community. "
        "Dots are medians, bars span the quartiles, and lines the 5th to the 95th percentile."
    )
    return Sheet("profiles", "Profiles of the matches", caption + _which(shown, results), figure)


def _pareto(results: Results, planes: Sequence[str]) -> Sheet:
    figure, axes = _panels(len(planes), 2, 3.4, 2.9)
    entries: dict[str, Artist] = {}
    for ax, plane in zip(axes, planes, strict=True):
        entries |= plots.pareto(ax, results, plane, names=4 if plane == "mdensity" else 3, legend=False)
    _legend_below(figure, entries)
    caption = (
        "Higher is better on every axis. No candidate beats a circled one on both. Lines join the levels of a "
        "hierarchy. The plane of modularity and MDensity is the one to choose from: in the others, merging or "
        "splitting communities at will can reach the frontier."
    )
    return Sheet("pareto", "Pareto frontiers", caption, figure)


def _two_fq(results: Results) -> Sheet:
    figure, ax = _single(_WIDTH, 3.1)
    plots.two_fq(ax, results)
    caption = "2FQ weighs modularity against MDensity. A thick line marks the interval in which a candidate is highest."
    return Sheet("2fq", "Two-fold quality", caption, figure)


def _held_out(results: Results) -> Sheet:
    figure, ax = _single(5.0, 3.5)
    plots.held_out(ax, results)
    caption = "How well communities predict hidden edges. Small marks are single splits, and large ones their means."
    return Sheet("held-out", "Held-out edges", caption, figure)


def of_dataset(results: Results, top: int) -> Iterator[Sheet]:
    """The figures that one dataset's columns allow."""
    planes = [name for name, axes in plots.PLANES.items() if results.has(*axes)]
    if planes:
        yield _pareto(results, planes)
    if "mdensity" in planes:
        yield _two_fq(results)
    if results.has("f1_mean", "f1_std"):
        yield _precision_recall(results, top)
        yield _f1_distributions(results, top)
        if results.has_communities:
            yield _profiles(results, top)
    if results.subset(results.scores["top_level"] == 1).has("holdout_precision", "holdout_recall"):
        yield _held_out(results)


def sweep(results: Results, scores: Sequence[str], parameter: str) -> Sheet:
    """The scores against one parameter. Where that takes too many lines, the other parameters are held still."""
    shown, held = studies.top_levels(results, parameter), list[str]()
    if studies.conditions(shown, parameter).nunique() > _MOST_CONDITIONS:
        shown, held = selection.held_at_middle(shown, parameter)
    figure, axes = _panels(len(scores), 2 if len(scores) == 4 else 3, *((2.3, 1.9) if len(scores) > 2 else (3.2, 2.5)))
    entries: dict[str, Artist] = {}
    for ax, score in zip(axes, scores, strict=True):
        entries |= plots.against(ax, shown, score, parameter, legend=False)
    _legend_below(figure, entries)
    if held:  # In the figure itself, which goes into papers without its caption.
        figure.suptitle(style.literal(f"At {', '.join(held)}", 100, lines=3), fontsize="small", color=style.GREY)
    repeats = [name for name in results.parameters if name in names.REPEATS and name != parameter]
    caption = [f"Mean and range over {' and '.join(repeats)}."] if repeats else []
    caption += ["Hierarchies count with their top level."] if parameter != "level" and _has_levels(results) else []
    subject = scores[0] if len(scores) == 1 else "scores"
    return Sheet(f"{subject}-by-{parameter}", f"{style.title(subject)} by {parameter}", " ".join(caption), figure)


def _has_levels(results: Results) -> bool:
    return bool((results.scores["level"] > 1).any())


def of_study(results: Results) -> Iterator[Sheet]:
    """The main scores against each parameter that varies."""
    tops = results.subset(results.scores["top_level"] == 1)
    for parameter in selection.swept_parameters(results):
        if scores := [score for score in _SWEPT_SCORES if tops.has(score, parameter)]:
            yield sweep(results, scores, parameter)


def of_comparison(results: Results) -> Iterator[Sheet]:
    """A heat map for each measure."""
    side = min(_WIDTH, 4.2 + 0.2 * len(results.scores))
    for measure in results.matrices:
        figure, ax = _single(side, side - 0.7)
        figure.colorbar(plots.heat_map(ax, results, measure), ax=ax, label=style.title(measure), shrink=0.6)
        caption = "Each row's candidate is scored with each column's as the truth. White cells are undefined."
        yield Sheet(f"compare-{measure}", f"Agreement by {style.title(measure)}", caption, figure)


def timings(results: Results) -> Sheet:
    figure, ax = _single(5.0, 2.3)
    plots.time_by_phase(ax, results)
    caption = "Bars are means over the ranks. Lines run from the fastest rank to the slowest."
    return Sheet("timings", "Time by phase", caption, figure)
