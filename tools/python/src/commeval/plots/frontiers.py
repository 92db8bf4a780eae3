"""The figures of Cazabet, Chawuthai and Takeda: Pareto planes and the two-fold quality."""

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from commeval.plots import style
from commeval.plots.labels import name_points
from commeval.results import Results, ResultsError

#: The axes of each plane. The column `pareto_<plane>` flags its frontier.
PLANES = {
    "mdensity": ("modularity", "mdensity"),
    "ccs": ("modularity", "ccs"),
    "csize": ("edge_recall", "csize"),
    "precision": ("edge_recall", "edge_precision"),
}

ALPHA = "\N{GREEK SMALL LETTER ALPHA}"

_BAND = "#E2E2E2"  # The frontier is broad and pale, unlike a hierarchy's line and a name's leader.
_MOST_WINNERS = 6
_MANY = 500  # From this many candidates on, marks are small, and are stored as an image in a vector file.


def pareto(
    ax: Axes, results: Results, plane: str = "mdensity", *, names: int = 6, legend: bool = True
) -> dict[str, Artist]:
    """One dataset's candidates in one of the `PLANES`, with the frontier drawn and up to `names` of its points named.

    Lines join the levels of each hierarchy. Returns the legend's entries, for a legend that several panels share.
    """
    if plane not in PLANES:
        raise ResultsError(f"unknown plane {plane!r}; choose from {', '.join(PLANES)}")
    style.require_one_dataset(results)
    x, y = PLANES[plane]
    rows = results.defined(x, y)
    entries = _draw_candidates(ax, results.subset(rows.index), x, y)
    frontier = rows[rows[f"pareto_{plane}"] == 1].sort_values(x, kind="stable")
    corners = frontier.drop_duplicates([x, y])
    (entries["Pareto frontier"],) = ax.plot(
        corners[x],
        corners[y],
        drawstyle="steps-pre",
        color=_BAND,
        linewidth=3,
        marker="o",
        markeredgecolor=style.GREY,
        markersize=9 if len(corners) < 12 else 7,
        markerfacecolor="none",
        markeredgewidth=0.8 if len(corners) < 12 else 0.5,
        zorder=1.5,
    )
    if plane == "csize":
        (entries["random graph"],) = ax.plot([0, 1], [1, 0], color=style.GREY, linewidth=0.8, linestyle=(0, (4, 3)))
    _leave_room_for_names(ax)
    ax.set(xlabel=style.title(x), ylabel=style.title(y))
    name_points(ax, _frontier_names(results, frontier, plane, names), rows[[x, y]].to_numpy())
    if legend:
        style.add_legend(ax, entries)
    return entries


