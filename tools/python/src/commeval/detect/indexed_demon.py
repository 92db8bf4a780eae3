"""DEMON from its authors' package, with an index in front of its merge step."""

import contextlib
import io
from collections import defaultdict

import networkx
from demon import Demon

Members = tuple[int, ...]


class IndexedDemon(Demon):  # type: ignore[misc]
    """The package tries to merge each local community with every community so far, oldest first, in quadratic time.

    Only one that shares a node can merge, so this class hands the package's merge step just those, in the same order.
    The result is the package's own.
    """

    def __init__(self, graph: networkx.Graph, epsilon: float) -> None:
        super().__init__(graph=graph, epsilon=epsilon)
        self._slots_of_node: defaultdict[int, set[int]] = defaultdict(set)
        self._members: dict[int, Members] = {}  # By slot, which a community keeps as it grows.
        self._changed_at: dict[int, int] = {}
        self._clock = 0

    def communities(self) -> list[Members]:
        """Runs the detector, without its progress bar and timing."""
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            self.execute()
        return list(self._members.values())

    def _Demon__merge_communities(self, unused: dict[Members, int], local: list[int]) -> dict[Members, int]:  # noqa: N802
        self._clock += 1
        slots = sorted(set().union(*(self._slots_of_node[node] for node in local)), key=self._changed_at.__getitem__)
        nearby = {self._members[slot]: slot for slot in slots}
        # The package removes the community that it merges into, if any, and gives the outcome the value 0.
        merged = super()._Demon__merge_communities(nearby, local)
        outcome = next((members for members, slot in merged.items() if slot == 0), None)
        gone = set(slots) - set(merged.values())
        if len(gone) == 2:  # The union was there already, and keeps its place.
            self._drop(next(slot for slot in gone if self._members[slot] != outcome))
        elif outcome is not None:
            self._store(gone.pop() if gone else self._clock, outcome, local)
        return unused

    def _store(self, slot: int, members: Members, added: list[int]) -> None:
        for node in added:
            self._slots_of_node[node].add(slot)
        self._members[slot] = members
        self._changed_at[slot] = self._clock

    def _drop(self, slot: int) -> None:
        for node in self._members.pop(slot):
            self._slots_of_node[node].remove(slot)
