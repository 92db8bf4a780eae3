"""Short names for candidates, and the series by which figures colour them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence

import pandas as pd

#: Parameters with these names tell repeats of one experiment apart, so figures show the spread over them.
REPEATS = ("seed", "split", "run", "rep", "repeat", "replicate", "trial", "fold")

_SERIES = ("algorithm", "algo", "method", "detector")
_EXTENSION = re.compile(r"(\.(txt|tsv|csv|dat|clu|tree|ftree|json|npy|h5|cmty|cnl))?(\.(gz|zst))?$")


def format_value(value: object) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def is_given(column: pd.Series) -> pd.Series:
    """Whether each row has a value of this parameter."""
    return column.notna() & (column != "")


def series_column(scores: pd.DataFrame, parameters: Sequence[str]) -> str | None:
    """The parameter that names the algorithm: one that is called so, else the first that holds text."""
    texts = [name for name in parameters if not pd.api.types.is_numeric_dtype(scores[name])]
    within_datasets = [name for name in texts if scores.groupby("dataset")[name].nunique().max() > 1]
    return next((name for name in [*_SERIES, *within_datasets] if name in texts), None)


def _shared_folders(paths: Iterable[str]) -> int:
    """How many leading folders the paths have in common. A bare name, such as that of the ego networks, has no say."""
    folders = [path.split("/")[:-1] for path in paths if "/" in path]
    return len(list(itertools.takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))


def short_paths(scores: pd.DataFrame) -> pd.Series:
    """Each candidate's path without its extension and the folder that its dataset's candidates share.

    Of the other folders only the last stays, if that tells the files apart.
    """
    shortened = {}
    for dataset, paths in scores.groupby("dataset")["candidate"].unique().items():
        shared = _shared_folders(paths)
        tails = {path: path.split("/", shared)[-1] for path in paths}
        stems = {path: _EXTENSION.sub("", tail, count=1) or tail for path, tail in tails.items()}
        ends = {path: "/".join(stem.split("/")[-2:]) for path, stem in stems.items()}
        stems = ends if len(set(ends.values())) == len(ends) else stems
        uses = Counter(stems.values())
        shortened.update({(dataset, path): stem if uses[stem] == 1 else path for path, stem in stems.items()})
    keys = zip(scores["dataset"], scores["candidate"], strict=True)
    return pd.Series([shortened[key] for key in keys], index=scores.index, dtype=str)


def settings(rows: pd.DataFrame, parameters: Sequence[str], within: Sequence[pd.Series]) -> pd.Series:
    """Such as ` resolution=2 seed=1`: the values of those `parameters` that vary among rows equal in `within`."""
    text = pd.Series("", index=rows.index, dtype=str)
    for name in parameters:
        varies = rows[name].groupby(list(within)).transform("nunique") > 1
        text += (f" {name}=" + rows[name].map(format_value)).where(varies & is_given(rows[name]), "")
    return text


def describe(scores: pd.DataFrame, parameters: Sequence[str]) -> tuple[pd.Series, pd.Series]:
    """For each row, its name and its series: the algorithm, else one series for a sweep and one for each other file.

    The name is the algorithm with the parameters that vary, where that tells the files apart, else the short path.
    """
    dataset, stem = scores["dataset"], short_paths(scores)
    column = series_column(scores, parameters)
    algorithm = scores[column] if column else pd.Series("", index=scores.index, dtype=str)
    others = [name for name in parameters if name != column]
    name = (algorithm + settings(scores, others, [dataset, algorithm])).str.strip()
    files_of_name = scores["candidate"].groupby([dataset, name]).transform("nunique")
    name = name.where((name != "") & (files_of_name == 1), stem)
    name += ("[" + scores["part"] + "]").where(scores["part"] != "", "")
    levels = scores["level"].groupby([dataset, name]).transform("max")
    name += (", level " + scores["level"].astype(str)).where(levels > 1, "")
    has_parameters = pd.Series(False, index=scores.index)
    for parameter in others:
        has_parameters |= is_given(scores[parameter]) & (scores[parameter].groupby(dataset).transform("nunique") > 1)
    series = algorithm.where(algorithm != "", stem.where(~has_parameters, "candidates"))
    return name, series
