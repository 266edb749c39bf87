"""What the functions of both games return or raise."""

from __future__ import annotations

import json
from typing import Any

from . import _native


class LimitError(RuntimeError):
    """A limit ended the work. The attributes hold what had been proved, or None."""

    def __init__(self, message: str, proved: str) -> None:
        super().__init__(message, proved)
        known = json.loads(proved)
        self.limit: str = known["limit"]
        """Which one: `time`, `memory` or `length`."""
        self.winner: str | None = known.get("winner")
        """Who wins the banner game if X is large enough."""
        self.at_least: int | None = known.get("at_least")
        """The least that its threshold can be."""
        self.at_most: int | None = known.get("at_most")
        """The most that it can be."""

    def __str__(self) -> str:
        return str(self.args[0])


class Numbered(str):
    """A winner and a number, such as "Tina 61", or a single word for a game that nobody wins.

    These order by their numbers, and then by name. The single word counts as 0.
    """

    @property
    def winner(self) -> str | None:
        """None if nobody wins."""
        name, _, _ = self.rpartition(" ")
        return name or None

    def __lt__(self, other: str) -> bool:
        return sort_key(self) < sort_key(other) if isinstance(other, str) else NotImplemented

    def __le__(self, other: str) -> bool:
        return sort_key(self) <= sort_key(other) if isinstance(other, str) else NotImplemented

    def __gt__(self, other: str) -> bool:
        return sort_key(self) > sort_key(other) if isinstance(other, str) else NotImplemented

    def __ge__(self, other: str) -> bool:
        return sort_key(self) >= sort_key(other) if isinstance(other, str) else NotImplemented


def number_in(result: str) -> int | None:
    _, _, last_word = result.rpartition(" ")
    return int(last_word) if last_word.isdecimal() else None


def sort_key(result: str) -> tuple[int, str]:
    return number_in(result) or 0, str(result)


class Drawn:
    """A result that prints as the program's text, and draws itself in a notebook."""

    _shown: _native.Shown

    def __str__(self) -> str:
        return self._shown.text

    def svg(self) -> str | None:
        """The picture, or None if a limit has left nothing to draw."""
        return self._shown.svg()

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


class Explanation(Drawn):
    """A position's result, the reason, every move's value and a best line.

    A limit raises nothing here: it leaves parts "Unknown", and sets `stopped`.
    """

    def __init__(self, shown: _native.Shown) -> None:
        self._shown = shown
        self.data: dict[str, Any] = json.loads(shown.json)
        """All of it, as `explain --json` prints it."""
        self.outcome: str = self.data["outcome"]
        self.reason: str = self.data["reason"]
        self.moves: dict[int, str] = {move["cell"]: move["outcome"] for move in self.data["moves"]}
        """The outcome after each legal move, by its cell."""
        self.line: list[int] = [step["cell"] for step in self.data["line"]]
        """The cells of a best line."""
        self.stopped: str | None = self.data.get("stopped")

    def __repr__(self) -> str:
        return f"<Explanation: {self.outcome}>"
