"""`commeval.load`."""

import io
from pathlib import Path

import h5py
import pandas as pd
import pytest
from conftest import HOSTILE, Evaluator

from commeval import Results, ResultsError, load, names


def row_named(results: Results, name: str) -> int:
    (row,) = results.names.index[results.names == name]
    return row


def test_scores_are_those_that_show_prints(study: Results, evaluator: Evaluator) -> None:
    printed = pd.read_csv(io.StringIO(evaluator("show study.h5 --format csv")), dtype=str)
    assert list(study.scores) == list(printed)
    pd.testing.assert_frame_equal(study.scores[study.measures], printed[study.measures].map(float), check_exact=True)
    assert study.parameters == ["algorithm", "size", "seed"]


def test_arrays_belong_to_their_row_also_in_a_subset(study: Results) -> None:
    halves = row_named(study, f"{HOSTILE} size=2 seed=1")
    subset = study.subset(study.scores["size"] == 2)
    assert subset.precision_recall(halves)[49, 25] == 24  # Precision 1 and recall 1/2.
    assert subset.f1_histogram(halves)[33] == 24  # F1 2/3.
    assert subset.communities(halves)["size"].tolist() == [2] * 24
    assert study.communities(row_named(study, "nested, level 2"))["size"].tolist() == [24, 24]
    assert study.communities(row_named(study, "broken")).empty


def test_a_matrix_has_candidates_as_rows_and_truths_as_columns(comparison: Results) -> None:
    halves, cliques = (row_named(comparison, f"{HOSTILE} size={size}") for size in (2, 4))
    matrix = comparison.subset([cliques, halves]).matrix("pair_precision")
    assert matrix.loc[halves, cliques] == 1
    assert matrix.loc[cliques, halves] == pytest.approx(1 / 3)


def test_what_is_missing_is_named(datasets: Results, folder: Path, tmp_path: Path) -> None:
    with pytest.raises(ResultsError, match="--communities"):
        datasets.communities(0)
    with pytest.raises(ResultsError, match="no dataset 'other'"):
        datasets.dataset("other")
    h5py.File(tmp_path / "foreign.h5", "w").close()
    for path, cause in [("absent.h5", "No such file"), ("foreign.h5", "not a results"), (folder / "graph.txt", "HDF5")]:
        with pytest.raises(ResultsError, match=cause):
            load(tmp_path / path)


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["/data/run/louvain.tsv.gz"], ["louvain"]),
        (["out/a1/x.txt", "out/a2/x.txt", "ego-networks"], ["a1/x", "a2/x", "ego-networks"]),
        (["out/cpm-0.05", "out/k.clu", "out/k.tree"], ["cpm-0.05", "out/k.clu", "out/k.tree"]),
        (["/data/dblp/louvain.tsv", "../found/cliques/k4.txt"], ["dblp/louvain", "cliques/k4"]),
        (["out/a/1/x.txt", "out/b/1/x.txt"], ["a/1/x", "b/1/x"]),
        (["out/k.txt", "k.txt"], ["out/k.txt", "k.txt"]),
    ],
)
def test_short_paths_stay_distinct(paths: list[str], expected: list[str]) -> None:
    assert names.short_paths(pd.DataFrame({"dataset": "d", "candidate": paths})).tolist() == expected
