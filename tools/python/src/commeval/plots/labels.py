"""Names points so that no name covers another."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Affine2D, Bbox

from commeval.plots.style import GREY, INK, literal

Points = npt.NDArray[np.float64]

_DISTANCES = (7, 14, 24, 38, 56, 80)  # In points, from the named point to its name.
_DIRECTIONS = np.radians([30, 0, 90, 150, 180, 330, 270, 210, 60, 120, 300, 240])
_MARGIN = 2  # In points, around a name.


def name_points(ax: Axes, named: Sequence[tuple[str, float, float]], avoid: Points) -> None:
    """Writes each (name, x, y) near its point, and where possible off the Axes' lines and the points `avoid`.

    Places are chosen whenever the figure is drawn, so they hold at any size. Earlier names choose first, and a name
    for which no room is left is not shown.
    """
    leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 4}
    labels = [
        ax.annotate(
            literal(name, 22, lines=3),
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
        to_points = self._ax.transData + Affine2D().scale(1 / point)
        lines = [to_points.transform(line.get_path().vertices) for line in self._ax.lines]
        layout = _Layout(
            frame=Bbox(self._ax.bbox.get_points() / point),
            marks=np.unique((to_points.transform(self._avoid) / 3).round(), axis=0) * 3,
            lines=[Path(line) for line in lines],
            anchors=np.array([to_points.transform(label.xy) for label in self._labels]),
        )
        for label, anchor in zip(self._labels, layout.anchors, strict=True):
            label.set_visible(True)
            box = layout.place(anchor, np.array(Text.get_window_extent(label, renderer).size) / point + 2 * _MARGIN)
            label.set_visible(box is not None)
            if box is not None:
                x, y = _centre(box) - anchor
                label.set_position((x, y))


@dataclass
class _Layout:
    """What is on an Axes so far. Lengths are in points."""

    frame: Bbox
    marks: Points
    lines: list[Path]
    anchors: Points
    boxes: list[Bbox] = field(default_factory=list)
    leaders: list[Path] = field(default_factory=list)

    def place(self, anchor: Points, size: Points) -> Bbox | None:
        """Takes the best free place for a name of this size, if there is one."""
        best, lowest = None, math.inf
        for distance, box in _places(anchor, size, self.frame):
            if distance >= lowest:
                break
            leader = Path([anchor, _centre(box)])
            if self._is_free(box, leader) and (cost := distance + self._clutter(box, anchor)) < lowest:
                best, lowest = box, cost
        if best is not None:
            self.boxes.append(best)
            self.leaders.append(Path([anchor, _centre(best)]))
        return best

    def _is_free(self, box: Bbox, leader: Path) -> bool:
        return (
            self.frame.count_contains(box.corners()) == 4
            and not box.count_overlaps(self.boxes)
            and not box.padded(2).count_contains(self.anchors)
            and not any(leader.intersects_bbox(other, filled=False) for other in self.boxes)
            and not any(other.intersects_bbox(box, filled=False) for other in self.leaders)
        )

    def _clutter(self, box: Bbox, anchor: Points) -> float:
        """What the name and its leader would hide or cross, as a distance that would be as bad."""
        reach, marks = _centre(box) - anchor, self.marks - anchor
        along = np.clip(marks @ reach / (reach @ reach), 0, 1)
        on_leader = (np.linalg.norm(marks - np.outer(along, reach), axis=1) < 4) & (np.linalg.norm(marks, axis=1) > 5)
        leader = Path([anchor + 0.1 * reach, anchor + reach])
        return (
            60 * math.log2(1 + box.padded(1).count_contains(self.marks))
            + 12 * math.log2(1 + on_leader.sum())
            + 35 * any(line.intersects_bbox(box, filled=False) for line in self.lines)
            + 30 * any(leader.intersects_path(other, filled=False) for other in self.leaders)
        )


def _centre(box: Bbox) -> Points:
    return np.asarray(box.get_points().mean(axis=0))


def _places(anchor: Points, size: Points, frame: Bbox) -> Iterator[tuple[int, Bbox]]:
    """Boxes of `size` in rings around `anchor`, nearest first, with their distances; slid sideways into `frame`."""
    for distance, angle in itertools.product(_DISTANCES, _DIRECTIONS):
        direction = np.array([math.cos(angle), math.sin(angle)])
        centre = anchor + direction * distance + np.sign(direction.round(6)) * size / 2
        centre[0] = np.clip(centre[0], frame.x0 + size[0] / 2 + 1, frame.x1 - size[0] / 2 - 1)
        yield distance, Bbox([centre - size / 2, centre + size / 2])
