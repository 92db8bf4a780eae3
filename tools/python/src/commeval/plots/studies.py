"""Figures of parameter studies, with the spread over repeats such as seeds and splits."""

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, NullLocator

from commeval import names
from commeval.plots import style
from commeval.plots.labels import name_points
from commeval.results import Results, ResultsError

_MOST_LINES = 14


def conditions(results: Results, along: str = "") -> pd.Series:
    """Names each row's condition: its series and all its parameters, except `along` and the repeats.

    Only rows of one condition are ever averaged. The dataset is part of it unless the parameters tell datasets apart.
    """
    rows = results.scores
    series = results.series.loc[rows.index]
    column = names.series_column(rows, results.parameters)
    if column == along:
        series = pd.Series("", index=rows.index, dtype=str)
    varied = [name for name in results.parameters if name not in (along, column, *names.REPEATS)]
    alike = rows.groupby([series, *results.parameters], dropna=False)["dataset"]
    if alike.nunique().max() > 1:
        varied.append("dataset")
    return (series + names.settings(rows, varied, [series])).str.removeprefix("candidates").str.strip()


def top_levels(results: Results, *columns: str) -> Results:
    """The rows with values in these columns, without the lower levels of hierarchies unless `level` is among them."""
    rows = results.defined(*columns)
    chosen = pd.Series("level" in columns, index=rows.index) | (rows["top_level"] == 1)
    for column in columns:
        chosen &= names.is_given(rows[column])
    if not chosen.any():
        raise ResultsError(f"{results.path} has no top level with a value of {' and '.join(columns)}")
    return results.subset(rows.index[chosen])


def _looks(results: Results, condition: pd.Series) -> dict[str, style.Look]:
    """The series' own looks where each has one condition, or where the conditions are too many to tell apart."""
    series, looks = style.series_of(results)
    first = series.groupby(condition, sort=False).first()
    if first.is_unique or len(first) > _MOST_LINES:
        return {str(name): looks[own] for name, own in first.items()}
    return {name: style.look(position) for position, name in enumerate(first.index)}


def _entries(results: Results, looks: dict[str, style.Look], *, joined: bool) -> dict[str, Artist]:
    if len(looks) > _MOST_LINES:
        series, of_series = style.series_of(results)
        looks = {name: of_series[name] for name in series.unique()}
    return {name: look.handle(joined=joined) for name, look in looks.items() if name}


def against(ax: Axes, results: Results, score: str, parameter: str, *, legend: bool = True) -> dict[str, Artist]:
    """Any score against any parameter: for each condition the mean over repeats, and their range.

    Hierarchies count with their top level, unless `parameter` is `level`. Returns the legend's entries.
    """
    shown = top_levels(results, score, parameter)
    rows, condition = shown.scores, conditions(shown, parameter)
    if not pd.api.types.is_numeric_dtype(rows[score]):
        raise ResultsError(f"{score} holds text, and cannot be drawn as a score")
    looks = _looks(shown, condition)
    numeric = pd.api.types.is_numeric_dtype(rows[parameter])
    codes, categories = pd.factorize(rows[parameter])
    x = rows[parameter] if numeric else pd.Series(codes, index=rows.index)
    for position, (name, values) in enumerate(rows[score].groupby(condition, sort=False)):
        colour, marker = looks[str(name)]
        spread = values.groupby(x).agg(["mean", "min", "max"])
        at = spread.index.to_numpy() + (0 if numeric else 0.6 * ((position + 0.5) / len(looks) - 0.5))
        if numeric and len(at) > 1:
            ax.fill_between(at, spread["min"], spread["max"], color=colour, alpha=0.2, linewidth=0)
        else:
            ax.vlines(at, spread["min"], spread["max"], color=colour, linewidth=1)
        size = 3.5 if len(at) <= 25 or not numeric else 0
        ax.plot(
            at, spread["mean"], "-" if numeric else " ", color=colour, marker=marker, markersize=size, linewidth=1.2
        )
    if numeric:
        _scale_parameter(ax, np.unique(x))
    else:
        ax.set_xticks(range(len(categories)), map(style.literal, categories), rotation=45, ha="right")
    if score == "communities" and rows[score].max() >= 100 * rows[score].min() > 0:
        ax.set_yscale("log")
    ax.set(xlabel=style.literal(parameter), ylabel=style.title(score))
    entries = _entries(shown, looks, joined=numeric)
    if legend and entries:
        style.add_legend(ax, entries)
    return entries


def _scale_parameter(ax: Axes, values: np.ndarray) -> None:
    """Logarithmic if that spaces the values more evenly, and they span a factor of ten."""

    def widest_gap(places: np.ndarray) -> float:
        return float(np.diff(places).max() / np.ptp(places))

    if values[-1] >= 10 * values[0] > 0 and widest_gap(np.log(values)) < widest_gap(values):
        ax.set_xscale("log")
        ax.xaxis.set(major_formatter=FuncFormatter(lambda value, _: f"{value:g}"), minor_formatter=NullFormatter())
    else:
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=bool((values % 1 == 0).all())))
    if len(values) <= 5:
        ax.set_xticks(values, [f"{value:g}" for value in values])
        ax.xaxis.set_minor_locator(NullLocator())


def held_out(ax: Axes, results: Results) -> None:
    """Held-out precision and recall: a small mark for each split, and a large named one for each condition's mean."""
    x, y = "holdout_recall", "holdout_precision"
    shown = top_levels(results, x, y)
    rows, condition = shown.scores, conditions(shown)
    looks = _looks(shown, condition)
    means = rows[[x, y]].groupby(condition, sort=False).mean()
    for _, splits in rows.groupby(condition.map(looks), sort=False):
        colour, marker = looks[condition[splits.index[0]]]
        own = means.loc[condition[splits.index].unique()]
        ax.scatter(splits[x], splits[y], 7, colour, marker=marker, alpha=0.45, linewidths=0)
        ax.scatter(own[x], own[y], 55, colour, marker=marker, edgecolors="white", linewidths=0.7, zorder=3)
    ax.margins(0.1)
    ax.set(xlabel=style.title(x), ylabel=style.title(y))
    if len(means) <= _MOST_LINES:
        named = [(name or "mean", recall, precision) for name, recall, precision in means.itertuples()]
        name_points(ax, named, rows[[x, y]].to_numpy())
    else:
        style.add_legend(ax, _entries(shown, looks, joined=False))
