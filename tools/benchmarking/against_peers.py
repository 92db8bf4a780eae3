"""Sections that time commeval against other libraries."""

from pathlib import Path
from statistics import median

from benchmarking.baseline import Baseline
from benchmarking.bench import Bench, CommandError, Dataset, Words, spread
from benchmarking.report import Target, at_most, duration

DBLP = Path(__file__).resolve().parents[3] / "shared/data/dblp"
SAMPLE = 5


def _whole_process(
    bench: Bench, work: str, data: Dataset, sample: int, target: Target, durability: Target | None
) -> None:
    """All partitions against the baseline, which is timed on `sample` of them and scaled."""
    baseline, count, report = Baseline.measure(bench, data, sample), len(data.partitions), bench.report
    run = bench.score(*data.inputs, data.folder / "candidates/partition*")
    report.speedup(work, run.seconds, baseline.whole_process(count), target)
    report.memory("Peak memory of that process", run.peak_memory, at_most(1536))
    share = 100 * run.ranks["store"][0] / run.seconds
    report.figure("Journal and results file", duration(run.ranks["store"][0]), "", share, "% of the run", durability)

    report.note(f"Baseline: {baseline}")
    report.note(f"The peers ran on {len(baseline.partitions)} of the {count} partitions, and their mean stands for all")
    report.note("commeval by phase: " + ", ".join(f"{name} {duration(seconds)}" for name, seconds in run.phases))
    ours = dict(zip((Path(row["candidate"]) for row in run.rows), run.values("modularity"), strict=True))
    theirs = [result["modularity"] for result in baseline.partitions.values()]
    report.agree("Modularity", [ours[path] for path in baseline.partitions], theirs)


def sweep(bench: Bench) -> None:
    """64 partitions of the LiveJournal-sized graph, and the cost of durability"""
    _whole_process(bench, "Whole process, 64 partitions", bench.livejournal, SAMPLE, Target(30, 50), at_most(3))


def further(bench: Bench) -> None:
    """Each further partition, from fine to coarse, and an overlapping candidate"""
    data, report = bench.livejournal, bench.report
    baseline = Baseline.measure(bench, data, SAMPLE)
    for partition in spread(data.partitions, SAMPLE)[::2]:
        lines = bench.as_lines(partition)
        communities = lines.read_bytes().count(b"\n")
        for name, file in (("memberships", partition), ("lines", lines)):
            work = f"{communities:,} communities as {name}"
            report.speedup(work, bench.further(file, *data.inputs), baseline.candidate(partition), Target(30, 50))
    report.note("Both formats stand against the peers' time on memberships, which they read faster than lines")

    peer = bench.peer("match_cover", data.truth, data.cover, data.middle)
    seconds = bench.further(data.cover, "--truth", data.truth, copies=8)
    report.speedup("Reading and F1 of a cover", seconds, peer, Target(20, 40))
    report.speedup("The same with all scores on the graph", bench.further(data.cover, *data.inputs, copies=4), peer)


def load(bench: Bench) -> None:
    """Loading graph and truth"""
    data, report = bench.livejournal, bench.report
    baseline = Baseline.measure(bench, data, SAMPLE)
    candidate = bench.further(data.middle, *data.inputs)

    def ours(graph: Path) -> float:
        return bench.score("--graph", graph, "--truth", data.truth, data.middle).seconds - candidate

    seconds = ours(data.graph)
    for reader, peer in baseline.graph_by_reader.items():
        target = Target(20, 50) if reader == baseline.fastest_reader else None
        report.speedup(f"Sorted rows, against {reader}", seconds, peer + baseline.truth, target)
    for work, option, target in (
        ("Shuffled rows", "--shuffle", Target(20, 50)),
        ("Every edge twice", "--both-directions", Target(20)),
    ):
        graph = bench.few("--only", "graph", option).graph
        readers = baseline.graph_by_reader if bench.all_peers else [baseline.fastest_reader]
        peer, reader = min((bench.peer("load_graph", graph, reader), reader) for reader in readers)
        report.speedup(f"{work}, against {reader}", ours(graph), peer + baseline.truth, target)
    report.note("commeval's time is that of a whole process with one candidate, less one further candidate")
    report.note("The targets apply to the fastest reader. Only commeval merges the repeated edges")


def many(bench: Bench) -> None:
    """10,000 candidates on a 5,000-node graph"""
    count = max(200, round(10_000 * min(bench.scale, 1)))
    data = bench.generate("--candidates", count, "--covers", 0, preset="example", scale=1)
    _whole_process(bench, f"Whole process, {count:,} partitions", data, 200, Target(10, 25), None)


def _extra(bench: Bench, measures: str, candidate: Path, truth: Path, copies: int) -> float:
    """What `measures` add to reading a candidate and counting its communities."""
    arguments: Words = ["--truth", truth, "--measures"]
    bare = bench.further(candidate, *arguments, "communities", copies=copies)
    return bench.further(candidate, *arguments, measures, copies=copies) - bare


def _omega(bench: Bench, work: str, truth: Path, candidates: list[Path]) -> None:
    for candidate in candidates:
        try:
            run = bench.score("--truth", truth, "--measures", "omega", candidate, repeats=1)
            outcome = duration(run.seconds) if run.rows[0]["omega"] not in ("", "nan") else "refused"
        except CommandError as error:
            outcome = str(error)
        bench.report.table_row({"Exact Omega": work, "Candidate": candidate.name, "Whole process": outcome})


def agreement(bench: Bench) -> None:
    """NMI, ARI, overlapping NMI, AMI and Omega, as the extra time for each candidate"""
    data, report = bench.livejournal, bench.report
    reference, partitions = data.partitions[len(data.partitions) // 3], spread(data.partitions, 3)
    results = bench.peer("nmi_and_ari", reference, partitions)
    seconds = median(_extra(bench, "nmi,ari", partition, reference, 16) for partition in partitions)
    report.speedup(
        "NMI and ARI, against igraph", seconds, median(result["seconds"] for result in results), Target(25, 50)
    )
    run = bench.score("--truth", reference, "--measures", "nmi,ari", *partitions, repeats=1)
    for measure in ("nmi", "ari"):
        report.agree(measure.upper(), run.values(measure), [result[measure] for result in results])

    peer = bench.peer("overlapping_nmi", data.truth, data.cover, data.middle)
    seconds = _extra(bench, "onmi_max,onmi_lfk", data.cover, data.truth, 4)
    report.speedup("Overlapping NMI of two covers, against NetworKit", seconds, peer, Target(20, 40))

    if DBLP.is_dir():
        truth, candidate = DBLP / "louvain.tsv.gz", DBLP / "leiden-res-20.tsv.gz"
        peer, value = bench.peer("ami", truth, candidate)
        report.speedup(
            "AMI on DBLP, against scikit-learn", _extra(bench, "ami", candidate, truth, 16), peer, Target(100, 1000)
        )
        report.agree("AMI", bench.score("--truth", truth, "--measures", "ami", candidate).values("ami"), [value], 1e-7)
        _omega(
            bench,
            "DBLP",
            DBLP / "com-dblp.all.cmty.txt.gz",
            [*sorted(DBLP.glob("l*.tsv.gz")), DBLP / "infomap.tree.gz"],
        )
    else:
        report.note(f"Skipped AMI and Omega on DBLP: there is no folder {DBLP}")
    _omega(bench, "livejournal", data.truth, [*spread(data.partitions, 3), data.cover])
