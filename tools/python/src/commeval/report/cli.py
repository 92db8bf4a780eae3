"""The command line of `commeval-report`."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

import matplotlib.style
from matplotlib import font_manager

from commeval import ResultsError, load, plots
from commeval.report.page import Request, write_report

_MOST_PANELS = 100


def _plot(text: str) -> tuple[str, str]:
    score, _, parameter = text.partition(":")
    if not score or not parameter:
        raise argparse.ArgumentTypeError(f"{text!r} is not SCORE:PARAMETER, such as nmi:mu")
    return score, parameter


def _panels(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_PANELS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_PANELS}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="commeval-report",
        description="Writes each figure of a results file as PDF and PNG, and one page that needs no other file.",
    )
    add = parser.add_argument
    add("results", type=Path, help="written by commeval score, merge or compare")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="made if it does not exist")
    add("--top", type=_panels, default=12, metavar="N", help="candidates that get a panel each (default: 12)")
    add("--dataset", action="append", default=[], metavar="NAME", help="draw this one; may be repeated (default: four)")
    add("--plot", action="append", default=[], type=_plot, metavar="SCORE:PARAMETER", help="one more; may be repeated")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Prints the page's path and returns 0, or says why there is none and returns 2."""
    options = _parser().parse_args(arguments)
    # matplotlib's own font has no Chinese, Japanese or Korean, which users' names may hold.
    fonts = ["DejaVu Sans", *sorted(name for name in font_manager.get_font_names() if "Sans CJK" in name)[:1]]
    try:
        results = load(options.results)
        options.output.mkdir(parents=True, exist_ok=True)
        with (
            matplotlib.style.context(["default", plots.STYLE, {"font.family": fonts}]),
            warnings.catch_warnings(record=True) as caught,
        ):
            page = write_report(results, options.output, Request(options.top, options.dataset, options.plot))
    except (ResultsError, OSError) as error:
        print(f"commeval-report: {error}", file=sys.stderr)
        return 2
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"commeval-report: warning: {message}", file=sys.stderr)
    print(page)
    return 0
