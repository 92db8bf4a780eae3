"""Reads an edge list into the graph that the evaluator sees in it, and refuses what could be read in two ways."""

import csv
import gzip
import hashlib
import itertools
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import igraph

_ENDS = [("source", "target"), ("src", "dst"), ("from", "to"), ("node1", "node2"), ("node_1", "node_2"), ("u", "v")]
_OTHER_FORMAT = re.compile(r"\s*(%%MatrixMarket|% *bip|\*Vertices|\*Network|<|graph\s*\[|Creator )", re.IGNORECASE)
_KONECT_UNWEIGHTED = re.compile(r"% *a?sym unweighted")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*(e[-+]?\d+)?", re.IGNORECASE)
_DICT_WEIGHT = re.compile(r"'weight': ([^,}]+)")
_TITLE_ROWS = 3  # A header may stand below this many rows.


class GraphError(ValueError):
    """The file is not an edge list. The message gives the file, the line and the cause."""


@dataclass(frozen=True)
class Network:
    """An undirected graph whose vertex i is the user's node `names[i]`."""

    graph: igraph.Graph
    names: list[str]
    weights: list[float] | None  #: One for each edge.
    fingerprint: str  #: Changes with the file's contents and with whether its weights are used.


class _Row(NamedTuple):
    line: int
    fields: list[str]


def read_edge_list(path: Path, weights: str = "auto") -> Network:
    """Reads rows of `node node [weight]` or a table of edges, plain or gzip. `weights` is `auto`, `use` or `ignore`.

    Rows of the same pair are one edge, and their weights add.
    """
    data = path.read_bytes()
    text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("utf-8-sig")
    if _OTHER_FORMAT.match(text) or {".graph", ".metis", ".sif"} & set(path.suffixes):
        raise GraphError(f"{path}:1: not an edge list, which is the only format that the detectors are given")
    rows = _edge_rows(path, _split_rows(text))
    ignored = weights == "ignore" or (weights == "auto" and _KONECT_UNWEIGHTED.match(text))
    weighted = not ignored and any(len(row.fields) == 3 for row in rows)
    values = [_weight(path, row) if weighted else 1.0 for row in rows]
    if weights == "auto" and all(value > 1e8 and value.is_integer() for value in values):
        raise GraphError(f"{path}:{rows[0].line}: the third column looks like times; give --weights use or ignore")
    vertices: dict[str, int] = {}
    edges: dict[tuple[int, int], float] = {}
    for row, value in zip(rows, values, strict=True):
        u, v = sorted(vertices.setdefault(name, len(vertices)) for name in row.fields[:2])
        edges[u, v] = edges.get((u, v), 0) + value
    return Network(
        graph=igraph.Graph(len(vertices), list(edges)),
        names=list(vertices),
        weights=list(edges.values()) if weighted else None,
        fingerprint=hashlib.sha256(data).hexdigest()[:16] + ("-weighted" if weighted else ""),
    )


def _split_rows(text: str) -> list[_Row]:
    """The rows that are not blank or comments. The last one sets the separator, since a title may have none."""
    lines = enumerate(map(str.strip, text.split("\n")), start=1)
    rows = [(line, row) for line, row in lines if row.strip(";,") and row[0] not in "#%"]
    last = rows[-1][1].partition("{")[0] if rows else ""
    separator = next((mark for mark in "\t;," if mark in last), None)
    if separator == "\t" and all(map(_NUMBER.fullmatch, last.split() + rows[0][1].split())):
        separator = None  # Among numbers, tabs and spaces mix.
    return [_Row(line, _fields(row, separator)) for line, row in rows]


def _fields(row: str, separator: str | None) -> list[str]:
    if row.endswith("}") and "{" in row:  # networkx's attributes, of which the weight counts.
        ends, _, attributes = row.partition("{")
        return _fields(ends.strip(), separator) + _DICT_WEIGHT.findall(attributes)
    if '"' in row:
        return next(csv.reader([row], delimiter=separator or " ", skipinitialspace=True))
    return list(map(str.strip, row.split(separator)))


def _edge_rows(path: Path, rows: list[_Row]) -> list[_Row]:
    """Only the edges, as two ends and perhaps a weight."""
    rows = list(itertools.dropwhile(_is_title, rows[:_TITLE_ROWS])) + rows[_TITLE_ROWS:]
    if rows and (columns := _named_columns(rows[0].fields)):
        rows = [_Row(line, [fields[at] for at in columns if at < len(fields)]) for line, fields in rows[1:]]
    elif _starts_with_header(rows):
        rows = rows[1:]
    if not rows:
        raise GraphError(f"{path}: no edges")
    for line, fields in rows:
        while fields and not fields[-1]:
            fields.pop()
        if len(fields) not in (2, 3) or "" in fields:
            raise GraphError(f"{path}:{line}: expected `node node` or `node node weight`, found {fields}")
    return rows


def _is_title(row: _Row) -> bool:
    return sum(map(bool, row.fields)) == 1 and not _NUMBER.fullmatch("".join(row.fields))


def _named_columns(fields: list[str]) -> list[int]:
    """Where a familiar header has the ends and the weight. The only other column is the weight by any name."""
    header = [field.lower() for field in fields]
    ends = next((ends for ends in _ENDS if set(ends) <= set(header)), ())
    if ends and len(header) == 3 and header[2] not in ("", *ends):
        header[2] = "weight"
    return [header.index(name) for name in (*ends, "weight") if ends and name in header]


def _starts_with_header(rows: list[_Row]) -> bool:
    """Whether the first row is words above numbers, or the counts of nodes and edges."""
    if len(rows) < 2:
        return False
    first, rest = rows[0].fields, rows[1:]
    if not any(map(_NUMBER.fullmatch, first)):
        return all(_NUMBER.fullmatch(field) for row in rest for field in row.fields[:2])
    counts_rows = len(first) == 2 and first[1].isdecimal() and len(rest) in (int(first[1]), 2 * int(first[1]))
    return counts_rows and not any(first[1] in row.fields[:2] for row in rest)


def _weight(path: Path, row: _Row) -> float:
    field = row.fields[2] if len(row.fields) == 3 else "1"
    try:
        weight = float(field.replace(",", "."))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise GraphError(f"{path}:{row.line}: {field!r} is not a weight; --weights ignore skips the third column")
    return weight
