"""The command line of `commeval-detect`."""

import argparse
import math
import re
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

try:
    from commeval.detect import grid, output
    from commeval.detect.algorithms import ALGORITHMS
    from commeval.detect.graph import GraphError, Network, read_edge_list
except ModuleNotFoundError as missing:
    sys.exit(f"commeval-detect: {missing}; install the package with its extra, as commeval[detect]")

_DESCRIPTION = """Runs community detectors on an edge list, one file for each run, and prints the patterns by which
`commeval score` finds those files. Lists are separated by commas. Runs that are already written are skipped."""


def _split(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split())) or [""]


def _algorithms(text: str) -> list[str]:
    names = _split(text)
    for name in names:
        if name not in ALGORITHMS:
            raise argparse.ArgumentTypeError(f"unknown algorithm {name!r}; choose from {', '.join(ALGORITHMS)}")
    return names


def _integers(lowest: int) -> Callable[[str], list[int]]:
    def integers(text: str) -> list[int]:
        values: set[int] = set()
        for item in _split(text):
            match = re.fullmatch(r"(\d+)(?:-(\d+))?", item)
            if not match or not lowest <= int(match[1]) <= int(match[2] or match[1]):
                raise argparse.ArgumentTypeError(f"{item!r} is not an integer from {lowest}, or a range such as 3-5")
            values.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        return sorted(values)

    return integers


def _numbers(text: str) -> list[float]:
    values = {float(item) for item in _split(text)}
    if not all(0 <= value < math.inf for value in values):
        raise argparse.ArgumentTypeError(f"{text!r} has a value that is negative or not finite")
    return sorted(values)


def _shard(text: str) -> slice:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or int(match[1]) >= int(match[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not I/N with I from 0 to N - 1")
    return slice(int(match[1]), None, int(match[2]))


def _parser() -> argparse.ArgumentParser:
    table = "".join(f"\n  {name:18}{algorithm.description}" for name, algorithm in ALGORITHMS.items())
    parser = argparse.ArgumentParser(
        prog="commeval-detect",
        description=_DESCRIPTION,
        epilog=f"algorithms:{table}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--graph", type=Path, required=True, metavar="FILE", help="an edge list or a table of edges, plain or gzip")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="gets a folder for each algorithm")
    add("--algorithms", type=_algorithms, required=True, metavar="LIST", help="see below")
    for option, parameter, parse, default, meaning in (
        ("--seeds", "seed", _integers(1), "1", "such as 1-10"),
        ("--resolutions", "resolution", _numbers, "1", "of Louvain and Leiden"),
        ("--clique-sizes", "k", _integers(2), "4", "of clique percolation"),
        ("--epsilons", "epsilon", _numbers, "0.25", "DEMON's thresholds for merging"),
        ("--cuts", "cuts", _integers(2), "40", "how many cuts of a dendrogram to keep"),
    ):
        add(option, dest=parameter, type=parse, default=default, metavar="LIST", help=f"{meaning} (default: {default})")
    add("--weights", choices=["auto", "use", "ignore"], default="auto", help="of a third column (default: auto)")
    add("--shard", type=_shard, default="0/1", metavar="I/N", help="run only the I-th of N shares, counted from 0")
    add("--dry-run", action="store_true", help="only print the patterns, and count the runs")
    return parser


def _execute(run: grid.Run, network: Network, folder: Path) -> bool:
    """Makes one file unless it is there. Returns whether it is there now."""
    path, provenance = folder / run.path, run.provenance(network.fingerprint)
    start = time.perf_counter()
    try:
        if output.is_written(path, provenance):
            print(f"{path}: already written", file=sys.stderr)
            return True
        path.unlink(missing_ok=True)  # If this run fails, a result for another graph must not be scored in its place.
        output.write(path, provenance, network, ALGORITHMS[run.algorithm].detect(network, **run.parameters))
    except Exception as error:  # Each library has errors of its own, and one failed run must not cost the others.
        print(f"{path}: failed: {error}", file=sys.stderr)
        return False
    print(f"{path}: {time.perf_counter() - start:.1f} s", file=sys.stderr)
    return True


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 if every run is written, 1 if some failed, and 2 if none could start."""
    options = _parser().parse_args(arguments)
    runs = grid.runs(options.algorithms, vars(options))
    for pattern in dict.fromkeys(run.pattern for run in runs):
        print(options.output / pattern)
    share = runs[options.shard]
    print(f"{len(share)} of {len(runs)} runs", file=sys.stderr)
    if options.dry_run or not share:
        return 0
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        network = read_edge_list(options.graph, options.weights)
    except (GraphError, FileNotFoundError, PermissionError, FileExistsError) as error:
        print(f"commeval-detect: {error}", file=sys.stderr)
        return 2
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        print(f"commeval-detect: {options.graph}: {error}", file=sys.stderr)
        return 2
    written = [_execute(run, network, options.output) for run in share]
    return 0 if all(written) else 1
