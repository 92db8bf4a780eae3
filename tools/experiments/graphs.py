"""Writes one of the experiments' graphs, and its planted communities, into a folder: graphs.py NAME FOLDER."""

import argparse
import itertools
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import igraph
import networkit

SEED = 1

Edges = Iterable[tuple[int, int]]
Planted = dict[str, Sequence[int]]  # Each partition's name, and its label for each node.


def karate() -> tuple[Edges, Planted]:
    """Zachary's club, with the partition that igraph proves to have the highest modularity."""
    graph = igraph.Graph.Famous("Zachary")
    return graph.get_edgelist(), {"optimum": graph.community_optimal_modularity().membership}


def cliques() -> tuple[Edges, Planted]:
    """4,546 cliques of 11 nodes, laid over a random graph in which every node has ten edges."""
    size, nodes = 11, 50_006
    graph = igraph.Graph.K_Regular(nodes, size - 1)
    graph.add_edges(
        [e for first in range(0, nodes, size) for e in itertools.combinations(range(first, first + size), 2)]
    )
    return graph.simplify().get_edgelist(), {"planted": [node // size for node in range(nodes)]}


def two_levels() -> tuple[Edges, Planted]:
    """25 groups of 8 blocks of 25 nodes. On average a node has 8 edges in its block, 6 more in its group, 6 outside."""
    block, group, nodes = 25, 200, 5000

    def chance(u: int, v: int) -> float:
        if u == v:
            return 8 / (block - 1)
        return 6 / (group - block) if u // group == v // group else 6 / (nodes - group)

    firsts = range(0, nodes, block)
    graph = igraph.Graph.SBM([[chance(u, v) for v in firsts] for u in firsts], [block] * len(firsts))
    return graph.get_edgelist(), {
        "planted-fine": [node // block for node in range(nodes)],
        "planted-coarse": [node // group for node in range(nodes)],
    }


def lfr() -> tuple[Edges, Planted]:
    """5,000 nodes of mean degree 20 and at most 50, communities of 20 to 100, and mixing 0.5."""
    networkit.setNumberOfThreads(1)
    networkit.setSeed(SEED, False)
    generator = networkit.generators.LFRGenerator(5000)
    generator.generatePowerlawDegreeSequence(20, 50, -2)
    generator.generatePowerlawCommunitySizeSequence(20, 100, -1)
    generator.setMu(0.5)
    graph = generator.generate()
    return graph.iterEdges(), {"planted": generator.getPartition().getVector()}


def write_pairs(path: Path, header: str, pairs: Iterable[tuple[int, int]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(header + "".join(f"{first}\t{second}\n" for first, second in pairs))


def main() -> None:
    makers = {"karate": karate, "cliques": cliques, "two-levels": two_levels, "lfr": lfr}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=makers)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    random.seed(SEED)
    edges, planted = makers[options.name]()
    write_pairs(options.folder / "graph.txt", "", edges)
    for name, labels in planted.items():
        write_pairs(options.folder / "known" / f"{name}.txt", "node\tcommunity\n", enumerate(labels))


if __name__ == "__main__":
    main()
