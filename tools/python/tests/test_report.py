"""`commeval-report`: its files, its page in headless Chromium, and its table in LaTeX."""

import dataclasses
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import matplotlib
import pytest
from conftest import HOSTILE, Evaluator
from selenium import webdriver
from selenium.webdriver.common.by import By

from commeval import Results, plots
from commeval.report.cli import main
from commeval.report.f1_table import Cell, F1Table, f1_table
from commeval.report.figures import of_dataset


def report(results: Path, *options: str) -> Path:
    output = results.with_suffix("") / "report"
    assert main([str(results), "-o", str(output), "--top", "2", *options]) == 0
    return output


def figures(output: Path) -> set[str]:
    stems = {path.stem for path in output.glob("*.png")}
    assert stems == {path.stem for path in output.glob("*.pdf")}
    return stems - {"timings"}


@pytest.fixture(scope="module")
def study_report(study: Results) -> Path:
    return report(study.path)


class Page:
    def __init__(self, browser: webdriver.Chrome, path: Path) -> None:
        self.browser = browser
        browser.get(path.as_uri())

    def find(self, selector: str):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def column(self, name: str) -> list[str]:
        rows = self.browser.execute_script("return [...table.rows].map(row => [...row.cells].map(c => c.textContent))")
        return [row[rows[0].index(name)] for row in rows[1:]]

    def sort_by(self, name: str) -> None:
        self.browser.find_element(By.XPATH, f"//th/button[.='{name}']").click()

    def filter_by(self, text: str) -> None:
        self.find("#filter").clear()
        self.find("#filter").send_keys(text)


@pytest.fixture(scope="module")
def chromium() -> Iterator[webdriver.Chrome]:
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not binary or not driver:
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for argument in (
        "--headless",
        "--disable-dev-shm-usage",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
    ):
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        browser.set_window_size(1300, 900)
        yield browser


@pytest.fixture
def page(chromium: webdriver.Chrome, study_report: Path, tmp_path: Path) -> Iterator[Page]:
    """The study's page, copied away from the other files."""
    yield Page(chromium, Path(shutil.copy(study_report / "index.html", tmp_path)))
    assert chromium.get_log("browser") == []


def test_a_study_gets_every_figure(study_report: Path) -> None:
    assert figures(study_report) == {"pareto", "2fq", "precision-recall", "f1", "profiles", "scores-by-size"}


@pytest.mark.parametrize("top", [1, 7])
def test_long_titles_stay_inside_the_figure(study: Results, top: int) -> None:
    named = dataclasses.replace(study, names=study.names + " and three lines of further words")
    with matplotlib.rc_context(plots.STYLE):
        figure = next(sheet.figure for sheet in of_dataset(named, top) if sheet.name == "precision-recall")
        figure.draw_without_rendering()
        assert figure.bbox_inches.count_contains(figure.get_tightbbox().corners()) == 4


def test_one_candidate_without_a_truth(folder: Path, evaluator: Evaluator) -> None:
    evaluator("score --graph graph.txt truth.txt -o alone.h5")
    output = report(folder / "alone.h5")
    assert figures(output) == {"pareto", "2fq"}
    assert "No truth" in (output / "index.html").read_text()


def test_chosen_datasets_and_plots_without_a_graph(datasets: Results) -> None:
    output = report(datasets.path, "--dataset", datasets.scores["dataset"].iloc[-1], "--plot", "ari:algorithm")
    assert len(figures(output)) == 4
    assert {"scores-by-mu", "ari-by-algorithm"} < figures(output)


def test_a_comparison(chromium: webdriver.Chrome, comparison: Results) -> None:
    output = report(comparison.path)
    assert figures(output) == {"compare-nmi", "compare-pair_precision"}
    central = comparison.names[comparison.scores["nmi"].idxmax()]
    assert Page(chromium, output / "index.html").find(".winner").text == central


