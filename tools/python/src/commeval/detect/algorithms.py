"""The table of detectors. Each entry is one call into the library that implements it.

igraph and DEMON draw from Python's `random`, so seeding that seeds them.
"""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import igraph
import infomap
import networkx
import numpy as np

from commeval.detect.graph import Network
from commeval.detect.indexed_demon import IndexedDemon


@dataclass(frozen=True)
class Communities:
    """A partition or a cover, as sets of vertices."""

    members: Sequence[Collection[int]]


@dataclass(frozen=True)
class Hierarchy:
    """Nested partitions: for each vertex, its module at each depth, coarsest first."""

    paths: Sequence[tuple[int, ...]]


@dataclass(frozen=True)
class Algorithm:
    detect: Callable[..., Communities | Hierarchy]  #: Takes the network, and the parameters by name.
    library: str
    parameters: tuple[str, ...]  #: In the order in which they stand in a file's name.
    description: str


def _louvain(network: Network, resolution: float, seed: int) -> Hierarchy:
    random.seed(seed)
    levels = network.graph.community_multilevel(network.weights, return_levels=True, resolution=resolution)
    memberships = [level.membership for level in reversed(levels)] or [range(len(network.names))]
    return Hierarchy(list(zip(*memberships, strict=True)))


def _leiden(objective: str, network: Network, resolution: float, seed: int) -> Communities:
    random.seed(seed)
    return Communities(list(network.graph.community_leiden(objective, network.weights, resolution=resolution)))


def _infomap(network: Network, seed: int) -> Hierarchy:
    links = network.graph.get_edgelist()
    if network.weights:
        links = [(*link, weight) for link, weight in zip(links, network.weights, strict=True)]
    paths = {node.node_id: node.path[:-1] for node in infomap.run(links, seed=seed).nodes()}
    return Hierarchy([tuple(paths[vertex]) for vertex in range(len(network.names))])


def _eigenvector(network: Network, seed: int) -> Communities:
    random.seed(seed)
    options = igraph.ARPACKOptions()
    options.maxiter = 100_000  # The default gives up where the leading eigenvalues are close, as on planted graphs.
    return Communities(
        list(network.graph.community_leading_eigenvector(weights=network.weights, arpack_options=options))
    )


def _fast_greedy(network: Network) -> igraph.VertexDendrogram:
    return network.graph.community_fastgreedy(network.weights)


def _walktrap(network: Network) -> igraph.VertexDendrogram:
    return network.graph.community_walktrap(network.weights)


def _edge_betweenness(network: Network) -> igraph.VertexDendrogram:
    return network.graph.community_edge_betweenness(directed=False, weights=network.weights)


def _best_cut(build: Callable[[Network], igraph.VertexDendrogram], network: Network) -> Communities:
    return Communities(list(build(network).as_clustering()))


def _cuts(build: Callable[[Network], igraph.VertexDendrogram], network: Network, cuts: int) -> Hierarchy:
    """The cut of highest modularity, and up to `cuts` more whose numbers of communities grow geometrically."""
    dendrogram = build(network)
    most = len(network.names)
    fewest = most - len(dendrogram.merges)
    counts = range(fewest, most + 1) if most - fewest < cuts else np.geomspace(fewest, most, cuts).round()
    chosen = sorted({dendrogram.optimal_count, *map(int, counts)})
    return Hierarchy(list(zip(*(dendrogram.as_clustering(count).membership for count in chosen), strict=True)))


def _simple_networkx(network: Network) -> networkx.Graph:
    return networkx.Graph((u, v) for u, v in network.graph.get_edgelist() if u != v)


def _clique_percolation(network: Network, k: int) -> Communities:
    return Communities(list(networkx.community.k_clique_communities(_simple_networkx(network), k)))


def _demon(network: Network, epsilon: float, seed: int) -> Communities:
    random.seed(seed)
    return Communities(IndexedDemon(_simple_networkx(network), epsilon).communities())


def _dendrogram_algorithms(
    name: str, title: str, build: Callable[[Network], igraph.VertexDendrogram]
) -> dict[str, Algorithm]:
    return {
        name: Algorithm(partial(_best_cut, build), "igraph", (), f"{title}, cut at the highest modularity"),
        f"{name}-cuts": Algorithm(partial(_cuts, build), "igraph", ("cuts",), f"{title}, with cuts as levels"),
    }


_SWEEP = ("resolution", "seed")

ALGORITHMS = {
    "louvain": Algorithm(_louvain, "igraph", _SWEEP, "Louvain, with all levels"),
    "leiden": Algorithm(partial(_leiden, "modularity"), "igraph", _SWEEP, "Leiden, on modularity"),
    "leiden-cpm": Algorithm(partial(_leiden, "CPM"), "igraph", _SWEEP, "Leiden, on the constant Potts model"),
    "infomap": Algorithm(_infomap, "infomap", ("seed",), "multilevel Infomap, with all levels"),
    "eigenvector": Algorithm(_eigenvector, "igraph", ("seed",), "Newman's leading eigenvector"),
    **_dendrogram_algorithms("fastgreedy", "fast greedy", _fast_greedy),
    **_dendrogram_algorithms("walktrap", "walktrap", _walktrap),
    **_dendrogram_algorithms("betweenness", "edge betweenness", _edge_betweenness),
    "cliques": Algorithm(_clique_percolation, "networkx", ("k",), "clique percolation (CFinder's method); no weights"),
    "demon": Algorithm(_demon, "demon", ("epsilon", "seed"), "DEMON; no weights"),
}
