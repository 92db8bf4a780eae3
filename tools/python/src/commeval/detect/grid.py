"""The runs that lists of algorithms and parameter values ask for, and the names of their files."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from commeval.detect.algorithms import ALGORITHMS


@dataclass(frozen=True)
class Run:
    algorithm: str
    parameters: Mapping[str, float]

    @property
    def path(self) -> Path:
        """Relative to the output folder."""
        return _path(self.algorithm, {name: str(value).removesuffix(".0") for name, value in self.parameters.items()})

    @property
    def pattern(self) -> Path:
        """The pattern of `commeval score` that matches `path` and turns its parts into columns."""
        return _path("{algorithm}", {name: f"{{{name}}}" for name in self.parameters})

    def provenance(self, fingerprint: str) -> str:
        """Everything on which the result depends, in one line."""
        library = ALGORITHMS[self.algorithm].library
        return f"commeval-detect {self.path} by {library} {version(library)} on graph {fingerprint}"


def _path(algorithm: str, values: Mapping[str, str]) -> Path:
    stem = "_".join(name + value for name, value in values.items()) or "best"
    return Path(algorithm, f"{stem}.txt")


def runs(algorithms: Sequence[str], values: Mapping[str, Sequence[float]]) -> list[Run]:
    """Each algorithm with each combination of the parameters that it takes."""
    grid = []
    for algorithm in algorithms:
        names = ALGORITHMS[algorithm].parameters
        for combination in itertools.product(*(values[name] for name in names)):
            grid.append(Run(algorithm, dict(zip(names, combination, strict=True))))
    return grid
