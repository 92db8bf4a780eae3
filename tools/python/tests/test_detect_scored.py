"""The evaluator reads in the driver's files exactly what the detectors found."""

from pathlib import Path

import igraph
import pytest
from conftest import Evaluator

from commeval import load
from commeval.detect.algorithms import ALGORITHMS, Hierarchy
from commeval.detect.cli import main
from commeval.detect.graph import read_edge_list

VALUES = {"resolution": 1, "seed": 1, "k": 4, "epsilon": 0.25, "cuts": 40}


@pytest.mark.parametrize(
    ("header", "row"),
    [("", "{0}0 {1}0\n"), ("source,target,weight\n", '"#member, {0}","#member, {1}",{2}\n')],
    ids=["integers", "names-and-weights"],
)
def test_every_algorithm(evaluator: Evaluator, tmp_path: Path, capsys, header: str, row: str) -> None:
    graph, edges = tmp_path / "graph.txt", igraph.Graph.Famous("Zachary").get_edgelist()
    graph.write_text(header + "".join(row.format(u + 1, v + 1, 1 + u * v % 3) for u, v in edges))
    assert main(["--graph", str(graph), "-o", str(tmp_path / "found"), "--algorithms", ",".join(ALGORITHMS)]) == 0
    evaluator(f"score --graph {graph} {capsys.readouterr().out} -o {tmp_path}/found.h5")
    scores, network = load(tmp_path / "found.h5").scores, read_edge_list(graph)
    for name, algorithm in ALGORITHMS.items():
        found = algorithm.detect(network, **{parameter: VALUES[parameter] for parameter in algorithm.parameters})
        rows = scores[scores["algorithm"] == name]
        if isinstance(found, Hierarchy):
            depths = range(max(map(len, found.paths)), 0, -1)
            levels = [list(map(igraph.UniqueIdGenerator().__getitem__, (p[:d] for p in found.paths))) for d in depths]
            expected = [network.graph.modularity(labels, network.weights) for labels in levels]
            assert rows["modularity"].tolist() == pytest.approx(expected), name
        else:
            assert rows[["communities", "nodes"]].to_numpy().tolist() == [
                [len(found.members), len(set().union(*found.members))]
            ], name
