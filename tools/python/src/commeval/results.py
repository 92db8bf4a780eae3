"""Reads a results file: the tables at once, and the large arrays on demand."""

import dataclasses
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import numpy.typing as npt
import pandas as pd

from commeval import names

FORMAT_VERSION = 1


class ResultsError(ValueError):
    """The file is not a results file, or lacks what is asked of it."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """The output of `commeval score`, `merge` or `compare`, or some of its rows.

    A *row* is a label of the index of `scores`. It is the position in the file, and stays so in a subset.
    """

    path: Path
    scores: pd.DataFrame  #: A row for each candidate: labels, parameters, measures and frontier flags.
    parameters: list[str]  #: The columns of `scores` that patterns or a manifest gave.
    measures: list[str]  #: The columns of `scores` that the evaluator computed, frontiers aside.
    descriptions: dict[str, str]  #: Of the columns of `scores`.
    names: pd.Series  #: A short name for each row of the file. Assign to its items to rename them in figures.
    series: pd.Series  #: What each row of the file is coloured by: usually its algorithm.
    attributes: dict[str, Any]  #: Of the run: `kind`, `command_line`, `time`, `ranks` and others.
    _file: h5py.File  # Stays open, so that a rerun that replaces the file cannot pair old rows with new arrays.

    def __repr__(self) -> str:
        return f"<commeval.Results: {len(self.scores)} candidates of {self.path}>"

    def subset(self, rows: "pd.Series[bool] | pd.Index | list[int]") -> "Results":
        """Only these rows, given as a mask or as labels. The frontier flags remain those of the whole dataset."""
        return dataclasses.replace(self, scores=self.scores.loc[rows])

    def dataset(self, name: str) -> "Results":
        """Only the rows of one dataset."""
        chosen = self.scores["dataset"] == name
        if not chosen.any():
            known = ", ".join(map(repr, self.scores["dataset"].unique()[:10]))
            raise ResultsError(f"{self.path} has no dataset {name!r}; it has {known}")
        return self.subset(chosen)

    def has(self, *columns: str) -> bool:
        """Whether some row has a value in all these columns."""
        return set(columns) <= set(self.scores) and bool(self.scores[list(columns)].notna().all(axis=1).any())

    def defined(self, *columns: str) -> pd.DataFrame:
        """The rows of `scores` with a value in all these columns, of which there must be some."""
        if not self.has(*columns):
            raise ResultsError(f"{self.path} has no candidate with a value of {' and '.join(columns)}")
        return self.scores.dropna(subset=list(columns))

    def table(self, name: str) -> pd.DataFrame:
        """One of the file's other tables: `datasets`, `sources`, `timings` or `timings/ranks`."""
        return _read_table(self._entry(name))

    def precision_recall(self, row: int) -> npt.NDArray[np.int64]:
        """Counts of the candidate's matches, [precision bin, recall bin]."""
        return np.asarray(self._entry("histograms/precision_recall", "score with --truth")[row], dtype=np.int64)

    def f1_histogram(self, row: int) -> npt.NDArray[np.int64]:
        """Counts of the candidate's matches by F1, in equal bins from 0 to 1."""
        return np.asarray(self._entry("histograms/f1", "score with --truth")[row], dtype=np.int64)

    @property
    def has_communities(self) -> bool:
        return "communities" in self._file

    def communities(self, row: int) -> pd.DataFrame:
        """A row for each community of the candidate."""
        group = self._entry("communities", "score with --communities")
        start, stop = group["offset"][row : row + 2]
        return _read_table(group, slice(int(start), int(stop))).drop(columns="offset")

    @property
    def is_comparison(self) -> bool:
        return "matrix" in self._file

    @property
    def matrices(self) -> list[str]:
        """The measures by which `commeval compare` compared the candidates."""
        return list(self._file.get("matrix", ()))

    def matrix(self, measure: str) -> pd.DataFrame:
        """Cell [i, j] scores row i with row j as the truth."""
        stored = self._entry(f"matrix/{measure}", "commeval compare writes it")
        rows = self.scores.index
        return pd.DataFrame(np.stack([stored[row][rows] for row in rows]), index=rows, columns=rows)

    def _entry(self, name: str, remedy: str = "") -> Any:
        if name not in self._file:
            raise ResultsError(f"{self.path} has no /{name}" + (f": {remedy}" if remedy else ""))
        return self._file[name]


def _text(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, str):
        return value.encode(errors="surrogateescape").decode(errors="replace")
    return value.item() if isinstance(value, np.generic) else value


def _read_table(group: h5py.Group, rows: slice = slice(None)) -> pd.DataFrame:
    arrays = {name: entry for name, entry in group.items() if isinstance(entry, h5py.Dataset)}
    return pd.DataFrame({name: _read_column(array, rows) for name, array in arrays.items()})


def _read_column(array: h5py.Dataset, rows: slice) -> pd.Series:
    if h5py.check_string_dtype(array.dtype):
        return pd.Series(array.asstr("utf-8", errors="replace")[rows], dtype=str)
    return pd.Series(array[rows])


def load(path: str | os.PathLike[str]) -> Results:
    """Opens a results file. Raises ResultsError if it is missing or is not one."""
    path = Path(path)
    try:
        file = h5py.File(path, "r", locking=False)  # A results file is replaced whole, and never changed in place.
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else "not an HDF5 file, or a damaged one"
        raise ResultsError(f"{path}: {cause}") from error
    attributes = {name: _text(value) for name, value in file.attrs.items()}
    if attributes.get("program") != "commeval":
        raise ResultsError(f"{path}: not a results file of commeval")
    if attributes["format_version"] > FORMAT_VERSION:
        raise ResultsError(f"{path}: format {attributes['format_version']} needs a newer version of this package")
    group = file["candidates" if "matrix" in file else "scores"]
    scores = _read_table(group)
    roles = {name: _text(group[name].attrs.get("role")) for name in group}
    parameters, measures = ([name for name in roles if roles[name] == role] for role in ("parameter", "measure"))
    descriptions = {name: _text(group[name].attrs.get("description", "")) for name in group}
    short, series = names.describe(scores if "dataset" in scores else scores.assign(dataset=""), parameters)
    return Results(path, scores, parameters, measures, descriptions, short, series, attributes, file)
