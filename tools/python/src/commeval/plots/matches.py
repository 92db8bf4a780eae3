"""The figures of Rossetti, Pappalardo and Rinzivillo: how a candidate's communities match the truth."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, LogNorm
from matplotlib.image import AxesImage

from commeval.plots import style
from commeval.results import Results

# Yellow to dark, as in the paper, but without the palest shades: one match must show against the white of none.
_DENSITY = ListedColormap(colormaps["inferno_r"](np.linspace(0.1, 0.95, 256)))
_TICKS = ([0, 0.5, 1], ["0", "0.5", "1"])


def shared_scale(results: Results) -> LogNorm:
    """One logarithmic scale for the `precision_recall` panels of all these rows."""
    return LogNorm(1, max(10, *(results.precision_recall(row).max() for row in results.scores.index)))


def precision_recall(ax: Axes, results: Results, row: int, scale: LogNorm | None = None) -> AxesImage:
    """The density of one candidate's matches by precision and recall. Returns the image, for a colour bar."""
    counts = np.ma.masked_equal(results.precision_recall(row).T, 0)
    scale = scale or shared_scale(results.subset([row]))
    image = ax.imshow(counts, _DENSITY, scale, origin="lower", extent=(0, 1, 0, 1), interpolation="none")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xlabel="Precision", ylabel="Recall")
    ax.set_xticks(*_TICKS)
    ax.set_yticks(*_TICKS)
    ax.spines[:].set(visible=True, color=style.FAINT)
    # The corners are marked outside the frame, where the words hide no data.
    for text, corner, shift, across, up, rotation in (
        ("overestimates", (0, 1), (0, 1.5), "left", "bottom", 0),
        ("exact", (1, 1), (0, 1.5), "right", "bottom", 0),
        ("underestimates", (1, 0), (2, 0), "left", "bottom", 270),
    ):
        mark = ax.annotate(text, corner, shift, "axes fraction", "offset points", ha=across, va=up, rotation=rotation)
        mark.set(color=style.GREY, fontsize="x-small", fontstyle="italic")
    ax.set_title(style.literal(results.names[row], 20, lines=3), pad=12, fontsize="small", fontweight="bold")
    return image


def f1_distributions(ax: Axes, results: Results) -> None:
    """A histogram of F1 for each row, with the mean marked, and mean and deviation beside it.

    Heights are the square roots of the counts, so that a tail shows beside a peak, and each row has its own scale.
    """
    rows = results.defined("f1_mean", "f1_std")
    series, looks = style.series_of(results)
    floors = np.arange(len(rows))[::-1]
    for floor, row in zip(floors, rows.index, strict=True):
        counts = results.f1_histogram(row)
        edges = np.linspace(0, 1, len(counts) + 1)
        ax.stairs(
            floor + 0.8 * np.sqrt(counts / counts.max()),
            edges,
            baseline=floor,
            fill=True,
            color=looks[series[row]].colour,
        )
    ax.hlines(floors, 0, 1, color=style.FAINT, linewidth=0.5, zorder=0)
    ax.plot(rows["f1_mean"], floors, linestyle="none", marker=6, color=style.INK, markersize=4, clip_on=False)
    ax.set(xlim=(0, 1), ylim=(-0.3, len(rows)), xlabel="F1 of a community and its match")
    ax.set_yticks(floors + 0.3, [style.literal(results.names[row], 32, lines=2) for row in rows.index])
    right = ax.secondary_yaxis("right")
    texts = [f"{mean:.2f} ({deviation:.2f})" for mean, deviation in zip(rows["f1_mean"], rows["f1_std"], strict=True)]
    right.set_yticks(floors + 0.3, texts)
    right.set_ylabel("Mean (deviation)" if len(rows) > 2 else "")
    for axes, side in ((ax, "left"), (right, "right")):
        axes.tick_params(axis="y", length=0)
        axes.spines[side].set_visible(False)
