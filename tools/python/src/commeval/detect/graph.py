"""Reads an edge list into the graph that the evaluator sees in it."""

import gzip
import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import igraph

_HEADER_WORDS = {"source", "src", "from", "node1", "u"}
_OTHER_FORMATS = ("%%MatrixMarket", "% bip", "*Vertices", "*vertices")


class GraphError(ValueError):
    """The file is not an edge list. The message gives the file, the line and the cause."""


@dataclass(frozen=True)
class Network:
    """An undirected graph whose vertex i is the user's node `names[i]`."""

    graph: igraph.Graph
    names: list[str]
    weights: list[float] | None  #: One for each edge.
    fingerprint: str  #: Changes with the file's contents and with whether its weights are used.


def read_edge_list(path: Path, *, ignore_weights: bool = False) -> Network:
    """Reads rows of `node node [weight]`, plain or gzip. Rows of the same pair are one edge, and their weights add."""
    data = path.read_bytes()
    text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("utf-8-sig")
    vertices: dict[str, int] = {}
    edges: dict[tuple[int, int], float] = {}
    weighted = False
    for line, fields in _rows(path, text):
        u, v = (vertices.setdefault(name, len(vertices)) for name in fields[:2])
        weighted = len(fields) == 3 and not ignore_weights
        pair = (min(u, v), max(u, v))
        edges[pair] = edges.get(pair, 0) + (_weight(fields[2], f"{path}:{line}") if weighted else 1)
    if not edges:
        raise GraphError(f"{path}: no edges")
    return Network(
        graph=igraph.Graph(len(vertices), list(edges)),
        names=list(vertices),
        weights=list(edges.values()) if weighted else None,
        fingerprint=hashlib.sha256(data).hexdigest()[:16] + ("-weighted" if weighted else ""),
    )


def _rows(path: Path, text: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number and fields of each edge's line. The first row sets the separator and the number of fields."""
    if text.startswith(_OTHER_FORMATS):
        raise GraphError(f"{path}:1: not a plain edge list, which is the only format that the detectors are given")
    separator, width = None, 0
    for line, row in enumerate(map(str.strip, text.split("\n")), start=1):
        if not row or row[0] in "#%":
            continue
        first = width == 0
        if first:
            separator = next((mark for mark in "\t;," if mark in row), None)
        fields = [field.strip(' "') for field in row.removesuffix(" {}").rstrip(";,").split(separator)]
        width = width or len(fields)
        if len(fields) != width or width not in (2, 3):
            raise GraphError(f"{path}:{line}: expected `node node` or `node node weight` in every row, found {row!r}")
        if not (first and fields[0].lower() in _HEADER_WORDS):
            yield line, fields


def _weight(field: str, place: str) -> float:
    try:
        weight = float(field)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise GraphError(f"{place}: {field!r} is not a weight; --weights ignore skips the third column")
    return weight
