"""Makes inputs, and runs commeval and the peers on them."""

import csv
import hashlib
import json
import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from statistics import median_low
from typing import Any

import h5py
import pandas

from benchmarking.report import Report

Words = Sequence[object]
PARTITIONS = 64
FURTHER = 16


class CommandError(Exception):
    """A command failed; the message is the end of what it said."""


def execute(command: Words) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        raise CommandError(f"{command[0]} gave status {done.returncode}: {done.stderr.strip()[-400:]}")
    return done.stdout


def elapsed(command: Words) -> float:
    start = time.perf_counter()
    execute(command)
    return time.perf_counter() - start


def mpirun(ranks: int) -> Words:
    return ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", ranks]


def spread(items: list[Path], count: int) -> list[Path]:
    """Evenly spaced items, with the first and the last."""
    return [items[round(step * (len(items) - 1) / (count - 1))] for step in range(count)]


def _call_peer(function: str, arguments: tuple[Any, ...]) -> Any:
    return getattr(import_module("benchmarking.peers"), function)(*arguments)


@dataclass(frozen=True)
class Dataset:
    """A folder that `commeval generate` wrote."""

    folder: Path

    @property
    def graph(self) -> Path:
        return next(self.folder.glob("graph.*"))

    @property
    def truth(self) -> Path:
        return self.folder / "truth.txt"

    @property
    def cover(self) -> Path:
        return self.folder / "candidates/cover-0.txt"

    @property
    def partitions(self) -> list[Path]:
        return sorted(self.folder.glob("candidates/partition*"))

    @property
    def middle(self) -> Path:
        return self.partitions[len(self.partitions) // 2]

    @property
    def inputs(self) -> Words:
        return ["--graph", self.graph, "--truth", self.truth]


@dataclass(frozen=True)
class Run:
    """One run of `commeval score`."""

    seconds: float
    seconds_inside: float  # Without the launcher and the start of MPI.
    edges: int
    ranks: dict[str, list[float]]  # The columns of /timings/ranks.
    rows: list[dict[str, str]]

    @property
    def peak_memory(self) -> float:
        return max(self.ranks["peak_memory"])

    @property
    def phases(self) -> list[tuple[str, float]]:
        """The first rank's seconds in each phase."""
        return [(name, values[0]) for name, values in self.ranks.items() if name not in ("peak_memory", "bytes_sent")]

    def values(self, measure: str) -> list[float]:
        return [float(row[measure] or "nan") for row in self.rows]


@dataclass
class Bench:
    program: Path
    work: Path
    scale: float
    seed: int
    repeats: int
    all_peers: bool
    reuse_peers: bool
    report: Report = field(default_factory=Report)
    _known: dict[str, Any] = field(default_factory=dict)

    def generate(self, *options: object, preset: str = "livejournal", scale: float | None = None) -> Dataset:
        """Generates a dataset, unless an earlier benchmark left it."""
        arguments = ["--preset", preset, "--scale", scale or self.scale, "--seed", self.seed, *options]
        folder = self.work / "_".join(str(word).lstrip("-") for word in arguments)
        if not (folder / "done").exists():
            execute([self.program, "generate", *arguments, "--overwrite", "-o", folder])
            (folder / "done").touch()
            os.sync()  # Or writing it back would disturb the timings.
        return Dataset(folder)

    @property
    def livejournal(self) -> Dataset:
        return self.generate("--candidates", PARTITIONS, "--covers", 1)

    def few(self, *options: object, preset: str = "livejournal") -> Dataset:
        """A dataset with three partitions: the finest, one between, and the coarsest."""
        return self.generate("--candidates", 3, "--covers", 0, *options, preset=preset)

    def as_lines(self, partition: Path) -> Path:
        """The same partition with one community a line."""
        lines = partition.parents[1] / f"{partition.stem}-lines.txt"
        if not lines.exists():
            table = pandas.read_csv(partition, sep="\t", header=None, dtype=str)
            lines.write_text("".join(table.groupby(1)[0].agg("\t".join) + "\n"))
        return lines

    def scratch(self, name: str) -> Path:
        """An empty folder."""
        folder = self.work / "scratch" / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def score(self, *arguments: object, launcher: Words = (), repeats: int | None = None) -> Run:
        """The run of median length. Every run starts without a results file."""
        runs = [self._score_once(arguments, launcher) for _ in range(repeats or self.repeats)]
        middle = median_low(run.seconds for run in runs)
        return next(run for run in runs if run.seconds == middle)

    def _score_once(self, arguments: Words, launcher: Words) -> Run:
        output = self.scratch("results") / "results.h5"
        seconds = elapsed([*launcher, self.program, "score", *arguments, "-o", output])
        rows = list(csv.DictReader(execute([self.program, "show", output, "--format", "csv"]).splitlines()))
        with h5py.File(output) as file:
            ranks = {name: column[:].tolist() for name, column in file["timings/ranks"].items()}
            return Run(seconds, float(file.attrs["seconds"]), int(file["datasets/edges"][0]), ranks, rows)

    def further(self, candidate: Path, *arguments: object, copies: int = FURTHER) -> float:
        """The seconds that one more candidate adds: the slope between runs with one and with several copies of it."""
        key = repr((candidate, arguments, copies))
        if key not in self._known:
            folder = self.scratch("copies")
            links = [folder / f"{number}-{candidate.name}" for number in range(copies + 1)]
            for link in links:
                link.symlink_to(candidate)
            several, one = self.score(*arguments, *links), self.score(*arguments, links[0])
            self._known[key] = (several.seconds - one.seconds) / copies
        return float(self._known[key])

    def peer(self, function: str, *arguments: Any) -> Any:
        """Calls a function of peers.py in a fresh process, whose memory is free again when commeval runs."""
        key = hashlib.sha256(repr((function, arguments)).encode()).hexdigest()[:16]
        saved = self.work / f"peer-{function}-{key}.json"
        if key not in self._known and not (self.reuse_peers and saved.exists()):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                saved.write_text(json.dumps(pool.submit(_call_peer, function, arguments).result()))
        return self._known.setdefault(key, json.loads(saved.read_text()))
