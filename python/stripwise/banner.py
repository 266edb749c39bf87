"""The disappearing-banner game.

A strip is a string of 0 (empty) and 1 (blocked), or the lengths of its empty runs. A banner covers
`n` cells and stays up for `x` turns. With `fit="exact"` it must fill a whole run.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, Union

from . import _native
from ._results import Explanation

__all__ = ["Case", "Threshold", "cases", "explain", "nim_value", "solve", "threshold"]

Strip = Union[str, Sequence[int]]
Turns = Union[int, Literal["forever"]]
Fit = Literal["any", "exact"]


class Threshold(str):
    """The winner and the least X that lets them win, as "Tina 61", or "Tie" without a first move."""

    @property
    def winner(self) -> str | None:
        return self.rpartition(" ")[0] or None

    @property
    def moves(self) -> int | None:
        return int(self.rpartition(" ")[2]) if self.winner else None


class Case(NamedTuple):
    s: str
    t: int
    n: int
    x: int
    answer: str


def solve(strip: Strip, n: int, x: Turns, *, fit: Fit = "any", timeout: float | None = None) -> str:
    """The result of best play: "Tina", "Samuel" or "Tie"."""
    return _native.banner_solve((strip, n, fit), str(x), timeout)


def threshold(strip: Strip, n: int, *, fit: Fit = "any", timeout: float | None = None) -> Threshold:
    """Who wins from which X on."""
    return Threshold(_native.banner_threshold((strip, n, fit), timeout))


def nim_value(strip: Strip, n: int, *, fit: Fit = "any", timeout: float | None = None) -> int:
    """The strip's nim-value with banners that never vanish."""
    return _native.banner_nim_value((strip, n, fit), timeout)


def explain(strip: Strip, n: int, x: Turns, *, fit: Fit = "any", timeout: float | None = None) -> Explanation:
    """Why a game has its result."""
    return Explanation(_native.banner_explain((strip, n, fit), str(x), timeout))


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
    found = _native.banner_cases(count, seed, (max_cells, max_x), fit, timeout)
    return [Case(s, len(s), n, x, answer) for s, n, x, answer in found]
