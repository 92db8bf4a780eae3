"""Sections on cores, ranks, memory and size."""

import os
import re
from pathlib import Path
from statistics import fmean, median

from benchmarking.bench import Bench, CommandError, elapsed, execute, mpirun, spread
from benchmarking.report import MIB, Target, at_most, duration

EMPTY_MPI_PROGRAM = "#include <mpi.h>\nint main(void) { MPI_Init(0, 0); return MPI_Finalize(); }\n"


def cores(bench: Bench) -> None:
    """One candidate alone, from one core to two"""
    data, report = bench.livejournal, bench.report
    allowed = sorted(os.sched_getaffinity(0))
    if len(allowed) < 2:
        raise CommandError("this section needs two cores")
    one_core, two_cores = ["taskset", "-c", allowed[0]], ["taskset", "-c", f"{allowed[0]},{allowed[1]}"]
    job = [*data.inputs, data.middle]
    alone = bench.score(*job, "--threads", 1, launcher=one_core)
    threads = bench.score(*job, "--threads", 2, launcher=two_cores)
    one_rank = bench.score(*job, "--threads", 1, launcher=[*one_core, *mpirun(1)])
    threaded_rank = bench.score(*job, "--threads", 2, launcher=[*two_cores, *mpirun(1)])
    ranks = bench.score(*job, "--threads", 1, "--group-size", 2, launcher=[*two_cores, *mpirun(2)])
    report.speedup("Two threads, against one", threads.seconds, alone.seconds, Target(1.6, 1.9))
    report.speedup("Two ranks, against one", ranks.seconds, one_rank.seconds, Target(1.6, 1.9))
    report.speedup("The same without starting MPI", ranks.seconds_inside, one_rank.seconds_inside)
    report.cost("Two ranks, over one rank with two threads", ranks.seconds, threaded_rank.seconds, at_most(1.4, 1.1))

    job = [*data.inputs, *spread(data.partitions, 16)]
    one_rank_sweep = bench.score(*job, "--threads", 1, launcher=[*one_core, *mpirun(1)])
    one_rank_further = one_rank_sweep.seconds_inside - one_rank.seconds_inside
    ranks_load = ranks.seconds_inside
    threaded_rank = bench.score(*job, "--threads", 2, launcher=[*two_cores, *mpirun(1)])
    ranks = bench.score(*job, "--threads", 1, "--group-size", 2, launcher=[*two_cores, *mpirun(2)])
    report.cost("The same with 16 candidates", ranks.seconds, threaded_rank.seconds, at_most(1.4, 1.1))
    further = (ranks.seconds_inside - ranks_load) / 15
    report.speedup("Two ranks on each further candidate, against one", further, one_rank_further / 15, Target(1.6, 1.9))
    report.note("In the rows on ranks, both sides run under mpirun")


def memory(bench: Bench) -> None:
    """Peak memory"""
    data = bench.livejournal
    job = [*data.inputs, *spread(data.partitions, 16)]
    for ranks, floor, goal in ((1, 1536, 614), (8, 400, 150)):
        work, launcher = ("One process", []) if ranks == 1 else (f"Largest of {ranks} ranks", mpirun(ranks))
        for budget, limit in (([], floor), (["--memory", f"{goal}M"], goal)):
            label = " ".join([work, *budget])
            try:
                run = bench.score(*job, "--group-size", ranks, *budget, launcher=launcher, repeats=1)
                bench.report.memory(label, run.peak_memory, at_most(floor, limit if budget else None))
            except CommandError as error:
                if not budget:
                    raise
                bench.report.note(f"{label} was refused: {error}")


