"""The baseline: the best peer at each step of scoring partitions."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarking.bench import Bench, Dataset, spread
from benchmarking.report import duration

STEPS = {"read": "pandas to read", "score": "igraph for modularity", "match": "NetworKit for best-match F1"}
NETWORKIT_READERS = ("NetworKit, ids as indices", "NetworKit, mapping ids")
IGRAPH_READER = "igraph, ids as indices"


@dataclass(frozen=True)
class Baseline:
    """Seconds of the peers on one dataset."""

    graph_by_reader: dict[str, float]
    truth: float
    partitions: dict[Path, dict[str, float]]  # The seconds of each step, and the modularity.

    @classmethod
    def measure(cls, bench: Bench, data: Dataset, sample: int) -> "Baseline":
        timed = data.partitions if bench.all_peers else spread(data.partitions, sample)
        graph, truth, results = bench.peer("score_partitions", data.graph, data.truth, timed)
        readers = {reader: bench.peer("load_graph", data.graph, reader) for reader in NETWORKIT_READERS}
        return cls(readers | {IGRAPH_READER: graph}, truth, dict(zip(timed, results, strict=True)))

    @property
    def fastest_reader(self) -> str:
        return min(self.graph_by_reader, key=self.graph_by_reader.__getitem__)

    @property
    def load(self) -> float:
        return self.graph_by_reader[self.fastest_reader] + self.truth

    def candidate(self, partition: Path) -> float:
        return sum(self.partitions[partition][step] for step in STEPS)

    def whole_process(self, candidates: int) -> float:
        return self.load + candidates * fmean(map(self.candidate, self.partitions))

    def __str__(self) -> str:
        steps = ", ".join(
            f"{duration(fmean(result[step] for result in self.partitions.values()))} {name}"
            for step, name in STEPS.items()
        )
        return f"{duration(self.load)} to load ({self.fastest_reader}), then for each candidate {steps}"
