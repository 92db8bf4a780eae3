"""The detector driver on its own. test_detect_scored.py passes its files through the evaluator."""

import gzip
import random
from pathlib import Path

import networkx
import pytest
from demon import Demon

from commeval.detect.algorithms import ALGORITHMS
from commeval.detect.cli import main
from commeval.detect.graph import GraphError, read_edge_list
from commeval.detect.indexed_demon import IndexedDemon


@pytest.fixture
def karate(tmp_path: Path) -> Path:
    path = tmp_path / "karate.txt"
    networkx.write_edgelist(networkx.karate_club_graph(), path, data=False)
    return path


def detect(graph: Path, folder: Path, options: str) -> int:
    return main(["--graph", str(graph), "-o", str(folder), *options.split()])


def contents(folder: Path) -> dict[Path, str]:
    return {path.relative_to(folder): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_shards_together_equal_one_run(karate: Path, tmp_path: Path) -> None:
    grid = f"--algorithms {','.join(ALGORITHMS)} --seeds 1-2 --resolutions 0.5,1"
    assert detect(karate, tmp_path / "whole", grid) == 0
    for shard in (2, 0, 1):
        assert detect(karate, tmp_path / "parts", f"{grid} --shard {shard}/3") == 0
    assert len(contents(tmp_path / "whole")) == 25
    assert contents(tmp_path / "parts") == contents(tmp_path / "whole")


def test_only_a_changed_graph_runs_again(karate: Path, tmp_path: Path) -> None:
    result = tmp_path / "out/leiden/resolution1_seed1.txt"
    detect(karate, tmp_path / "out", "--algorithms leiden")
    written = result.stat().st_mtime_ns
    detect(karate, tmp_path / "out", "--algorithms leiden")
    assert result.stat().st_mtime_ns == written
    karate.write_text(karate.read_text() + "0 newcomer\n")
    detect(karate, tmp_path / "out", "--algorithms leiden")
    assert "newcomer" in result.read_text()


def test_a_failed_run_leaves_the_others(karate: Path, tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    (tmp_path / "out").mkdir()
    (tmp_path / "out/louvain").write_text("in the way")
    assert detect(karate, tmp_path / "out", "--algorithms louvain,walktrap") == 1
    assert "resolution1_seed1.txt: failed" in capsys.readouterr().err
    assert set(contents(tmp_path / "out")) == {Path("louvain"), Path("walktrap/best.txt")}


def test_a_dry_run_prints_patterns_and_writes_nothing(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    out = tmp_path / "out"
    assert detect(tmp_path / "absent", out, "--algorithms louvain,leiden,cliques --seeds 1-3 --dry-run") == 0
    printed = capsys.readouterr()
    names = ["resolution{resolution}_seed{seed}.txt", "k{k}.txt"]
    assert printed.out.splitlines() == [f"{out}/{{algorithm}}/{name}" for name in names]
    assert printed.err == "7 of 7 runs\n"
    assert not out.exists()


@pytest.mark.parametrize("option", ["--seeds 3-1", "--seeds 0", "--resolutions nan", "--shard 2/2", "--algorithms x"])
def test_bad_options_are_refused(karate: Path, tmp_path: Path, option: str) -> None:
    with pytest.raises(SystemExit, match="2"):
        detect(karate, tmp_path / "out", f"--algorithms louvain {option}")


@pytest.mark.parametrize(
    "data",
    [
        b"a b 1\nb c 2\nb a 0.5",
        b"\xef\xbb\xbfSource,Target,Weight\r\na,b,1.5\r\n\r\nb,c,2\r\n",
        b"My network;;\n;;\nSOURCE;TARGET;WEIGHT\na;b;1,5\nb;c;2\n",
        b'Id,Weight,Source,Label,Target\n0,1.5,a,,b\n1,2,b,"x, y",c\n',
        b"from\tto\tstrength\na\tb\t1.5\nb\tc\t2\n",
        b"a b {'weight': 0.5}\na b {}\nb c {'kind': 'x, y', 'weight': 2}\n",
        gzip.compress(b"# comment\na\tb\t1.5\nb\tc\t2\n"),
    ],
)
def test_spellings_of_one_graph(tmp_path: Path, data: bytes) -> None:
    (tmp_path / "graph").write_bytes(data)
    network = read_edge_list(tmp_path / "graph")
    assert (network.names, network.graph.get_edgelist()) == (["a", "b", "c"], [(0, 1), (1, 2)])
    assert network.weights == [1.5, 2]


@pytest.mark.parametrize(
    "text", ["author,coauthor\n5,6\n6,7\n", "3 2\n5 6\n6 7\n", "5\t6\n6 7\n", "% sym unweighted\n5 6 3\n6 7 4\n"]
)
def test_what_is_no_edge_or_weight_is_skipped(tmp_path: Path, text: str) -> None:
    (tmp_path / "graph").write_text(text)
    network = read_edge_list(tmp_path / "graph")
    assert (network.names, network.graph.ecount(), network.weights) == (["5", "6", "7"], 2, None)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1 2\n3\n", 2),
        ("1 2 1082040961\n", 1),
        (",0,1\n0,1,2\n", 1),
        ("graph [\n node [\n", 1),
        ("1 2 1\n2 3 -1\n", 2),
        ("1 2 3 4\n", 1),
        ("%%MatrixMarket matrix\n3 3 1\n1 2 1\n", 1),
    ],
)
def test_other_files_are_refused_by_line(tmp_path: Path, text: str, line: int) -> None:
    (tmp_path / "graph").write_text(text)
    with pytest.raises(GraphError, match=f"graph:{line}: "):
        read_edge_list(tmp_path / "graph")


@pytest.mark.parametrize("epsilon", [0, 0.25, 0.5, 0.75, 1])
@pytest.mark.parametrize("seed", range(3))
def test_the_index_does_not_change_demon(epsilon: float, seed: int) -> None:
    graph = networkx.relaxed_caveman_graph(12, 7, 0.25, seed=seed)
    graph.remove_edges_from(list(networkx.selfloop_edges(graph)))
    random.seed(seed)
    expected = Demon(graph=graph.copy(), epsilon=epsilon).execute()
    random.seed(seed)
    assert sorted(IndexedDemon(graph.copy(), epsilon).communities()) == sorted(expected)
