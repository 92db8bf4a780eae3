"""The peers' side. Each public function returns seconds and values, and runs in a process of its own.

Only the peers' own calls are timed. Converting data from one library to the next is left out, in their favour.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import igraph
import networkit
import numpy
import pandas
from sklearn.metrics import adjusted_mutual_info_score

T = TypeVar("T")


def _timed(call: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    start = time.perf_counter()
    result = call(*arguments)
    return time.perf_counter() - start, result


def _read_table(path: Path) -> pandas.DataFrame:
    return pandas.read_csv(path, sep="\t", header=None, dtype=numpy.int32, na_filter=False)


def _read_cover(path: Path, nodes: Any) -> Any:
    return networkit.graphio.CoverReader().read(str(path), nodes)


def _labels_by_id(table: pandas.DataFrame, padding: int) -> list[int]:
    labels = numpy.full(table[0].max() + 1, padding, dtype=numpy.uint64)
    labels[table[0]] = table[1]
    return list(labels.tolist())


def _labels_by_row(path: Path) -> list[int]:
    table = _read_table(path).to_numpy()
    return list(table[table[:, 0].argsort(), 1].tolist())


def _bare_nodes(partition: Path) -> Any:
    """A graph with the nodes of a partition and no edges, which is all that NetworKit's cover measures read."""
    ids = _read_table(partition)[0].to_numpy()
    nodes = networkit.Graph(int(ids.max()) + 1)
    for gap in numpy.setdiff1d(numpy.arange(ids.max()), ids):
        nodes.removeNode(gap)
    return nodes


def _read_igraph(graph: Path) -> Any:
    return igraph.Graph.Read_Edgelist(str(graph), directed=False)


def load_graph(graph: Path, reader: str) -> float:
    """Seconds to load a graph. A reader that takes ids as indices needs them small and dense."""
    readers = {
        "NetworKit, ids as indices": networkit.graphio.EdgeListReader("\t", 0, continuous=True).read,
        "NetworKit, mapping ids": networkit.graphio.SNAPGraphReader().read,
        "igraph, ids as indices": _read_igraph,
    }
    return _timed(readers[reader], str(graph))[0]


def score_partitions(graph: Path, truth: Path, partitions: list[Path]) -> tuple[float, float, list[dict[str, float]]]:
    """The seconds of igraph to load the graph and of NetworKit to load the truth. Then for each partition its
    modularity, and the seconds of pandas to read, igraph to score and NetworKit to match."""
    graph_seconds, edges = _timed(_read_igraph, graph)
    nodes = _bare_nodes(partitions[0])
    truth_seconds, reference = _timed(_read_cover, truth, nodes)
    results = []
    for path in partitions:
        reading, table = _timed(_read_table, path)
        scoring, modularity = _timed(edges.modularity, _labels_by_id(table, 0))
        cover = networkit.Cover(networkit.Partition(edges.vcount(), _labels_by_id(table, networkit.none)))
        matching, _ = _timed(networkit.community.CoverF1Similarity(nodes, cover, reference).run)
        results.append({"read": reading, "score": scoring, "match": matching, "modularity": modularity})
    return graph_seconds, truth_seconds, results


def match_cover(truth: Path, cover: Path, partition: Path) -> float:
    """Seconds for NetworKit to read a cover and match it with the truth."""
    nodes = _bare_nodes(partition)
    reference = _read_cover(truth, nodes)
    return _timed(lambda: networkit.community.CoverF1Similarity(nodes, _read_cover(cover, nodes), reference).run())[0]


def overlapping_nmi(truth: Path, cover: Path, partition: Path) -> float:
    nodes = _bare_nodes(partition)
    covers = _read_cover(truth, nodes), _read_cover(cover, nodes)
    return _timed(networkit.community.OverlappingNMIDistance().getDissimilarity, nodes, *covers)[0]


def nmi_and_ari(truth: Path, partitions: list[Path]) -> list[dict[str, float]]:
    reference = _labels_by_row(truth)
    results = []
    for labels in map(_labels_by_row, partitions):
        nmi_seconds, nmi = _timed(igraph.compare_communities, reference, labels, "nmi")
        ari_seconds, ari = _timed(igraph.compare_communities, reference, labels, "adjusted_rand")
        results.append({"seconds": nmi_seconds + ari_seconds, "nmi": nmi, "ari": ari})
    return results


def ami(truth: Path, partition: Path) -> tuple[float, float]:
    return _timed(adjusted_mutual_info_score, _labels_by_row(truth), _labels_by_row(partition))
