"""Exact solvers for RemoveGame and the disappearing-banner game.

Bad input raises `ValueError`. A `timeout` is in seconds, and work that reaches it or the memory
limit raises `LimitError`. Long work releases the GIL and stops at Ctrl-C.
"""

from . import _native, banner, remove
from ._report import Report
from ._results import Explanation, LimitError

__all__ = ["Explanation", "LimitError", "Report", "banner", "remove", "set_limits"]
__version__: str = _native.VERSION


def set_limits(*, memory: int = 1 << 30, threads: int = 0) -> None:
    """Sets the bytes and the threads that each later call may use. 0 threads is one for each core."""
    _native.set_limits(memory, threads)
