"""Runs a solution in Pyodide, a step at a time, for python.js.

There is one interpreter for every run, so each new copy of a solution starts with `reset`.
"""

from __future__ import annotations

import atexit
import builtins
import json
import linecache
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import FrameType, ModuleType
from typing import NoReturn, TextIO

from stripwise_load import Source, caller, error_text, python_2_problem
from stripwise_outline import outline

# `Outcome` in web/types.d.ts.
Outcome = dict[str, object]

PATH = "solution.py"
# Where a program written for HackerRank puts its answer.
OUTPUT_PATH = "/tmp/output"
BUILTINS = dict(vars(builtins))
RECURSION_LIMIT = sys.getrecursionlimit()

# The copy of the solution that is being called.
module = ModuleType("solution")


class Unrunnable(Exception):
    """The source cannot be run at all, for the reason given."""


def take_step(name: str, *values: object) -> str:
    """Returns the outcome as JSON."""
    try:
        outcome = STEPS[name](*values)
    except Unrunnable as reason:
        outcome = {"unrunnable": str(reason)}
    except KeyboardInterrupt:
        # This is how signals.js stops a run, and then it knows better why the run has ended.
        outcome = {"end": {"crashed": "was interrupted"}}
    flush(sys.stdout)
    flush(sys.stderr)
    return json.dumps(outcome)


def outline_step(text: str) -> Outcome:
    reset()
    return {"end": "clean", "result": json.dumps(outline(compiled(text)))}


def load_step(text: str) -> Outcome:
    global module
    reset()
    module, errors = compiled(text).load()
    for error in errors:
        if not isinstance(error, SystemExit):
            print_error(error_text(error))
    return {"end": "clean"}


def call_step(path: str, *values: object) -> Outcome:
    try:
        return {"end": "clean", "result": caller(module, path)(*values)}
    except (Exception, SystemExit) as error:
        return failure(error, "raised an exception")


def program_step(text: str) -> Outcome:
    reset()
    source = compiled(text)
    names = vars(source.new_module("__main__"))
    open(OUTPUT_PATH, "wb").close()
    outcome: Outcome = {"end": "clean"}
    try:
        exec(source.code, names)
    except SystemExit as ending:
        outcome = exit_outcome(ending)
    except Exception as error:
        outcome = failure(error, "exited with code 1")

    # As at the interpreter's exit, all that the program has written or left open is written out.
    atexit._run_exitfuncs()
    flush(sys.stdout)
    names.clear()
    if os.path.getsize(OUTPUT_PATH):
        with open(OUTPUT_PATH, encoding="utf-8", errors="replace") as answer:
            outcome["result"] = answer.read()
    return outcome


STEPS: dict[str, Callable[..., Outcome]] = {
    "outline": outline_step,
    "load": load_step,
    "call": call_step,
    "program": program_step,
}


@lru_cache(maxsize=1)
def compiled(text: str) -> Source:
    # A trace quotes its lines from here.
    linecache.cache[PATH] = (len(text), None, text.splitlines(keepends=True), PATH)
    try:
        return Source(text, PATH)
    except (SyntaxError, ValueError) as error:
        raise Unrunnable(python_2_problem(error) or f"does not compile:\n{error_text(error)}") from None


def exit_outcome(ending: SystemExit) -> Outcome:
    code = ending.code or 0
    if not isinstance(code, int):
        print_error(f"{code}\n")
        code = 1
    return {"end": "clean" if code == 0 else {"crashed": f"exited with code {code}"}}


def failure(error: BaseException, how: str) -> Outcome:
    if isinstance(error, MemoryError):
        return {"end": {"out-of-memory": None}}
    problem = python_2_problem(error)
    if problem:
        raise Unrunnable(problem)
    hide_signal_handler(error)
    print_error(error_text(error))
    return {"end": {"crashed": how}}


def on_full_stack(_signal: int, _frame: FrameType | None) -> NoReturn:
    raise RecursionError("the browser's stack is full")


def hide_signal_handler(error: BaseException) -> None:
    """Ends a trace at the solution's own last line."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        if trace.tb_next.tb_frame.f_code is on_full_stack.__code__:
            trace.tb_next = None
        trace = trace.tb_next


def print_error(text: str) -> None:
    flush(sys.stderr)
    os.write(2, text.encode(errors="replace"))


def flush(stream: TextIO) -> None:
    # The solution may have closed or replaced it.
    with suppress(ValueError, OSError, AttributeError):
        stream.flush()


def reset() -> None:
    """Undoes what solutions commonly do to the interpreter, and opens the standard streams anew."""
    vars(builtins).update(BUILTINS)
    sys.setrecursionlimit(RECURSION_LIMIT)
    atexit._clear()
    # These may own the descriptors, so they are closed before the descriptors are opened again.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        with suppress(ValueError, OSError, AttributeError):
            stream.close()
    sys.stdin = sys.__stdin__ = standard_stream(0, "/dev/stdin", os.O_RDONLY)  # type: ignore[misc, assignment]
    sys.stdout = sys.__stdout__ = standard_stream(1, "/dev/stdout", os.O_WRONLY)  # type: ignore[misc, assignment]
    sys.stderr = sys.__stderr__ = standard_stream(2, "/dev/stderr", os.O_WRONLY)  # type: ignore[misc, assignment]


def standard_stream(number: int, device: str, flags: int) -> TextIO:
    opened = os.open(device, flags)
    if opened != number:
        os.dup2(opened, number)
        os.close(opened)
    if flags == os.O_RDONLY:
        return open(number, encoding="utf-8", closefd=False)
    return open(number, "w", encoding="utf-8", closefd=False)


def run_threads_at_once() -> None:
    """Pyodide has no threads, and solutions start one only to get a larger stack."""
    threading.stack_size = lambda size=0, /: 0
    threading.Thread.start = lambda self: self.run()  # type: ignore[method-assign]
    threading.Thread.join = lambda self, timeout=None: None  # type: ignore[method-assign]


run_threads_at_once()
signal.signal(signal.SIGUSR1, on_full_stack)
os.environ["OUTPUT_PATH"] = OUTPUT_PATH
sys.argv = [PATH]