def _leave_room_for_names(ax: Axes) -> None:
    """The frontier faces the top right, so the margins are wider there."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    ax.set(xlim=(left, right + 0.1 * (right - left)), ylim=(bottom, top + 0.08 * (top - bottom)))


def _draw_candidates(ax: Axes, results: Results, x: str, y: str) -> dict[str, Artist]:
    series, looks = style.series_of(results)
    many = len(series) >= _MANY
    entries: dict[str, Artist] = {}
    for name, rows in results.scores.groupby(series, sort=False):
        look = looks[str(name)]
        levels = rows[rows.duplicated(["candidate", "part"], keep=False)].sort_values("level")
        points = levels[[x, y]].to_numpy()
        lines = [points[at] for at in levels.groupby(["candidate", "part"]).indices.values()]
        faint = 0.6 if len(lines) < 20 else 0.15
        ax.add_collection(LineCollection(lines, color=look.colour, linewidth=0.7, alpha=faint, rasterized=many))
        area = 26 if len(rows) < 15 else 2.5 if many else 11
        marks = ax.scatter(rows[x], rows[y], area, look.colour, marker=look.marker, linewidths=0, alpha=0.85)
        marks.set(rasterized=many, zorder=3 + 1 / len(rows))  # A large series must not bury a small one.
        entries[str(name)] = look.handle(joined=bool(lines))
    return entries


def _frontier_names(results: Results, frontier: pd.DataFrame, plane: str, most: int) -> list[tuple[str, float, float]]:
    """Names for the winners by 2FQ, and then always for the point furthest from those already named.

    One community of everything, and singletons, are on some frontiers by construction, and are named only if alone.
    """
    x, y = PLANES[plane]
    equal = frontier.groupby([x, y], sort=False)[x].transform("size")
    corners = frontier.drop_duplicates([x, y])
    if results.has("communities", "nodes"):
        trivial = (corners["communities"] == 1) | (corners["communities"] == corners["nodes"])
        corners = corners if trivial.all() else corners[~trivial]
    if corners.empty:
        return []
    points = corners[[x, y]].to_numpy()
    scaled = points / np.maximum(np.ptp(points, axis=0), 1e-12)
    widths = (corners["alpha_max"] - corners["alpha_min"]).dropna() if "alpha_min" in corners else pd.Series()
    chosen = corners.index.get_indexer(widths.sort_values(ascending=False).index[:2]).tolist() or [len(points) - 1]
    while len(chosen) < min(most, len(points)):
        chosen.append(np.linalg.norm(scaled[:, None] - scaled[chosen], axis=2).min(axis=1).argmax())
    rows = corners.index[chosen[:most]]
    names = [_with_equals(results.names[row], equal[row]) for row in rows]
    return list(zip(names, corners[x][rows], corners[y][rows], strict=True))


def _with_equals(name: str, count: int) -> str:
    return name if count == 1 else f"{name} (+{count - 1}\N{NO-BREAK SPACE}equal)"


def _winner_colours(results: Results, rows: pd.Index) -> dict[int, str]:
    """Their series' colours if those differ, so that they agree with the other figures."""
    series, looks = style.series_of(results)
    colours = [looks[series[row]].colour for row in rows]
    return dict(zip(rows, colours if len(set(colours)) == len(rows) else style.COLOURS, strict=False))


def two_fq(ax: Axes, results: Results) -> None:
    """2FQ against alpha for one dataset: a line from each candidate's MDensity to its modularity.

    A winner's line is thick over its interval. The legend names the winners of the widest intervals.
    """
    style.require_one_dataset(results)
    rows = results.defined("mdensity", "modularity")
    ends = rows[["mdensity", "modularity"]].drop_duplicates().to_numpy()
    many = len(ends) > _MANY
    sample = np.random.default_rng(0).choice(ends, _MANY, replace=False) if many else ends
    lines = np.stack([np.broadcast_to([0, 1], sample.shape), sample], axis=2)
    ax.add_collection(LineCollection(list(lines), color=style.FAINT, linewidth=0.2 if many else 0.6))

    winners = rows.dropna(subset="alpha_min").sort_values(["alpha_min", "alpha_max"], kind="stable")
    equal = winners.groupby(["mdensity", "modularity"])["level"].transform("size")
    winners = winners.drop_duplicates(["mdensity", "modularity"])
    named = (winners["alpha_max"] - winners["alpha_min"]).nlargest(_MOST_WINNERS).index
    colours = _winner_colours(results, named.sort_values())
    entries: dict[str, Artist] = {}
    for row in winners.index:
        interval = winners["alpha_min"][row], winners["alpha_max"][row]
        line = winners["mdensity"][row], winners["modularity"][row]
        colour = colours.get(row, style.GREY)
        (thick,) = ax.plot(interval, np.interp(interval, (0, 1), line), color=colour, linewidth=2.5, zorder=3)
        if row in named:
            ax.plot((0, 1), line, color=colour, linewidth=0.7)
            ax.axvspan(*interval, color=colour, alpha=0.09, linewidth=0)
            name = _with_equals(results.names[row], equal[row])
            entries[f"{name}\n{ALPHA} from {interval[0]:.3f} to {interval[1]:.3f}"] = thick
    if len(winners) > len(named):
        entries[f"{len(winners) - len(named)} more, in narrower intervals"] = Line2D([], [], color=style.GREY, lw=2.5)
    if len(ends) > len(winners):
        entries[f"a sample of {_MANY}" if many else "never the highest"] = Line2D(
            [], [], color=style.FAINT, linewidth=1
        )
    ax.autoscale_view()
    ax.set(xlim=(0, 1), xlabel=f"{ALPHA} (0: MDensity alone, 1: modularity alone)", ylabel="2FQ")
    style.add_legend(ax, entries)
