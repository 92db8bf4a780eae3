"""The plot functions: each draws the file's own numbers, in the right place."""

import io
import itertools
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from conftest import HOSTILE, Evaluator, blocks, write_labels
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from commeval import Results, ResultsError, load, plots
from commeval.plots import profiles, studies, style


@pytest.fixture
def ax() -> Axes:
    return Figure((5, 3), layout="constrained").add_subplot()


def drawn_texts(ax: Axes) -> list[str]:
    """The lines of text in the finished figure. Text that was taken for a formula is not among them."""
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(svg, format="svg")
    return [element.text or "" for element in ElementTree.fromstring(svg.getvalue()).iterfind(".//{*}text")]


@pytest.mark.parametrize("plane", plots.PLANES)
def test_pareto_draws_every_candidate_and_the_stored_frontier(ax: Axes, study: Results, plane: str) -> None:
    axes = list(plots.PLANES[plane])
    entries = plots.pareto(ax, study, plane)
    flagged = study.scores.query(f"pareto_{plane} == 1")[axes]
    assert set(map(tuple, entries["Pareto frontier"].get_xydata())) == set(flagged.itertuples(index=False))
    joined, marks = ax.collections[::2], ax.collections[1::2]
    assert sum(len(series.get_offsets()) for series in marks) == 14
    (levels,) = [line for series in joined for line in series.get_segments()]
    assert np.array_equal(levels, study.scores.query("candidate == 'study/nested.tree'")[axes])
    assert ("random graph" in entries) == (plane == "csize")


@pytest.mark.parametrize("size", [(2.5, 2), (7, 5)])
def test_names_do_not_collide(crowd: Results, size: tuple[float, float]) -> None:
    ax = Figure(size).add_subplot()
    plots.pareto(ax, crowd, "precision", names=30, legend=False)
    ax.figure.draw_without_rendering()
    boxes = [Text.get_window_extent(text) for text in ax.texts if text.get_visible()]
    assert len(boxes) >= 2
    assert not any(first.overlaps(second) for first, second in itertools.combinations(boxes, 2))
    assert all(ax.bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_two_fq_marks_the_stored_intervals(ax: Axes, study: Results) -> None:
    plots.two_fq(ax, study)
    thick = {tuple(line.get_xdata()) for line in ax.lines if line.get_linewidth() > 2}
    assert thick == set(study.defined("alpha_min")[["alpha_min", "alpha_max"]].itertuples(index=False))
    assert len(thick) == 2


def test_fragments_are_drawn_in_the_lower_right(ax: Axes, study: Results) -> None:
    (halves,) = study.names.index[study.names == f"{HOSTILE} size=2 seed=1"]
    image = plots.precision_recall(ax, study, halves)
    assert np.argwhere(~image.get_array().mask).tolist() == [[25, 49]]
    assert image.origin == "lower"


def test_against_spreads_over_seeds_only(ax: Axes, study: Results) -> None:
    entries = plots.against(ax, study, "nf1", "size")
    noisy = study.scores.query("algorithm == '_noisy'").groupby("size")["nf1"]
    at = list(entries).index("_noisy")
    assert len(entries) == 2
    assert ax.lines[at].get_ydata() == pytest.approx(noisy.mean().tolist())
    assert set(ax.collections[at].get_paths()[0].vertices[:, 1]) == {*noisy.min(), *noisy.max()}
    assert studies.conditions(studies.top_levels(study, "seed"), "seed").nunique() == 6


def test_against_runs_across_datasets(ax: Axes, datasets: Results) -> None:
    assert set(plots.against(ax, datasets, "nmi", "mu")) == {"fine", "coarse"}
    assert [list(line.get_xdata()) for line in ax.lines] == [[1, 2, 3]] * 2


def test_held_out_draws_splits_and_their_mean(ax: Axes, folder: Path, evaluator: Evaluator) -> None:
    for split, hidden in enumerate(["0 1\n3 5\n", "0 2\n4 5\n"]):
        (folder / f"hidden{split}.txt").write_text(hidden)
        write_labels(folder / f"split{split}/cliques.txt", blocks(4))
    evaluator("score --graph graph.txt --holdout hidden{split}.txt split{split}/{algorithm}.txt -o held.h5")
    plots.held_out(ax, load(folder / "held.h5"))
    splits, means = (marks.get_offsets().tolist() for marks in ax.collections)
    assert (splits, means) == ([[0.5, 1], [1, 1]], [[0.75, 1]])


def test_kinds_of_match() -> None:
    cases = [
        (1, 1, "exact"),
        (0.1, 0.5, "overestimating"),
        (1, 0.9, "underestimating"),
        (0.5, 0.5, "same size"),
        (0.49, 0.3, "poor"),
        (np.nan, np.nan, "poor"),
    ]
    communities = pd.DataFrame(cases, columns=["precision", "recall", "expected"])
    assert profiles.kinds(communities).tolist() == communities["expected"].tolist()


@pytest.mark.parametrize(
    "draw",
    [
        plots.pareto,
        plots.two_fq,
        plots.f1_distributions,
        lambda ax, results: plots.precision_recall(ax, results, results.scores.query("algorithm == @HOSTILE").index[0]),
        lambda ax, results: plots.against(ax, results, "nf1", "size"),
        lambda ax, results: plots.against(ax, results, "nf1", "algorithm"),
    ],
)
def test_names_appear_as_typed(ax: Axes, study: Results, draw) -> None:
    draw(ax, study)
    texts = drawn_texts(ax)
    assert any(HOSTILE in text for text in texts)
    assert not any("\\" in text for text in texts)


def test_a_long_name_loses_whole_words() -> None:
    assert style.literal("louvain resolution=0.25 seed=1", 24) == "louvain\N{HORIZONTAL ELLIPSIS}seed=1"
    assert style.literal("runs/leiden/resolution", 16, lines=2) == "runs/leiden/\nresolution"
    assert style.literal("louvain, level 3", 15, lines=2) == "louvain,\nlevel 3"


def test_a_leading_underscore_stays_in_the_legend(ax: Axes, study: Results) -> None:
    plots.pareto(ax, study, names=0)
    assert "_noisy" in drawn_texts(ax)


def test_what_cannot_be_drawn_is_refused(ax: Axes, datasets: Results) -> None:
    with pytest.raises(ResultsError, match="one dataset"):
        plots.pareto(ax, datasets)
    with pytest.raises(ResultsError, match="mdensity and modularity"):
        plots.two_fq(ax, datasets.subset([0]))
