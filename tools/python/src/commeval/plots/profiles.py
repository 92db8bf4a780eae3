"""What the communities that match well or badly are like: the future work of Rossetti et al."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullLocator

from commeval.plots import style
from commeval.results import Results

_KINDS = {
    "exact": style.COLOURS[2],
    "overestimating": style.COLOURS[1],
    "underestimating": style.COLOURS[0],
    "same size": style.COLOURS[3],
    "poor": style.GREY,
}


def kinds(communities: pd.DataFrame) -> pd.Series:
    """`poor` if neither precision nor recall reaches a half, or without a match; else by the sizes of the two."""
    precision, recall = communities["precision"], communities["recall"]
    good = (precision >= 0.5) | (recall >= 0.5)
    conditions = [(precision == 1) & (recall == 1), good & (precision < recall), good & (precision > recall), good]
    return pd.Series(np.select(conditions, list(_KINDS)[:-1], "poor"), index=communities.index)


def profile(ax: Axes, results: Results, row: int, quantity: str = "count") -> None:
    """One candidate's communities by kind of match: their `count`, or the spread of a column of `communities`.

    The spread is a dot at the median, a bar between the quartiles and a line from the 5th to the 95th percentile.
    """
    communities = results.communities(row)
    kind = kinds(communities)
    if quantity == "count":
        counts = [int((kind == name).sum()) for name in _KINDS]
        bars = ax.barh(range(len(_KINDS)), counts, height=0.65, color=list(_KINDS.values()))
        ax.bar_label(bars, [f"{count:,}" for count in counts], padding=2, fontsize="small")
        ax.set(xlim=(0, 1.5 * max(1, *counts)), xticks=[], xlabel="Communities")
        ax.spines["bottom"].set_visible(False)
    else:
        for place, (name, colour) in enumerate(_KINDS.items()):
            _draw_spread(ax, communities[quantity][kind == name].dropna(), place, colour)
        _scale_axis(ax, quantity)
    ax.set_yticks(range(len(_KINDS)), list(_KINDS))
    ax.set_ylim(len(_KINDS) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def _draw_spread(ax: Axes, values: pd.Series, place: int, colour: str) -> None:
    if values.empty:
        return
    low, first, median, third, high = np.percentile(values, [5, 25, 50, 75, 95])
    ax.plot([low, high], [place, place], color=colour, linewidth=0.8)
    ax.plot([first, third], [place, place], color=colour, linewidth=5, solid_capstyle="butt")
    ax.plot(median, place, "o", color="white", markeredgecolor=colour, markersize=4, markeredgewidth=1)


def _scale_axis(ax: Axes, quantity: str) -> None:
    ax.set_xlabel(style.title(quantity))
    if quantity == "size":
        ax.update_datalim([(1, 0), (10, 0)])
        ax.set_xscale("log")
        ax.xaxis.set(major_locator=LogLocator(numticks=5), minor_locator=NullLocator())
        ax.xaxis.set_major_formatter(EngFormatter(sep=""))
    else:
        ax.update_datalim([(0, 0), (1, 0)])
        ax.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    ax.autoscale(axis="x")
