"""What the page opens with: the best candidates, the frontier, and whatever went wrong."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from commeval.report import selection
from commeval.results import Results

Row = dict[Any, Any]  # The cells of one row of the scores, and its short name under NAME.

NAME = "short name"  # A column of the file cannot be called so by a pattern.
_RUNNERS_UP = 4


@dataclass(frozen=True)
class Answer:
    """For one dataset."""

    dataset: str
    facts: Row
    measure: str | None  #: By which `best` is ranked.
    best: list[Row]
    ties: int  #: Other candidates as good as the first.
    frontier: list[Row]  #: Distinct points, from the highest MDensity to the highest modularity; each with `equal`.


@dataclass(frozen=True)
class Notice:
    """A kind of trouble, with (subject, detail) for each case."""

    severity: str  #: `failure` or `warning`.
    heading: str
    cases: list[tuple[str, str]]


def _records(results: Results, rows: pd.DataFrame) -> list[Row]:
    return rows.assign(**{NAME: results.names.loc[rows.index]}).to_dict("records")


def answers(results: Results) -> list[Answer]:
    """One for each dataset that has rows, in the file's order. A comparison has one, of its most central rows."""
    if results.is_comparison:
        return [_answer(results, "", {})]
    facts = {row["name"]: row for row in results.table("datasets").to_dict("records")}
    groups = results.scores.groupby("dataset", sort=False).groups
    return [_answer(results.subset(pd.Index(rows)), str(name), facts[name]) for name, rows in groups.items()]


def _answer(results: Results, dataset: str, facts: Row) -> Answer:
    measure = selection.lead_measure(results)
    best, ties, frontier = [], 0, []
    if measure:
        rows = selection.ranked(results, measure)
        best = _records(results, rows.head(1 + _RUNNERS_UP))
        ties = int((rows[measure] == rows[measure].iloc[0]).sum()) - 1
    if "pareto_mdensity" in results.scores:
        axes = ["modularity", "mdensity"]
        rows = results.scores[results.scores["pareto_mdensity"] == 1].sort_values("modularity", kind="stable")
        rows = rows.assign(equal=rows.groupby(axes)["level"].transform("size") - 1)
        frontier = _records(results, rows.drop_duplicates(axes))
    return Answer(dataset, facts, measure, best, ties, frontier)


def _count(number: int, singular: str, plural: str) -> str:
    return f"{number:,} {singular if number == 1 else plural}"


def notices(results: Results) -> list[Notice]:
    """Failures first, then warnings."""
    scores, found = results.scores, []

    def add(severity: str, singular: str, plural: str, details: pd.Series) -> None:
        if len(details):
            cases = list(dict.fromkeys(zip(scores["candidate"][details.index], details, strict=True)))
            found.append(Notice(severity, _count(len(cases), singular, plural), cases))

    add("failure", "candidate failed", "candidates failed", scores["error"][scores["status"] != "ok"])
    if results.is_comparison:
        return found
    if (shards := results.attributes["shard_count"]) > 1:
        remedy = "The rankings and frontiers here cover that share alone. commeval merge joins the shards."
        found.append(Notice("warning", f"This file is one of {shards} shards", [(results.path.name, remedy)]))
    warnings = results.table("sources")["warnings"]
    add("warning", "candidate has a warning", "candidates have warnings", warnings[warnings != ""])
    for column, singular, plural in (
        ("unassigned_nodes", "candidate leaves out nodes of the graph", "candidates leave out nodes of the graph"),
        ("unknown_nodes", "candidate names unknown nodes", "candidates name unknown nodes"),
    ):
        if column in scores:
            counts = scores[column][scores[column] > 0]
            add("warning", singular, plural, counts.map(lambda count: _count(int(count), "node", "nodes")))
    datasets = results.table("datasets").query("truth_nodes_outside_graph > 0")
    if len(datasets):
        outside = zip(datasets["truth"], datasets["truth_nodes_outside_graph"], strict=True)
        cases = [(truth, _count(count, "node", "nodes")) for truth, count in outside]
        found.append(Notice("warning", "The truth has nodes that the graph lacks", cases))
    return found
