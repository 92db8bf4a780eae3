"""Names points so that no name covers another."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

from commeval.plots.style import GREY, INK, literal

Points = npt.NDArray[np.float64]

_DISTANCES = (6, 14, 24, 38, 56, 80)  # In points, from the named point to its name.
_DIRECTIONS = np.radians([30, 0, 90, 150, 180, 330, 270, 210, 60, 120, 300, 240])
_MARGIN = 2.5  # In points, around a name.
_POINT_COST = 40  # Covering a data point is as bad as standing this much further away.


def name_points(ax: Axes, named: Sequence[tuple[str, float, float]], avoid: Points) -> None:
    """Writes each (name, x, y) near its point, and where possible off the points `avoid`, one in each row.

    Places are chosen whenever the figure is drawn, so they hold at any size. Earlier names choose first, and a name
    for which no room is left is not shown.
    """
    leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 4}
    labels = [
        ax.annotate(
            literal(name, 28, lines=2),
            (x, y),
            xytext=(0, 0),
            textcoords="offset points",
            horizontalalignment="center",
            verticalalignment="center",
            arrowprops=leader,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0.8},
            color=INK,
            fontsize="small",
            in_layout=False,
            zorder=6,
        )
        for name, x, y in named
    ]
    ax.add_artist(_Placer(ax, labels, avoid))


class _Placer(Artist):
    """Draws nothing. Its turn comes before that of the labels, and it moves them."""

    def __init__(self, ax: Axes, labels: list[Annotation], avoid: Points) -> None:
        super().__init__()
        self._ax, self._labels, self._avoid = ax, labels, avoid
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        point = self._ax.figure.dpi / 72
        points = self._ax.transData.transform(self._avoid)
        anchors = np.array([self._ax.transData.transform(label.xy) for label in self._labels])
        boxes: list[Bbox] = []
        leaders = np.empty((0, 2))
        for label, anchor in zip(self._labels, anchors, strict=True):
            label.set_visible(True)
            size = np.array(Text.get_window_extent(label, renderer).size) + 2 * _MARGIN * point
            options = [
                (distance + _POINT_COST * math.log2(1 + box.count_contains(points)), box)
                for distance, box in _places(anchor, size, point)
                if self._is_free(box, anchor, boxes) and not box.count_contains(np.vstack([anchors, leaders]))
            ]
            label.set_visible(bool(options))
            if options:
                box = min(options, key=lambda option: option[0])[1]
                x, y = (_centre(box) - anchor) / point
                label.set_position((x, y))
                boxes.append(box)
                leaders = np.vstack([leaders, _leader(anchor, box)])

    def _is_free(self, box: Bbox, anchor: Points, taken: list[Bbox]) -> bool:
        if self._ax.bbox.count_contains(box.corners()) < 4 or box.count_overlaps(taken):
            return False
        leader = _leader(anchor, box)
        return not any(other.count_contains(leader) for other in taken)


def _centre(box: Bbox) -> Points:
    return np.asarray(box.get_points().mean(axis=0))


def _leader(anchor: Points, box: Bbox) -> Points:
    """Samples of the line from a point to its name."""
    return anchor + np.arange(0, 1, 0.04)[:, np.newaxis] * (_centre(box) - anchor)


def _places(anchor: Points, size: Points, point: float) -> list[tuple[int, Bbox]]:
    """Boxes of `size` in rings around `anchor`, each with its distance."""
    places = []
    for distance, angle in itertools.product(_DISTANCES, _DIRECTIONS):
        direction = np.array([math.cos(angle), math.sin(angle)])
        centre = anchor + direction * distance * point + np.sign(direction.round(6)) * size / 2
        places.append((distance, Bbox([centre - size / 2, centre + size / 2])))
    return places
