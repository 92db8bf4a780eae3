"""Sections that time commeval against other libraries."""

from pathlib import Path
from statistics import fmean, median

from benchmarking.bench import Bench, CommandError, Dataset, Words, spread
from benchmarking.report import Target, at_most, duration

DBLP = Path(__file__).resolve().parents[3] / "shared/data/dblp"
STEPS = {"read": "pandas to read", "score": "igraph for modularity", "match": "NetworKit for best-match F1"}


def _peer_seconds(result: dict[str, float]) -> float:
    return sum(result[step] for step in STEPS)


def _peer_loads(bench: Bench, data: Dataset, graph: Path) -> dict[str, float]:
    return dict(bench.peer("load", graph, data.truth, data.middle))


def _whole_process(
    bench: Bench, work: str, data: Dataset, sample: int, target: Target, durability: Target | None
) -> None:
    """All partitions against the baseline, which is timed on `sample` of them and scaled."""
    partitions = data.partitions
    timed = partitions if bench.all_peers else spread(partitions, sample)
    results = bench.peer("score_partitions", data.graph, data.truth, timed)
    load = min(_peer_loads(bench, data, data.graph).values())
    run = bench.score(*data.inputs, data.folder / "candidates/partition*")
    report = bench.report
    report.speedup(work, run.seconds, load + len(partitions) * fmean(map(_peer_seconds, results)), target)
    report.memory("Peak memory of that process", run.peak_memory, at_most(1536))
    share = 100 * run.ranks["store"][0] / run.seconds
    report.figure("Journal and results file", duration(run.ranks["store"][0]), "", share, "% of the run", durability)

    steps = ", ".join(f"{duration(fmean(result[step] for result in results))} {name}" for step, name in STEPS.items())
    report.note(f"Baseline: {duration(load)} to load, then for each candidate {steps}")
    report.note(f"The peers ran on {len(timed)} of the {len(partitions)} partitions, and their mean stands for all")
    phases = [
        f"{name} {duration(values[0])}"
        for name, values in run.ranks.items()
        if name not in ("peak_memory", "bytes_sent")
    ]
    report.note("commeval by phase: " + ", ".join(phases))
    ours = dict(zip((Path(row["candidate"]) for row in run.rows), run.values("modularity"), strict=True))
    report.agree("Modularity", [ours[path] for path in timed], [result["modularity"] for result in results])


def sweep(bench: Bench) -> None:
    """64 partitions of the LiveJournal-sized graph, and the cost of durability"""
    _whole_process(bench, "Whole process, 64 partitions", bench.livejournal, 6, Target(30, 50), at_most(3))


def further(bench: Bench) -> None:
    """Each further partition, from fine to coarse, and an overlapping candidate"""
    data, lines = bench.few(), bench.few("--partition-format", "lines", "--only", "partitions")
    results = bench.peer("score_partitions", data.graph, data.truth, data.partitions)
    for result, *files in zip(results, data.partitions, lines.partitions, strict=True):
        communities = files[1].read_bytes().count(b"\n")
        for name, file in zip(("memberships", "lines"), files, strict=True):
            seconds = bench.further(file, *data.inputs)
            bench.report.speedup(
                f"{communities:,} communities as {name}", seconds, _peer_seconds(result), Target(30, 50)
            )
    bench.report.note("Both formats stand against the peers' time on memberships, which they read faster than lines")

    data = bench.livejournal
    peer = bench.peer("match_cover", data.truth, data.cover, data.middle)
    seconds = bench.further(data.cover, "--truth", data.truth, copies=8)
    bench.report.speedup("Reading and F1 of a cover", seconds, peer, Target(20, 40))
    bench.report.speedup(
        "The same with all scores on the graph", bench.further(data.cover, *data.inputs, copies=4), peer
    )


def load(bench: Bench) -> None:
    """Loading graph and truth"""
    data = bench.livejournal
    candidate = bench.further(data.middle, *data.inputs)
    for work, graph, target in (
        ("Sorted rows", data.graph, Target(20, 50)),
        ("Shuffled rows", bench.few("--only", "graph", "--shuffle").graph, Target(20, 50)),
        ("Every edge twice", bench.few("--only", "graph", "--both-directions").graph, Target(20)),
    ):
        seconds = bench.score("--graph", graph, "--truth", data.truth, data.middle).seconds - candidate
        readers = sorted(_peer_loads(bench, data, graph).items(), key=lambda reader: reader[1])
        for place, (reader, peer) in enumerate(readers):
            bench.report.speedup(f"{work}, against {reader}", seconds, peer, None if place else target)
    bench.report.note("commeval's time is that of a whole process with one candidate, less one further candidate")
    bench.report.note("The targets apply to the fastest reader. Only commeval merges the repeated edges")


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
    partitions = spread(data.partitions, 4)
    results = bench.peer("nmi_and_ari", data.middle, partitions)
    seconds = median(_extra(bench, "nmi,ari", partition, data.middle, 16) for partition in partitions)
    report.speedup(
        "NMI and ARI, against igraph", seconds, median(result["seconds"] for result in results), Target(25, 50)
    )
    run = bench.score("--truth", data.middle, "--measures", "nmi,ari", *partitions, repeats=1)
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
        _omega(bench, "DBLP", DBLP / "com-dblp.all.cmty.txt.gz", sorted(DBLP.glob("l*.tsv.gz")))
    else:
        report.note(f"Skipped AMI and Omega on DBLP: there is no folder {DBLP}")
    _omega(bench, "livejournal", data.truth, [*spread(data.partitions, 3), data.cover])
