"""Results files for the tests, made by the real evaluator: $COMMEVAL, else build/commeval."""

import itertools
import os
import random
import shlex
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pytest

from commeval import Results, load

HOSTILE = "<b>$x_1$ & 50%"
NODES = 48

Evaluator = Callable[..., str]


def write_labels(path: Path, labels: Iterable[int]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("node\tcommunity\n" + "".join(f"{node}\t{label}\n" for node, label in enumerate(labels)))


def blocks(size: int, moved: int = 0, seed: int = 0) -> list[int]:
    """Consecutive blocks of nodes, with some nodes moved at random."""
    generator = random.Random(seed)
    labels = [node // size for node in range(NODES)]
    for node in generator.sample(range(NODES), moved):
        labels[node] = generator.choice(labels)
    return labels


@pytest.fixture(scope="session")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Holds graph.txt, twelve cliques of four, each with two edges to the next, and truth.txt, the cliques."""
    folder = tmp_path_factory.mktemp("inputs")
    edges = [edge for first in range(0, NODES, 4) for edge in itertools.combinations(range(first, first + 4), 2)]
    edges += [(node, (node + 2) % NODES) for node in range(NODES) if node % 4 >= 2]
    (folder / "graph.txt").write_text("".join(f"{u} {v}\n" for u, v in edges))
    write_labels(folder / "truth.txt", blocks(4))
    return folder


@pytest.fixture(scope="session")
def evaluator(folder: Path) -> Evaluator:
    """Runs the executable in `folder` with these arguments, and returns what it prints."""
    executable = Path(os.environ.get("COMMEVAL", Path(__file__).parents[3] / "build/commeval")).resolve()

    def run(arguments: str, status: int = 0) -> str:
        done = subprocess.run([executable, *shlex.split(arguments)], cwd=folder, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def study(folder: Path, evaluator: Evaluator) -> Results:
    """Two algorithms by three sizes by two seeds, a hierarchy of two levels, and a file that fails."""
    for (algorithm, moved), size, seed in itertools.product([(HOSTILE, 0), ("_noisy", 9)], (2, 4, 8), (1, 2)):
        write_labels(folder / f"study/{algorithm}/size{size}_seed{seed}.txt", blocks(size, moved, seed))
    tree = "".join(
        f'{node // 24 + 1}:{node % 24 // 12 + 1}:{node % 12 + 1} 0.02 "{node}" {node}\n' for node in range(NODES)
    )
    (folder / "study/nested.tree").write_text("# path flow name node_id\n" + tree)
    (folder / "study/broken.txt").write_text("node\tcommunity\n900\t1\n901\t1\n")
    candidates = "study/{algorithm}/size{size}_seed{seed}.txt study/nested.tree study/broken.txt"
    evaluator(f"score --graph graph.txt --truth truth.txt {candidates} --communities -o study.h5", status=1)
    return load(folder / "study.h5")


@pytest.fixture(scope="session")
def crowd(folder: Path, evaluator: Evaluator) -> Results:
    """10,000 candidates."""
    np.save(folder / "crowd.npy", [blocks(2 + seed % 23, seed % 19, seed) for seed in range(10_000)])
    evaluator("score --graph graph.txt --truth truth.txt crowd.npy --node-order sorted --bins 10 -o crowd.h5")
    return load(folder / "crowd.h5")


@pytest.fixture(scope="session")
def comparison(folder: Path, evaluator: Evaluator, study: Results) -> Results:
    evaluator("compare study/{algorithm}/size{size}_seed1.txt --measures nmi,pair_precision -o compare.h5")
    return load(folder / "compare.h5")


@pytest.fixture(scope="session")
def datasets(folder: Path, evaluator: Evaluator) -> Results:
    """Three datasets that a parameter tells apart, each with two algorithms and two seeds, and no graph."""
    for mu in (1, 2, 3):
        write_labels(folder / f"mu{mu}/truth.txt", blocks(4 * mu))
        for (algorithm, size), seed in itertools.product([("fine", 4), ("coarse", 12)], (1, 2)):
            write_labels(folder / f"mu{mu}/{algorithm}/{seed}.txt", blocks(size, 3 * seed, seed))
    evaluator("score --truth mu{mu}/truth.txt mu{mu}/{algorithm}/{seed}.txt -o datasets.h5")
    return load(folder / "datasets.h5")
