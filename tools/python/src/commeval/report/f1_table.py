"""Mean F1 (deviation) by dataset and algorithm, as in Table 2 of Rossetti et al."""

from dataclasses import dataclass

import pandas as pd

from commeval import names
from commeval.report import selection
from commeval.results import Results

_MOST_ALGORITHMS = 24
_MOST_ACROSS = 6  # As many columns as fit a page.

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        "-": "-{}",  # Keeps -- from becoming a dash.
        "\n": " ",
    }
)


@dataclass(frozen=True)
class Cell:
    text: str
    is_best: bool  #: Has the highest mean F1 of its dataset.
    candidate: str


@dataclass(frozen=True)
class F1Table:
    corner: str
    columns: list[str]
    rows: dict[str, list[Cell | None]]
    caption: str

    def latex(self) -> str:
        """A `tabular` that needs the booktabs package."""
        header = _latex_row([self.corner, *self.columns], [])
        body = [_latex_row([name], cells) for name, cells in self.rows.items()]
        begin = rf"\begin{{tabular}}{{l{'c' * len(self.columns)}}}"
        lines = [f"% {self.caption}", r"% Needs \usepackage{booktabs}.", begin, r"\toprule", header, r"\midrule", *body]
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _latex_row(texts: list[str], cells: list[Cell | None]) -> str:
    # The braces keep a leading [ or * from being read as an argument of the \\ before it.
    names = [f"{{{text.translate(_LATEX)}}}" for text in texts]
    numbers = ["--" if cell is None else rf"\textbf{{{cell.text}}}" if cell.is_best else cell.text for cell in cells]
    return " & ".join(names + numbers) + r" \\"


def f1_table(results: Results) -> F1Table | None:
    """Each cell is one candidate's own mean and deviation; nothing is averaged. None without those columns."""
    column = names.series_column(results.scores, results.parameters)
    shown = results.subset(results.scores["top_level"] == 1) if column else results
    if not shown.has("nf1", "f1_mean", "f1_std"):
        return None
    rows = selection.ranked(shown)
    algorithm = (results.series if column else results.names).loc[rows.index]
    caption = "Mean F1 (standard deviation) of the communities. The highest mean of each dataset is bold."
    if len(rows) < results.scores["nf1"].count():
        caption += " Hierarchies count with their top level."
    repeated = pd.DataFrame({"dataset": rows["dataset"], "algorithm": algorithm}).duplicated()
    if repeated.any():
        caption += " Of an algorithm's several candidates, the one with the highest NF1 is shown."
    if algorithm.nunique() > _MOST_ALGORITHMS:
        caption += f" Shown are the {_MOST_ALGORITHMS} of {algorithm.nunique():,} with the highest NF1."
    rows = rows[~repeated & algorithm.isin(algorithm.unique()[:_MOST_ALGORITHMS])].sort_index()
    is_best = rows["f1_mean"] == rows.groupby("dataset")["f1_mean"].transform("max")
    cells = {
        (dataset, algorithm[row]): Cell(f"{mean:.2f} ({deviation:.2f})", is_best[row], results.names[row])
        for row, dataset, mean, deviation in rows[["dataset", "f1_mean", "f1_std"]].itertuples()
    }
    datasets, algorithms = list(rows["dataset"].unique()), list(algorithm[rows.index].unique())
    if len(algorithms) > max(_MOST_ACROSS, len(datasets)):
        lines = {name: [cells.get((dataset, name)) for dataset in datasets] for name in algorithms}
        return F1Table("Algorithm" if column else "Candidate", datasets, lines, caption)
    lines = {dataset: [cells.get((dataset, name)) for name in algorithms] for dataset in datasets}
    return F1Table("Dataset", algorithms, lines, caption)
