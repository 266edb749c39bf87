"""Stops a solution's call at its time limit or at Ctrl-C, by raising an exception inside it."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import NamedTuple, Optional

Handler = Callable[[int, Optional[FrameType]], object]

# The seconds between two looks at a running call.
TICK = 0.02
# A call that has had the processor for less than this share of its time is only waiting.
IDLE_SHARE = 0.05


class OverLimit(BaseException):
    """Ends a call. It is no `Exception`, so that the solution is unlikely to catch it."""

    def __init__(self, end: str, seconds: float) -> None:
        self.end = end
        """The name of an `End` in src/judge/runner.rs."""
        self.seconds = seconds


class Clocks(NamedTuple):
    wall: float
    processor: float


class Watchdog:
    """Makes calls within a time limit. It can stop them only while `watching`."""

    def __init__(self, time_limit: float) -> None:
        self.time_limit = time_limit
        self.started: Clocks | None = None
        """When the running call started, if there is one."""
        self.stop: BaseException | None = None
        """What has been raised to end it. It is kept, because a bare `except:` may swallow it."""

    def call(self, function: Callable[..., str], arguments: list[object]) -> str:
        """Raises what ended the call, whatever the function has made of that."""
        try:
            self.started = Clocks(time.monotonic(), time.process_time())
            return function(*arguments)
        finally:
            self.started = None
            if self.stop is not None:
                raise self.stop

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Borrows the signals that it needs. Python runs their handlers only in the main thread."""
        with ExitStack() as borrowed:
            if threading.current_thread() is threading.main_thread():
                on_interrupt = signal.getsignal(signal.SIGINT)
                if callable(on_interrupt):
                    borrowed.enter_context(handling(signal.SIGINT, self.remembering(on_interrupt)))
                ticks = timer_ticks if hasattr(signal, "setitimer") else thread_ticks
                borrowed.enter_context(ticks(self.on_tick))
            yield

    def remembering(self, handler: Handler) -> Handler:
        def handle(number: int, frame: FrameType | None) -> None:
            try:
                handler(number, frame)
            except BaseException as interrupt:
                self.stop = interrupt
                raise

        return handle

    def on_tick(self, _number: int, frame: FrameType | None) -> None:
        # An exception in `call` itself could keep it from clearing `started`.
        is_in_call_itself = frame is not None and frame.f_code is Watchdog.call.__code__
        if self.started is None or is_in_call_itself:
            return
        wall = time.monotonic() - self.started.wall
        processor = time.process_time() - self.started.processor
        if self.stop is None:
            if processor > self.time_limit:
                self.stop = OverLimit("out-of-time", processor)
            elif wall > self.time_limit and processor < IDLE_SHARE * wall:
                self.stop = OverLimit("idle", wall)
        if self.stop is not None:
            raise self.stop


@contextmanager
def handling(number: int, handler: Handler) -> Iterator[None]:
    previous = signal.getsignal(number)
    try:
        signal.signal(number, handler)
        yield
    finally:
        # A handler that was installed from outside Python shows as None, and cannot be put back.
        signal.signal(number, signal.SIG_DFL if previous is None else previous)


@contextmanager
def timer_ticks(handler: Handler) -> Iterator[None]:
    """Calls the handler at each tick. An alarm that is already set is held back meanwhile."""
    started = time.monotonic()
    delay, interval = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        with handling(signal.SIGALRM, handler):
            try:
                signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        if delay > 0:
            left = delay - (time.monotonic() - started)
            signal.setitimer(signal.ITIMER_REAL, max(left, 1e-6), interval)


@contextmanager
def thread_ticks(handler: Handler) -> Iterator[None]:
    """The same for Windows, which has no timer signal, and which never sends SIGTERM itself."""
    done = threading.Event()

    def tick() -> None:
        while not done.wait(TICK):
            signal.raise_signal(signal.SIGTERM)

    ticker = threading.Thread(target=tick, daemon=True)
    with handling(signal.SIGTERM, handler):
        ticker.start()
        try:
            yield
        finally:
            done.set()
            ticker.join()
