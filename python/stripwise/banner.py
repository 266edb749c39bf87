"""The disappearing-banner game.

A strip is a string of 0 (empty) and 1 (blocked), or the lengths of its empty runs. A banner covers
`n` cells and stays up for `x` turns. With `fit="exact"` it must fill a whole run.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple, Union, overload

from . import _native
from ._report import EXPLAIN_TIMEOUT, Report, Request
from ._results import Explanation, Numbered, number_in

__all__ = [
    "Case",
    "OutcomeRow",
    "Threshold",
    "ThresholdRow",
    "cases",
    "explain",
    "nim_value",
    "solve",
    "stress",
    "table",
    "threshold",
]

Strip = Union[str, Iterable[int]]
Turns = Union[int, Literal["forever"]]
Fit = Literal["any", "exact"]


class Threshold(Numbered):
    """The winner and the least X that lets them win, as "Tina 61", or "Tie" without a first move.

    Thresholds order by their numbers.
    """

    @property
    def moves(self) -> int | None:
        return number_in(self)


class Case(NamedTuple):
    s: str
    t: int
    n: int
    x: int
    answer: str


class ThresholdRow(NamedTuple):
    """An empty strip. `outcome` holds from X = `threshold` on, which is None without a first move."""

    cells: int
    nim: int
    outcome: str
    threshold: int | None


class OutcomeRow(NamedTuple):
    """An empty strip, with its outcome at one X."""

    cells: int
    nim: int
    outcome: str


def solve(strip: Strip, n: int, x: Turns, *, fit: Fit = "any", timeout: float | None = None) -> str:
    """The result of best play: "Tina", "Samuel" or "Tie"."""
    return _native.banner_solve(strip, n, x, fit, timeout)


def threshold(strip: Strip, n: int, *, fit: Fit = "any", timeout: float | None = None) -> Threshold:
    """Who wins from which X on."""
    return Threshold(_native.banner_threshold(strip, n, fit, timeout))


def nim_value(strip: Strip, n: int, *, fit: Fit = "any", timeout: float | None = None) -> int:
    """The strip's nim-value with banners that never vanish."""
    return _native.banner_nim_value(strip, n, fit, timeout)


def explain(strip: Strip, n: int, x: Turns, *, fit: Fit = "any", timeout: float | None = None) -> Explanation:
    """Why a game has its result."""
    return Explanation(_native.banner_explain(strip, n, x, fit, timeout))


@overload
def table(
    n: int, up_to: int, x: None = None, *, fit: Fit = "any", timeout: float | None = None
) -> list[ThresholdRow]: ...
@overload
def table(
    n: int, up_to: int, x: Turns, *, fit: Fit = "any", timeout: float | None = None
) -> list[OutcomeRow]: ...
def table(
    n: int, up_to: int, x: Turns | None = None, *, fit: Fit = "any", timeout: float | None = None
) -> list[ThresholdRow] | list[OutcomeRow]:
    """A row for each empty strip of 0 to `up_to` cells, with its threshold or else its outcome at `x`."""
    rows = _native.banner_table(n, up_to, x, fit, timeout)
    if x is None:
        return [ThresholdRow(*row) for row in rows]
    return [OutcomeRow(cells, nim, outcome) for cells, nim, outcome, _ in rows]


def cases(
    count: int = 100,
    *,
    seed: int = 0,
    max_cells: int = 200,
    max_x: int = 20,
    fit: Fit = "any",
    timeout: float | None = None,
) -> list[Case]:
    """The judge's cases with their answers: the set that `gen` makes from the same options."""
    found = _native.banner_cases(count, seed, max_cells, max_x, fit, timeout)
    return [Case(s, len(s), n, x, answer) for s, n, x, answer in found]


def stress(
    solution: object,
    count: int | None = None,
    *,
    seed: int = 0,
    max_cells: int = 200,
    max_x: int = 20,
    fit: Fit = "any",
    time_limit: float | None = 2.0,
    timeout: float | None = None,
) -> Report:
    """Judges a function that takes (s, T, N, X) or (s, N, X), or a class or an object with one.

    It tries `count` cases, or else thousands for up to 30 s. `time_limit` is the processor time for each.
    """
    request = Request(solution, count, seed, time_limit, timeout)
    text, summary = _native.banner_stress(request, max_cells, max_x, fit)
    return Report._of(text, summary, partial(_explain_input, fit=fit))


def _explain_input(line: str, fit: Fit) -> Explanation:
    strip, _, n, x = line.split()
    return explain(strip, int(n), int(x), fit=fit, timeout=EXPLAIN_TIMEOUT)
