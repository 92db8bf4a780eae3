"""What the figures share: colours, markers, the titles of axes, and the handling of users' text."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from commeval.results import Results, ResultsError

#: The report's settings, for `matplotlib.rc_context`. They suit a figure seven inches wide, and embed editable fonts.
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": "medium",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "figure.labelsize": "medium",
    "figure.constrained_layout.use": True,
    "savefig.dpi": 200,
    "pdf.fonttype": 42,
}

#: Okabe and Ito's colours for colour-blind readers, without their yellow, which is faint on white.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
INK, GREY, FAINT = "#222222", "#6B6B6B", "#C8C8C8"

_MARKERS = "os^DvP<X>"
_BREAKS = re.compile(r"( +(?!\d)|(?<=[/_-])(?!\d))")  # At a space or after a separator, but not before a number.
_MOST_SERIES = 2 * len(COLOURS)

_TITLES = {
    "ami": "AMI",
    "ari": "ARI",
    "ccs": "Corrected community size (CCS)",
    "csize": "cSize",
    "f1_mean": "Mean F1",
    "holdout_precision": "Held-out precision",
    "holdout_recall": "Held-out recall",
    "mdensity": "MDensity",
    "nf1": "NF1",
    "nmi": "NMI",
    "onmi_lfk": "Overlapping NMI (LFK)",
    "onmi_max": "Overlapping NMI (max)",
    "precision_mean": "Mean precision",
    "recall_mean": "Mean recall",
    "vi": "VI (nats)",
}


class Look(NamedTuple):
    colour: str
    marker: str

    def handle(self, *, joined: bool) -> Line2D:
        """For a legend."""
        return Line2D([], [], color=self.colour, marker=self.marker, markersize=4.5, linewidth=1.2 if joined else 0)


def look(position: int) -> Look:
    """Colour and marker both differ between neighbours, so that a figure also reads in grey."""
    return Look(COLOURS[position % len(COLOURS)], _MARKERS[position % len(_MARKERS)])


def series_of(results: Results) -> tuple[pd.Series, dict[str, Look]]:
    """Each row's series, and their looks: alike in all figures of a file if it has few enough series to tell apart."""
    series = results.series.loc[results.scores.index]
    for named in (results.series, series):
        if named.nunique() <= _MOST_SERIES:
            return series, {name: look(position) for position, name in enumerate(named.unique())}
    return pd.Series("candidates", index=series.index), {"candidates": look(0)}


def title(column: str) -> str:
    """A measure's name as a paper prints it."""
    return _TITLES.get(column) or literal(column.replace("_", " ").capitalize())


def literal(text: str, width: int = 40, lines: int = 1) -> str:
    """`text` as matplotlib must get it to draw it as typed. If it is too long for the lines, its middle is left out."""
    room = width * lines
    if len(text) > room:
        head, tail = text[: room // 2], text[-(room // 2) :]
        # Whole words go where there are words, since a part of `resolution=0.25` would read as another value.
        text = (head.rpartition(" ")[0] or head[:-1]) + "\N{HORIZONTAL ELLIPSIS}" + (tail.partition(" ")[2] or tail)
    wrapper = textwrap.TextWrapper(width)
    wrapper.wordsep_re = _BREAKS
    return wrapper.fill(text).replace("$", r"\$")


def add_legend(where: Axes | Figure, entries: Mapping[str, Artist], **placement: Any) -> None:
    """A legend of users' texts. On an Axes it stands to the right, where it hides nothing."""
    placement = placement or {"loc": "upper left", "bbox_to_anchor": (1.02, 1), "borderaxespad": 0}
    # The texts are set afterwards, because matplotlib drops an entry that starts with an underscore.
    legend = where.legend(list(entries.values()), ["-"] * len(entries), frameon=False, fontsize="small", **placement)
    for text, label in zip(legend.get_texts(), entries, strict=True):
        text.set_text("\n".join(literal(line) for line in label.split("\n")))


def require_one_dataset(results: Results) -> None:
    if results.scores["dataset"].nunique() > 1:
        raise ResultsError("this figure shows one dataset: pass results.dataset(name)")
