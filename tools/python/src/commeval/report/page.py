"""Draws a file's figures, and fills the page's template."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from commeval.plots import style
from commeval.report import answer, figures, selection
from commeval.report.f1_table import f1_table
from commeval.report.gallery import Gallery
from commeval.results import Results

_MOST_DATASETS = 4
_MAIN_MEASURES = ("communities", "nf1", "f1_mean", "truth_coverage", "nmi", "modularity", "mdensity")
_HELD_OUT = ("holdout_precision", "holdout_recall")


@dataclass(frozen=True)
class Request:
    """What the user asks for beyond the defaults."""

    top: int  #: Candidates in the figures that have a panel for each.
    datasets: Sequence[str]  #: Those that get figures of their own; if empty, a few are chosen.
    plots: Sequence[tuple[str, str]]  #: Score and parameter.


def write_report(results: Results, folder: Path, request: Request) -> Path:
    """Writes the figures, the LaTeX table and the page, whose path it returns."""
    gallery = Gallery(folder)
    answers = answer.answers(results)
    content: dict[str, Any] = {"answers": answers}
    if results.is_comparison:
        content["overview"] = [gallery.save(sheet) for sheet in figures.of_comparison(results)]
    else:
        content |= _score_figures(results, gallery, request, several=len(answers) > 1)
        if table := f1_table(results):
            (folder / "f1-table.tex").write_text(table.latex(), encoding="utf-8")
            content["f1_table"] = table
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("commeval.report", "assets"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(score=_score, count=_count, measure=style.title)
    page = environment.get_template("page.html").render(
        content,
        results=results,
        notices=answer.notices(results),
        columns=_columns(results),
        lead=selection.lead_measure(results) or "modularity",
        timings=gallery.save(figures.timings(results)),
        NAME=answer.NAME,
    )
    path = folder / "index.html"
    path.write_text(page, encoding="utf-8")
    return path


def _score_figures(results: Results, gallery: Gallery, request: Request, *, several: bool) -> dict[str, Any]:
    drawn = {
        name: results.dataset(name) for name in request.datasets or selection.spread_datasets(results, _MOST_DATASETS)
    }
    overview = [gallery.save(figures.sweep(results, [score], parameter)) for score, parameter in request.plots]
    overview += [gallery.save(sheet) for sheet in figures.of_study(results)]
    pictures = {
        name: [gallery.save(sheet, name if several else "") for sheet in figures.of_dataset(rows, request.top)]
        for name, rows in drawn.items()
    }
    return {"overview": overview, "pictures": pictures}


def _score(value: object) -> str:
    """Four significant digits, since MDensity and NF1 can be tiny."""
    return f"{value:#.4g}" if isinstance(value, float) and not math.isnan(value) else "\N{EN DASH}"


def _count(value: object) -> str:
    return f"{value:,.0f}" if isinstance(value, int | float) and not math.isnan(value) else "\N{EN DASH}"


def _columns(results: Results) -> list[dict[str, Any]]:
    """The table of all candidates, for the page's script. `main` columns are shown at first."""
    scores = results.scores
    varying = [
        name for name in ("dataset", *results.parameters, "status") if name in scores and scores[name].nunique() > 1
    ]
    few = results.is_comparison or len(results.measures) <= len(_MAIN_MEASURES)
    measures = results.measures if few else _MAIN_MEASURES
    main = {*varying, *filter(results.has, [*measures, *_HELD_OUT]), selection.lead_measure(results)}
    columns = [_column("name", results.names, "The candidate's short name", main=True)]
    for name in map(str, scores):
        column = _column(name, scores[name], results.descriptions[name], main=name in main)
        columns.append(column | {"exact": name not in results.measures and not name.startswith("alpha_")})
    return columns


def _column(name: str, values: pd.Series, description: str, *, main: bool) -> dict[str, Any]:
    cells = values.tolist()
    if pd.api.types.is_float_dtype(values):  # Eight digits halve the page. NaN is valid in the script.
        cells = [int(cell) if cell.is_integer() else float(f"{cell:.8g}") for cell in cells]
    numeric = pd.api.types.is_numeric_dtype(values)
    return {"name": name, "description": description, "main": main, "numeric": numeric, "values": cells}
