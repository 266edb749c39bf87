"""Outlines and runs a callable for the library's judge. python/src/stress.rs is the other side.

The JSON has the keys of `Outline` and `Run` in src/judge/.
"""

from __future__ import annotations

import builtins
import inspect
import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from types import CodeType, ModuleType
from typing import Any

from . import _native
from ._watchdog import OverLimit, Watchdog

# The two modules below are in drivers/python/, and are compiled into the extension.
_native.import_drivers()

from stripwise_load import caller, error_text
from stripwise_outline import parameters

Json = dict[str, Any]

# A batch borrows the process's streams and its clock, so threads take turns.
BATCH_LOCK = threading.RLock()


class Solution:
    """A function, or the methods of a class or of an object."""

    def __init__(self, solution: object) -> None:
        name = getattr(solution, "__name__", type(solution).__name__).replace(".", "_")
        # The drivers look for a solution in its module, so it gets one of its own.
        self.module = ModuleType("solution")
        vars(self.module)[name] = solution
        self.function_name: str | None
        """The function to judge. Among methods, the judge chooses."""
        if callable(solution) and not inspect.isclass(solution):
            self.function_name = name
            self.functions = [function_outline(self.module, name)]
        else:
            self.function_name = None
            self.functions = method_outlines(solution, name)

    def outline(self) -> bytes:
        return encoded({"functions": self.functions})

    def run(self, index: int, inputs: str, time_limit: float, time_slice: float) -> bytes:
        """Calls a function on the inputs, until a call does not end cleanly or the time slice is over."""
        function = self.functions[index]
        call = caller(self.module, ".".join([*function["scope"], function["name"]]))
        watchdog = Watchdog(time_limit)
        runs = []
        with BATCH_LOCK, ExitStack() as borrowed:
            stderr = Tail()
            borrowed.enter_context(redirect_stdout(Tail().text))
            borrowed.enter_context(redirect_stderr(stderr.text))
            allow_long_integers(borrowed)
            borrowed.enter_context(watchdog.watching())
            slice_ends = time.monotonic() + time_slice
            for arguments in json.loads(inputs):
                run = run_once(watchdog, call, arguments)
                run["errors"] = stderr.take() + run.get("errors", "")
                runs.append(run)
                if run["end"] != "clean" or time.monotonic() > slice_ends:
                    break
        return encoded(runs)


def encoded(value: object) -> bytes:
    """As JSON. A lone surrogate, which is no UTF-8, becomes `?`."""
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def function_outline(module: ModuleType, name: str) -> Json:
    found = parameters(module, name, None)
    if not found:
        raise ValueError(
            f"{name} has no named parameters that a case could be passed to; if a decorator hides them, "
            "use functools.wraps, or give a lambda that calls it"
        )
    return {"scope": [], "name": name, "parameters": found}


def method_outlines(holder: object, holder_name: str) -> list[Json]:
    kind = holder if inspect.isclass(holder) else type(holder)
    if isinstance(holder, (str, os.PathLike, ModuleType)):
        raise TypeError("the solution must be a function, a class or an object; the command judges a file")
    if kind is getattr(builtins, kind.__name__, None):
        raise TypeError(f"the solution must be a function, a class or an object of yours, not {holder_name}")
    outlines = []
    for name in dir(kind):
        method = getattr(kind, name, None)
        is_special = name.startswith("__") and name != "__call__"
        if is_special or not callable(method) or inspect.isclass(method):
            continue
        code = getattr(inspect.unwrap(method), "__code__", None)
        outlines.append(
            {
                "scope": [holder_name],
                "name": name,
                "id": name,
                "uses": [] if code is None else list(mentions(code)),
                "parameters": parameters(holder, name, None),
                "is_private": name.startswith("_"),
            }
        )
    if not outlines:
        raise TypeError(f"the solution must be a function or have methods, and {holder_name} has none")
    return outlines


def mentions(code: CodeType) -> Iterator[str]:
    """The globals and the attributes that some code names, and the functions inside it."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from mentions(constant)


def run_once(watchdog: Watchdog, call: Callable[..., str], arguments: list[object]) -> Json:
    started = time.process_time()
    try:
        output = watchdog.call(call, arguments)
    except OverLimit as stop:
        return {"end": stop.end, "seconds": stop.seconds}
    except MemoryError:
        return {"end": {"out-of-memory": None}}
    except (Exception, SystemExit) as error:
        if error is watchdog.stop:
            # The user's own handler for Ctrl-C has raised it.
            raise
        return {"end": {"crashed": "raised an exception"}, "errors": error_text(without_our_frames(error))}
    return {"end": "clean", "output": output, "seconds": time.process_time() - started}


def without_our_frames(error: BaseException) -> BaseException:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals.get("__package__") == __package__:
        trace = trace.tb_next
    return error.with_traceback(trace)


def allow_long_integers(borrowed: ExitStack) -> None:
    """A right count may have more digits than Python prints by default."""
    if hasattr(sys, "set_int_max_str_digits"):
        borrowed.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
        sys.set_int_max_str_digits(0)


class Tail(io.BytesIO):
    """Takes any amount of output, and keeps its end."""

    KEPT_BYTES = 4_000

    def __init__(self) -> None:
        self.kept = b""
        self.text = io.TextIOWrapper(self, encoding="utf-8", errors="replace")
        """Stands in for a standard stream."""

    def write(self, data: Any) -> int:
        self.kept = (self.kept + data)[-self.KEPT_BYTES :]
        return len(data)

    def close(self) -> None:
        """Stays open for the next call."""

    def take(self) -> str:
        """What has been kept since the last time."""
        self.text.flush()
        text = self.kept.decode(errors="replace")
        self.kept = b""
        return text
