"""Writes a detector's result in a format that `commeval score` knows by its contents."""

import csv
import os
import uuid
from collections import Counter
from pathlib import Path
from typing import Final, TextIO

from commeval.detect.algorithms import Communities, Hierarchy
from commeval.detect.graph import Network


def is_written(path: Path, provenance: str) -> bool:
    """Whether `path` holds the result that `provenance` describes."""
    if not path.exists():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.readline() == f"# {provenance}\n"


def write(path: Path, provenance: str, network: Network, found: Communities | Hierarchy) -> None:
    """Writes under a temporary name and renames, so that a killed run never leaves part of a file at `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("w", encoding="utf-8", newline="") as file:
            file.write(f"# {provenance}\n")
            if isinstance(found, Hierarchy):
                _write_tree(file, network, found)
            else:
                _write_table(file, network, found)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _write_table(file: TextIO, network: Network, found: Communities) -> None:
    like_comments = any(name[0] in "#%" for name in network.names)
    quoting: Final = csv.QUOTE_NONNUMERIC if like_comments else csv.QUOTE_MINIMAL
    writer = csv.writer(file, delimiter="\t", lineterminator="\n", quoting=quoting)
    writer.writerow(["node", "community"])
    for label, members in enumerate(sorted(map(sorted, found.members))):
        writer.writerows((network.names[vertex], label) for vertex in members)


def _write_tree(file: TextIO, network: Network, found: Hierarchy) -> None:
    """Infomap's .tree format, where a module is numbered from 1 within its parent and a node within its module."""
    strengths = network.graph.strength(weights=network.weights)
    volume = sum(strengths) or 1
    children: Counter[str] = Counter()
    modules: dict[tuple[str, int], str] = {}
    file.write("# path flow name node_id\n")
    for vertex in sorted(range(len(found.paths)), key=found.paths.__getitem__):
        parent = ""
        for module in found.paths[vertex]:
            if (parent, module) not in modules:
                children[parent] += 1
                modules[parent, module] = f"{parent}{children[parent]}:"
            parent = modules[parent, module]
        children[parent] += 1
        name = network.names[vertex]
        file.write(f'{parent}{children[parent]} {strengths[vertex] / volume:.6g} "{name}" {name}\n')
