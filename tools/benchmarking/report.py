"""Prints figures beside their targets, as Markdown tables."""

from dataclasses import dataclass, field

MIB = 2**20


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


@dataclass(frozen=True)
class Target:
    """The floor must be met, and the goal is what to aim for."""

    floor: float
    goal: float | None = None
    at_most: bool = False

    def verdict(self, value: float) -> str:
        def meets(bound: float) -> bool:
            return value <= bound if self.at_most else value >= bound

        if self.goal is not None and meets(self.goal):
            return "goal met"
        return "floor met" if meets(self.floor) else "MISSED"

    def __str__(self) -> str:
        bounds = ", ".join(f"{bound:g}" for bound in (self.floor, self.goal) if bound is not None)
        return f"at most {bounds}" if self.at_most else bounds


def at_most(floor: float, goal: float | None = None) -> Target:
    return Target(floor, goal, at_most=True)


@dataclass
class Report:
    missed: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)
    _columns: tuple[str, ...] = ()

    def table_row(self, cells: dict[str, str]) -> None:
        """Starts a new table if the columns are not those of the last row."""
        if tuple(cells) != self._columns:
            self._columns = tuple(cells)
            print("\n| " + " | ".join(cells) + " |\n" + "|---" * len(cells) + "|")
        print("| " + " | ".join(cells.values()) + " |", flush=True)

    def note(self, text: str) -> None:
        self._notes.append(text)

    def end_section(self) -> None:
        print("", *(f"- {note}" for note in self._notes), sep="\n", flush=True)
        self._notes.clear()
        self._columns = ()

    def figure(self, work: str, ours: str, other: str, value: float, unit: str, target: Target | None) -> None:
        verdict = target.verdict(value) if target else ""
        if verdict == "MISSED":
            self.missed.append(work)
        figure = f"{value:.0f}{unit}" if value >= 100 else f"{value:.3g}{unit}"
        cells = (work, ours, other, figure, str(target or ""), verdict)
        self.table_row(dict(zip(("Work", "commeval", "Against", "Figure", "Floor, goal", ""), cells, strict=True)))

    def speedup(self, work: str, ours: float, other: float, target: Target | None = None) -> None:
        if ours <= 0:
            self.note(f"{work}: too short to tell from the noise, against {duration(other)}")
            return
        self.figure(work, duration(ours), duration(other), other / ours, "x faster", target)

    def cost(self, work: str, ours: float, other: float, target: Target | None = None) -> None:
        if other <= 0:
            self.note(f"{work}: {duration(ours)}, against a time too short to tell from the noise")
            return
        self.figure(work, duration(ours), duration(other), ours / other, "x the time", target)

    def memory(self, work: str, peak: float, target: Target | None = None) -> None:
        self.figure(work, "", "", peak / MIB, " MiB", target)

    def agree(self, what: str, ours: list[float], theirs: list[float], tolerance: float = 1e-9) -> None:
        differences = [abs(a - b) for a, b in zip(ours, theirs, strict=True)]
        if all(difference <= tolerance for difference in differences):
            self.note(f"{what} agrees: {len(ours)} compared, largest difference {max(differences):.1e}")
        else:
            self.error(f"{what} differs: {ours} against {theirs}")

    def error(self, text: str) -> None:
        self.errors.append(text)
        self.note(f"ERROR: {text}")