def test_only_failures(study: Results, folder: Path, evaluator: Evaluator) -> None:
    evaluator("score --graph graph.txt --truth truth.txt study/broken.txt -o failed.h5", status=1)
    assert "1 candidate failed" in (report(folder / "failed.h5") / "index.html").read_text()


@pytest.mark.parametrize(("option", "cause"), [("--plot=nf1:mu", "of mu"), ("--dataset=other", "no dataset 'other'")])
def test_a_bad_request_is_named(study: Results, tmp_path: Path, capsys, option: str, cause: str) -> None:
    assert main([str(study.path), "-o", str(tmp_path), option]) == 2
    assert cause in capsys.readouterr().err


def test_the_page_opens_with_the_answer(page: Page) -> None:
    assert page.find(".winner").text == f"{HOSTILE} size=4 seed=1 and 1 equal"
    assert f"{HOSTILE} size=8 seed=1" in page.find(".frontier").text
    assert "study/broken.txt" in page.find(".failure").text
    assert page.browser.find_elements(By.TAG_NAME, "b") == []
    assert page.browser.execute_script("return [...document.images].map(image => image.naturalWidth > 0)") == [True] * 7
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_the_table_sorts_with_undefined_values_last(page: Page) -> None:
    for descending in (True, False):
        page.sort_by("communities")
        *counts, failed = page.column("communities")
        assert counts == sorted(counts, key=int, reverse=descending)
        assert failed == "\N{EN DASH}"


def test_the_table_filters(page: Page) -> None:
    page.filter_by("NOISY size > 2 seed=1")
    assert sorted(page.column("name")) == ["_noisy size=4 seed=1", "_noisy size=8 seed=1"]
    page.filter_by("<b>")
    assert page.column("algorithm") == [HOSTILE] * 6
    page.find("#frontier-only").click()
    page.find("#all-columns").click()
    assert page.column("pareto_mdensity") == ["1"] * 4


def test_ten_thousand_candidates(chromium: webdriver.Chrome, crowd: Results) -> None:
    path = report(crowd.path) / "index.html"
    assert path.stat().st_size < 8e6
    page = Page(chromium, path)
    page.sort_by("modularity")
    page.find("#next").click()
    assert page.find("#position").text == "16 to 30 of 10,000"
    assert float(page.column("modularity")[0]) == pytest.approx(crowd.scores["modularity"].nlargest(16).iloc[-1], 1e-3)


def test_the_f1_table_shows_each_algorithms_best(datasets: Results) -> None:
    table = f1_table(datasets)
    assert len(table.rows) == 3
    for dataset, cells in table.rows.items():
        for algorithm, cell in zip(table.columns, cells, strict=True):
            best = datasets.dataset(dataset).scores.query(f"algorithm == {algorithm!r}").nlargest(1, "nf1").iloc[0]
            assert cell.text == f"{best.f1_mean:.2f} ({best.f1_std:.2f})"
    assert [table.columns[[cell.is_best for cell in cells].index(True)] for cells in table.rows.values()][::2] == [
        "fine",
        "coarse",
    ]


@pytest.mark.skipif(
    not shutil.which("pdflatex") or not shutil.which("pdftotext"), reason="needs pdflatex and pdftotext"
)
def test_latex_prints_names_as_typed(tmp_path: Path) -> None:
    rows = {name: [Cell("0.50 (0.10)", True, "")] for name in (HOSTILE, r"[a]--\input{b}#|", "*c")}
    (tmp_path / "table.tex").write_text(F1Table("Dataset", ["x"], rows, "Caption").latex())
    document = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{table}\end{document}"
    subprocess.run(["pdflatex", "-halt-on-error", "-jobname=out", document], cwd=tmp_path, check=True)
    printed = subprocess.check_output(["pdftotext", "-layout", "out.pdf", "-"], cwd=tmp_path, text=True)
    for name in rows:  # LaTeX's default font draws an underscore as a rule, which is not text.
        assert name.replace("_", "").replace(" ", "") in printed.replace("_", "").replace(" ", "")
