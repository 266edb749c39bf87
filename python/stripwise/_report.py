"""What `stress` asks of the library's judge, and what it returns."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from ._results import Drawn, LimitError

# A notebook waits this many seconds at most for the failing case's explanation.
EXPLAIN_TIMEOUT = 2.0


class Request:
    """The arguments that `stress` has in both games."""

    def __init__(
        self, solution: object, count: int | None, seed: int, time_limit: float | None, timeout: float | None
    ) -> None:
        # This takes longer to import than the rest of the package, and only `stress` needs it.
        from ._solution import Solution

        self.solution = Solution(solution)
        self.count = count
        self.seed = seed
        self.time_limit = time_limit
        self.timeout = timeout


class Report(str):
    """The judge's verdict, as the text that the program prints. It is true only if every case has passed.

    It is a string so that pytest shows all of it for `assert report, report`.
    """

    data: dict[str, Any]
    """All of it, as `stress --json` prints it."""
    _explain: Callable[[str], Drawn]

    @classmethod
    def _of(cls, text: str, summary: str, explain: Callable[[str], Drawn]) -> Report:
        """`explain` takes the failing input, and must be fit to be pickled."""
        report = cls(text)
        report.data = json.loads(summary)
        report._explain = explain
        return report

    @property
    def verdict(self) -> str:
        """`AC`, `WA`, `RE`, `TLE` or `MLE`."""
        return str(self.data["verdict"])

    @property
    def input(self) -> str | None:
        """The smallest failing case that was found, as a line of input."""
        return self.data.get("input")

    @property
    def expected(self) -> str | None:
        """The right answer to it."""
        return self.data.get("expected")

    @property
    def actual(self) -> str | None:
        """What the solution returned, as text. It is empty if the call did not return."""
        return self.data.get("actual")

    @property
    def likely(self) -> str | None:
        """The misreading of the rules that explains the solution's answers, if one does."""
        return self.data.get("likely")

    def __bool__(self) -> bool:
        return self.verdict == "AC"

    def __repr__(self) -> str:
        failure = "" if self.input is None else f" on {self.input[:80]}"
        return f"<Report: {self.verdict}{failure}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return preformatted(self) + self._failing_position()

    def _failing_position(self) -> str:
        if self.input is None:
            return ""
        try:
            explanation = self._explain(self.input)
            picture = explanation.svg() or ""
        except (ValueError, LimitError):
            # The case is too large to draw.
            return ""
        reason = preformatted(str(explanation))
        return f"{picture}<details><summary>Why the expected answer is right</summary>{reason}</details>"


def preformatted(text: str) -> str:
    from html import escape

    return f"<pre>{escape(text)}</pre>"
