"""Chooses what a report shows where a file has more candidates, datasets or conditions than a figure can hold."""

import numpy as np
import pandas as pd

from commeval import names
from commeval.results import Results

_LEAD_MEASURES = ("nf1", "f1_mean", "nmi", "ari", "ami", "onmi_max", "onmi_lfk", "omega", "f1h", "f1a", "f1p")


def ranked(results: Results, column: str = "nf1") -> pd.DataFrame:
    """The rows with a value of `column`, highest first. Ties keep the file's order."""
    return results.defined(column).sort_values(column, ascending=False, kind="stable")


def lead_measure(results: Results) -> str | None:
    """The measure against the truth by which candidates are ranked: NF1, unless `--measures` left it out."""
    return next(filter(results.has, _LEAD_MEASURES), None)


def featured(results: Results, most: int) -> Results:
    """Up to `most` rows, best first. Every series gets its best row in before any gets its second."""
    rows = ranked(results.subset(results.defined("f1_mean").index), "nf1" if results.has("nf1") else "f1_mean")
    turn = rows.groupby(results.series.loc[rows.index]).cumcount()
    return results.subset(rows.index[rows.index.isin(turn.sort_values(kind="stable").index[:most])])


def spread_datasets(results: Results, most: int) -> list[str]:
    """Up to `most` datasets with scores, evenly spaced from the first to the last."""
    scored = results.scores.loc[results.scores["status"] == "ok", "dataset"].unique()
    return [scored[int(at)] for at in np.linspace(0, len(scored) - 1, min(most, len(scored))).round()]


def swept_parameters(results: Results) -> list[str]:
    """The numeric parameters that vary, repeats aside."""
    rows = results.scores
    numeric = [name for name in results.parameters if pd.api.types.is_numeric_dtype(rows[name])]
    return [name for name in numeric if name not in names.REPEATS and rows[name].nunique() > 1]


def held_at_middle(results: Results, along: str) -> tuple[Results, list[str]]:
    """Only the rows in which each other swept parameter has its series' middle value; and those values in words."""
    rows, held = results.scores, []
    for name in swept_parameters(results):
        series = results.series.loc[rows.index]
        middles = rows[name].groupby(series).agg(lambda values: values.drop_duplicates().quantile(0.5, "lower"))
        if name != along and middles.notna().any():
            rows = rows[rows[name].isna() | (rows[name] == series.map(middles))]
            if middles.nunique() == 1:
                held.append(f"{name} {names.format_value(middles.max())}")
            else:
                held += [f"{name} {names.format_value(value)} for {own}" for own, value in middles.dropna().items()]
    return results.subset(rows.index), held