def estimate(bench: Bench) -> None:
    """The memory that --dry-run foretells, against the peak of the run"""
    data = bench.livejournal
    partitions = spread(data.partitions, 16)
    for work, launcher, job in (
        ("Partitions", [], partitions),
        ("Covers", [], [data.cover]),
        ("Ego networks", [], ["--ego-networks"]),
        ("Partitions on 8 ranks", mpirun(8), [*partitions, "--group-size", 8]),
    ):
        output = bench.scratch("results") / "results.h5"
        plan = execute([*launcher, bench.program, "score", *data.inputs, *job, "--dry-run", "-o", output])
        size = re.search(r"about ([\d,.]+) ([KMGT])iB per rank", plan)
        if not size:
            raise CommandError(f"the plan gives no memory: {plan}")
        foretold = float(size[1].replace(",", "")) * 1024 ** " KMGT".index(size[2])
        peak = bench.score(*data.inputs, *job, launcher=launcher, repeats=1).peak_memory
        sizes = (f"{foretold / MIB:.0f} MiB foretold", f"{peak / MIB:.0f} MiB used")
        bench.report.figure(work, *sizes, 100 * abs(foretold / peak - 1), "% off", at_most(25))


def ranks(bench: Bench) -> None:
    """Each rank's work, memory and traffic in one group of 1 to 64 oversubscribed ranks"""
    data = bench.livejournal
    counts = (1, 9)
    for size in (1, 2, 4, 8, 16, 32, 64):
        runs, user_seconds = [], []
        for count in counts:
            times = bench.scratch("times") / "user"
            launcher = [*mpirun(size), "time", "--append", "--format=%U", "--output", times]
            job = [*data.inputs, *spread(data.partitions, max(counts))[:count], "--group-size", size, "--threads", 1]
            runs.append(bench.score(*job, launcher=launcher, repeats=1))
            user_seconds.append([float(line) for line in times.read_text().split()])
        added = counts[1] - counts[0]
        sent = [fmean(run.ranks["bytes_sent"]) / MIB for run in runs]
        bench.report.table_row(
            {
                "Ranks": str(size),
                "CPU, load and one candidate": duration(fmean(user_seconds[0])),
                "CPU, further candidate": duration((fmean(user_seconds[1]) - fmean(user_seconds[0])) / added),
                "CPU, busiest over mean": f"{max(user_seconds[1]) / fmean(user_seconds[1]):.2f}",
                "Peak memory, largest": f"{runs[1].peak_memory / MIB:.0f} MiB",
                "Sent, load and one candidate": f"{sent[0]:.1f} MiB",
                "Sent, further candidate": f"{(sent[1] - sent[0]) / added:.2f} MiB",
            }
        )
    bench.report.note("Means over ranks, unless said otherwise. CPU is user time, which includes polling for messages")


def _write_karate_sized(folder: Path) -> None:
    """34 nodes and 78 edges, in two halves."""
    edges = [(node, (node + step) % 34) for step in (1, 2, 5) for node in range(34)][:78]
    (folder / "graph.txt").write_text("".join(f"{u} {v}\n" for u, v in edges))
    (folder / "halves.txt").write_text("".join(f"{node} {node // 17}\n" for node in range(34)))


def start(bench: Bench) -> None:
    """A karate-sized run without a launcher"""
    folder = bench.scratch("start")
    _write_karate_sized(folder)
    (folder / "empty.c").write_text(EMPTY_MPI_PROGRAM)
    execute(["mpicc", folder / "empty.c", "-o", folder / "empty"])
    run = bench.score(
        "--graph", folder / "graph.txt", "--truth", folder / "halves.txt", folder / "halves.txt", repeats=9
    )
    empty = median(elapsed([folder / "empty"]) for _ in range(5))
    bench.report.speedup("Whole process, against starting MPI alone", run.seconds, empty, Target(4))


def large(bench: Bench) -> None:
    """Ten times LiveJournal"""
    runs = [
        bench.score(*data.inputs, *data.partitions)
        for data in (bench.few(), bench.generate("--candidates", 3, "--covers", 0, scale=10 * bench.scale))
    ]
    scaled = runs[0].seconds * runs[1].edges / runs[0].edges
    work = f"{runs[1].edges:,} edges and 3 partitions, over the preset's time per edge"
    bench.report.cost(work, runs[1].seconds, scaled, at_most(1.6, 1.2))
    bench.report.memory("Peak memory", runs[1].peak_memory)
