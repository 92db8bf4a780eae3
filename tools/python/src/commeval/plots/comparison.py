"""The heat map of `commeval compare`."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from commeval.plots import style
from commeval.results import Results

_MOST_CELLS = 1000  # A side. A figure has no pixels for more.
_MOST_NAMES = 40
_MOST_NUMBERS = 12


def heat_map(ax: Axes, results: Results, measure: str) -> AxesImage:
    """The agreement of each candidate (row) with each other as the truth (column). Returns the image, for a colour bar.

    Of over 1,000 candidates, an evenly spaced sample is drawn; of over 40, an evenly spaced sample is named.
    """
    rows = results.scores.index[:: math.ceil(len(results.scores) / _MOST_CELLS)]
    values = results.subset(rows).matrix(measure).to_numpy()
    image = ax.imshow(values, "viridis", interpolation="none")
    places = range(0, len(rows), math.ceil(len(rows) / _MOST_NAMES))
    labels = [style.literal(results.names[rows[place]], 44) for place in places]
    size = "small" if len(places) <= 25 else "x-small"
    ax.set_xticks(places, labels, rotation=90, fontsize=size)
    ax.set_yticks(places, labels, fontsize=size)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if len(rows) <= _MOST_NUMBERS:
        low, high = image.get_clim()
        for row, column in np.argwhere(np.isfinite(values)):
            value = values[row, column]
            colour = "black" if value > low + 0.55 * (high - low) else "white"
            text = f"{value:.2f}" if abs(value) < 100 else f"{value:.0f}"
            ax.text(column, row, text, color=colour, ha="center", va="center", fontsize="x-small")
    return image
