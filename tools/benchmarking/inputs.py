"""Sections that time commeval on other inputs against itself on the plain preset."""

import subprocess
from pathlib import Path
from statistics import median

from benchmarking.bench import Bench, elapsed
from benchmarking.report import at_most


def formats(bench: Bench) -> None:
    """Other spellings of the same graph, truth and three partitions"""
    data = bench.few()
    plain = bench.score(*data.inputs, *data.partitions)
    for work, options, target in (
        ("CRLF", ["--crlf"], at_most(1.2)),
        ("CSV with a header", ["--csv"], at_most(1.2)),
        ("Weights", ["--weighted"], at_most(1.5)),
        ("Text ids", ["--ids", "text"], at_most(3)),
        ("Ids spread over 2^63", ["--ids", "wide"], None),
    ):
        other = bench.few(*options)
        run = bench.score(*other.inputs, *other.partitions)
        bench.report.cost(work, run.seconds, plain.seconds, target)
        for measure in ["nf1"] if work == "Weights" else ["nf1", "modularity"]:
            bench.report.agree(f"{work}: {measure}", run.values(measure), plain.values(measure), 0)

    only = ["--only", "partitions", "--candidates", 16]
    text = bench.score(*data.inputs, *bench.generate(*only).partitions)
    matrix = bench.score(*data.inputs, *bench.generate(*only, "--partition-format", "npy").partitions)
    bench.report.cost("16 partitions as a .npy matrix", matrix.seconds, text.seconds, at_most(1))
    bench.report.agree(".npy: modularity", matrix.values("modularity"), text.values("modularity"), 0)


def gzip(bench: Bench) -> None:
    """gzip files, against inflating them with ISA-L and nothing else"""
    data, folder = bench.few(), bench.scratch("gzip")
    graph, partition = folder / "graph.txt.gz", folder / "partition.tsv.gz"
    for source, packed in ((data.graph, graph), (data.middle, partition)):
        subprocess.run(["igzip", "-3", "--keep", source, "-o", packed], check=True)

    def inflating(file: Path) -> float:
        return median(elapsed(["igzip", "--test", file]) for _ in range(bench.repeats))

    job = ["--truth", data.truth, data.middle]
    packed_run, plain_run = bench.score("--graph", graph, *job), bench.score("--graph", data.graph, *job)
    bench.report.cost("A run on a gzip graph, over inflating it", packed_run.seconds, inflating(graph))
    bench.report.cost("The same, over the run on the plain graph", packed_run.seconds, plain_run.seconds)
    further = bench.further(partition, *data.inputs)
    bench.report.cost("A further gzip partition, over inflating it", further, inflating(partition))
    bench.report.cost("The same, over a further plain partition", further, bench.further(data.middle, *data.inputs))


def _write_extremes(folder: Path, partition: Path, cover: Path) -> None:
    ids = partition.read_text().split()[::2]
    (folder / "giant.tsv").write_text("".join(f"{node}\t0\n" for node in ids))
    (folder / "singletons.tsv").write_text("".join(f"{node}\t{node}\n" for node in ids))
    (folder / "star.txt").write_text("".join(f"{ids[0]}\t{node}\n" for node in ids[1:]))
    lines = cover.read_text().splitlines()
    (folder / "busy.txt").write_text("\n".join([f"{ids[0]}\t{line}" for line in lines[:10_000]] + lines[10_000:]))


def cliffs(bench: Bench) -> None:
    """Extreme inputs, as whole processes over that with an ordinary candidate"""
    data, folder = bench.livejournal, bench.scratch("cliffs")
    _write_extremes(folder, data.middle, data.cover)
    partition, cover = bench.score(*data.inputs, data.middle), bench.score(*data.inputs, data.cover)
    busy = folder / "busy.txt"
    for work, job, ordinary in (
        ("One giant community", [*data.inputs, folder / "giant.tsv"], partition),
        ("All singletons", [*data.inputs, folder / "singletons.tsv"], partition),
        ("A star on the same nodes", ["--graph", folder / "star.txt", "--truth", data.truth, data.middle], partition),
        ("A node in 10,000 communities of the candidate", [*data.inputs, busy], cover),
        ("A node in 10,000 communities of the truth", ["--graph", data.graph, "--truth", busy, data.cover], cover),
        ("A node in 10,000 communities of both", ["--graph", data.graph, "--truth", busy, busy], cover),
    ):
        bench.report.cost(work, bench.score(*job).seconds, ordinary.seconds)


def ego(bench: Bench) -> None:
    """Ego networks"""
    data = bench.livejournal
    run = bench.score(*data.inputs, data.middle, "--ego-networks")
    seconds = run.seconds - bench.score(*data.inputs, data.middle).seconds
    bench.report.cost("Over one further partition", seconds, bench.further(data.middle, *data.inputs), at_most(100))
    bench.report.memory("Peak memory", run.peak_memory, at_most(4096))


def commands(bench: Bench) -> None:
    """The other commands and the costlier options, over a default run on three partitions"""
    data, folder = bench.few(), bench.scratch("commands")
    job = ["score", *data.inputs, *data.partitions]
    plain = bench.score(*job[1:]).seconds
    for work, command in (
        ("score --communities", [*job, "--communities", "-o", folder / "communities.h5"]),
        ("score --measures default,quality", [*job, "--measures", "default,quality", "-o", folder / "more.h5"]),
        ("holdout, one split", ["holdout", "--graph", data.graph, "--splits", 1, "-o", folder]),
        ("score --holdout", [*job, "--holdout", folder / "hidden-0.txt", "-o", folder / "holdout.h5"]),
        ("compare", ["compare", *data.partitions, "-o", folder / "matrix.h5"]),
        ("export, one partition", ["export", data.middle, "-o", folder / "chosen.csv"]),
    ):
        bench.report.cost(work, elapsed([bench.program, *command]), plain)
    bench.report.note("Single runs")


def shapes(bench: Bench) -> None:
    """Other shapes of graph with three partitions, over the preset's time for as many bytes of input"""
    seconds_per_byte = None
    for preset in ("livejournal", "dense", "road", "hubs"):
        data = bench.few(preset=preset)
        size = sum(file.stat().st_size for file in (data.graph, data.truth, *data.partitions))
        run = bench.score(*data.inputs, *data.partitions)
        seconds_per_byte = seconds_per_byte or run.seconds / size
        bench.report.cost(f"{preset}, {run.edges:,} edges", run.seconds, seconds_per_byte * size)
