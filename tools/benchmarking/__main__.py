"""Times commeval and its peers side by side on generated inputs, and checks that their values agree."""

import argparse
import os
import re
import sys
import time
from importlib.metadata import version
from pathlib import Path

from benchmarking import against_peers, inputs, layouts
from benchmarking.bench import Bench, CommandError, execute

ROOT = Path(__file__).resolve().parents[2]
DEFAULT = (
    against_peers.sweep,
    against_peers.further,
    against_peers.load,
    against_peers.many,
    layouts.cores,
    layouts.memory,
    layouts.start,
)
OTHERS = (
    against_peers.agreement,
    inputs.formats,
    inputs.gzip,
    inputs.cliffs,
    inputs.ego,
    inputs.commands,
    inputs.shapes,
    layouts.estimate,
    layouts.ranks,
    layouts.large,
)
SECTIONS = {section.__name__: section for section in (*DEFAULT, *OTHERS)}


def parse() -> argparse.Namespace:
    listing = [
        f" {'*' if section in DEFAULT else ' '} {name:10} {section.__doc__}" for name, section in SECTIONS.items()
    ]
    parser = argparse.ArgumentParser(
        "tools/benchmark",
        description=__doc__,
        epilog="\n".join(["sections (* by default):", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="sections to run, or 'all'")
    add("--scale", type=float, default=1, help="size of the inputs; the targets are meant for 1")
    add("--seed", type=int, default=1)
    add("--repeats", type=int, default=3, help="runs of commeval behind each median (default: 3)")
    add("--all-peers", action="store_true", help="run the peers on every candidate and with every reader")
    add("--reuse-peers", action="store_true", help="take the peers' times from an earlier benchmark, while tuning")
    add("--program", type=Path, default=ROOT / "build/commeval", help="an executable to time instead of building one")
    add("--work", type=Path, default=ROOT / "build/benchmark", help="where inputs are kept (default: build/benchmark)")
    options = parser.parse_intermixed_args()
    if unknown := set(options.sections) - {*SECTIONS, "all"}:
        parser.error(f"no section is called {', '.join(sorted(unknown))}")
    return options


def describe(bench: Bench) -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = ", ".join(f"{name} {version(name)}" for name in ("networkit", "igraph", "pandas", "scikit-learn"))
    return (
        f"{execute([bench.program, '--version']).strip()} against {peers}, "
        f"on {len(os.sched_getaffinity(0))} cores of {processor[1] if processor else os.uname().machine}.\n"
        f"Generated inputs at scale {bench.scale:g} with seed {bench.seed}, in the page cache. "
        f"commeval's times are medians of {bench.repeats} runs; most of the peers' are single runs"
        f"{', reused from an earlier benchmark where there was one' if bench.reuse_peers else ''}."
    )


def main() -> int:
    options = parse()
    names = list(SECTIONS) if "all" in options.sections else options.sections
    bench = Bench(
        options.program.resolve(),
        options.work.resolve(),
        options.scale,
        options.seed,
        options.repeats,
        options.all_peers,
        options.reuse_peers,
    )
    print(describe(bench))
    started = time.monotonic()
    for section in [SECTIONS[name] for name in names] or DEFAULT:
        print(f"\n## {section.__name__}: {section.__doc__}", flush=True)
        try:
            section(bench)
        except CommandError as error:
            bench.report.error(str(error))
        bench.report.end_section()
    missed, errors = bench.report.missed, bench.report.errors
    print(f"\n{len(missed)} floors missed, {len(errors)} errors, in {(time.monotonic() - started) / 60:.1f} minutes")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
