"""Saves figures under names that are safe and distinct, whatever users call their datasets and parameters."""

import base64
import itertools
import re
from dataclasses import dataclass
from pathlib import Path

from commeval.report.figures import Sheet


@dataclass(frozen=True)
class Picture:
    """A saved figure, as the page needs it."""

    stem: str
    title: str
    caption: str
    inches: float  #: Its width.
    png: str  #: In base 64.


class Gallery:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stems: set[str] = set()

    def save(self, sheet: Sheet, prefix: str = "") -> Picture:
        """Writes the figure as PNG and as PDF."""
        stem = self._new_stem(f"{prefix[-60:]}-{sheet.name[:100]}")
        png = self._folder / f"{stem}.png"
        sheet.figure.savefig(png)
        sheet.figure.set_layout_engine("none")  # Keeps the layout just found, which took half of the time.
        sheet.figure.savefig(self._folder / f"{stem}.pdf", metadata={"CreationDate": None})
        encoded = base64.b64encode(png.read_bytes()).decode()
        return Picture(stem, sheet.title, sheet.caption, sheet.figure.get_figwidth(), encoded)

    def _new_stem(self, wanted: str) -> str:
        plain = re.sub(r"[^a-z0-9_]+", "-", wanted.lower()).strip("-")
        stems = itertools.chain([plain], (f"{plain}-{copy}" for copy in itertools.count(2)))
        stem = next(stem for stem in stems if stem not in self._stems)
        self._stems.add(stem)
        return stem
