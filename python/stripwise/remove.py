"""RemoveGame (TopCoder 11487). A field has o and x, and a pattern may also hold ?."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from . import _native
from ._report import EXPLAIN_TIMEOUT, Report, Request
from ._results import Drawn, Explanation, Numbered, number_in

__all__ = [
    "Breakdown",
    "Case",
    "Filling",
    "Outcome",
    "Tally",
    "breakdown",
    "cases",
    "count",
    "explain",
    "solve",
    "stress",
    "tally",
]


class Outcome(Numbered):
    """The result of best play: "Ciel 2", "Toastman 3" or "Draw". Outcomes order by their numbers."""

    @property
    def left(self) -> int | None:
        """How many characters the winner keeps."""
        return number_in(self)


class Tally(Drawn, dict[str, int]):
    """The number of fillings for each `Outcome` that some filling gives."""

    def __init__(self, rows: list[tuple[str, int]], shown: _native.Shown) -> None:
        super().__init__((Outcome(outcome), fillings) for outcome, fillings in rows)
        self._shown = shown


class Filling(NamedTuple):
    field: str
    outcome: Outcome
    counts: bool


class Breakdown(Drawn):
    """A count and how it is made up."""

    def __init__(self, count: int, shown: _native.Shown) -> None:
        self._shown = shown
        self.count: int = count
        self.data: dict[str, Any] = json.loads(shown.json)
        """All of it, as `explain --json` prints it."""
        self.fillings: list[Filling] = [
            Filling(each["field"], Outcome(each["outcome"]), each["counts"]) for each in self.data["fillings"]
        ]
        """Every filling of a small pattern, or one for each result."""


class Case(NamedTuple):
    pattern: str
    r: int
    answer: int


def count(pattern: str, r: int, *, mod: int | None = None, timeout: float | None = None) -> int:
    """The fillings that Ciel wins with at least `r` characters left, exactly or modulo `mod`."""
    return _native.remove_count(pattern, r, mod, timeout)


def solve(field: str) -> Outcome:
    """Who wins a field, and with how many characters left."""
    return Outcome(_native.remove_solve(field))


def tally(pattern: str, *, timeout: float | None = None) -> Tally:
    """A pattern's fillings by result, from Ciel's best to Toastman's."""
    return Tally(*_native.remove_tally(pattern, timeout))


def explain(field: str, *, timeout: float | None = None) -> Explanation:
    """Why a field has its result."""
    return Explanation(_native.remove_explain(field, timeout))


def breakdown(pattern: str, r: int, *, timeout: float | None = None) -> Breakdown:
    """Why a pattern has its count."""
    return Breakdown(*_native.remove_breakdown(pattern, r, timeout))


def cases(
    count: int = 100,
    *,
    seed: int = 0,
    max_cells: int = 40,
    mod: int | None = None,
    timeout: float | None = None,
) -> list[Case]:
    """The judge's cases with their answers: the set that `gen` makes from the same options."""
    return [Case(*case) for case in _native.remove_cases(count, seed, max_cells, mod, timeout)]


def stress(
    solution: object,
    count: int | None = None,
    *,
    seed: int = 0,
    max_cells: int = 40,
    mod: int | None = None,
    time_limit: float | None = 2.0,
    timeout: float | None = None,
) -> Report:
    """Judges a function that takes (field, R) and returns the count, or a class or an object with one.

    It tries `count` cases, or else thousands for up to 30 s. `time_limit` is the processor time for each.
    """
    request = Request(solution, count, seed, time_limit, timeout)
    text, summary = _native.remove_stress(request, max_cells, mod)
    return Report._of(text, summary, _explain_input)


def _explain_input(line: str) -> Drawn:
    pattern, r = line.split()
    if "?" in pattern:
        return breakdown(pattern, int(r), timeout=EXPLAIN_TIMEOUT)
    return explain(pattern, timeout=EXPLAIN_TIMEOUT)
