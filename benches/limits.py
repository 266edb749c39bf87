"""Times each command and each function at its stated limit: python3 benches/limits.py [SEED] [WORD]

It uses the installed package and the default limits, on input that is drawn from the seed. With WORD, it
runs only the jobs that have it in their names. A command and a function must give the same answer.
"""

from __future__ import annotations

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import NamedTuple

from stripwise import LimitError, banner, remove

# The commands' default. A function has no limit of its own.
TIMEOUT = 60


class Job(NamedTuple):
    name: str
    command: str
    call: Callable[[], object]
    stdin: str = ""
    prints_the_result: bool = True
    """Whether the command prints what `print` would for the function's result."""


class Timing(NamedTuple):
    seconds: float
    result: object | None
    """None if a limit has ended the work."""

    def __str__(self) -> str:
        return f"{self.seconds:.2g} s" + (", Unknown" if self.result is None else "")


def remove_jobs(rng: random.Random) -> list[Job]:
    def pattern(cells: int, letters: str = "ox????????") -> str:
        return "o" + "".join(rng.choices(letters, k=cells - 2)) + "x"

    def count(name: str, text: str, r: int, mod: int | None = None) -> Job:
        command = f"remove count --mod {mod}" if mod else "remove count"
        return Job(name, command, lambda: remove.count(text, r, mod=mod, timeout=TIMEOUT), f"{text} {r}")

    def tally(name: str, text: str) -> Job:
        return Job(name, f"remove tally {text}", lambda: remove.tally(text, timeout=TIMEOUT))

    def breakdown(name: str, text: str) -> Job:
        return Job(name, f"remove explain {text} 50", lambda: remove.breakdown(text, 50, timeout=TIMEOUT))

    long_field = pattern(10**7, "ox")
    field = pattern(2_000, "ox")
    return [
        count("count, 100,000 cells", pattern(100_000), 300),
        count("count, 100,000 cells, 98% holes", pattern(100_000, "ox" + "?" * 98), 300),
        count("count, 100,000 cells, 98% holes, R = 45,000", pattern(100_000, "ox" + "?" * 98), 45_000),
        count("count modulo 1000000007, 10 million cells", pattern(10**7), 3_000, 1_000_000_007),
        Job("solve a field, 10 million cells", "remove solve", lambda: remove.solve(long_field), long_field),
        tally("tally, 5,000 cells", pattern(5_000)),
        tally("tally, 5,000 cells, 99% holes and no x", pattern(5_000, "o" + "?" * 99)),
        breakdown("explain a pattern, 5,000 cells", pattern(5_000)),
        breakdown("explain a pattern, 100,000 cells", pattern(100_000)),
        Job("explain a field, 2,000 cells", f"remove explain {field}", lambda: remove.explain(field)),
        Job(
            "gen, 10 patterns of up to 100,000 cells",
            "remove gen --seed 1 --cases 10 --max-cells 100000 --dir DIR",
            lambda: remove.cases(10, seed=1, max_cells=100_000),
            prints_the_result=False,
        ),
    ]


def banner_jobs(rng: random.Random) -> list[Job]:
    def strip(cells: int, letters: str) -> str:
        return "".join(rng.choices(letters, k=cells))

    def solve(name: str, text: str, x: banner.Turns) -> Job:
        stdin = f"{text} {len(text)} 3 {x}"
        return Job(name, "banner solve", lambda: banner.solve(text, 3, x, timeout=TIMEOUT), stdin)

    def threshold(name: str, text: str) -> Job:
        stdin = f"{text} {len(text)} 3"
        return Job(name, "banner threshold", lambda: banner.threshold(text, 3, timeout=TIMEOUT), stdin)

    def explain(name: str, text: str, x: banner.Turns) -> Job:
        command = f"banner explain {text} -n 3 -x {x}"
        return Job(name, command, lambda: banner.explain(text, 3, x, timeout=TIMEOUT))

    long_strip = strip(50_000_000, "0000000001")
    return [
        solve("solve at X = 20, 50 million cells", long_strip, 20),
        solve("solve for lasting banners, 50 million cells", long_strip, "forever"),
        solve("solve for lasting banners, a run of a million cells", "0" * 10**6, "forever"),
        threshold("threshold, 50 million cells", long_strip),
        explain("explain at X = 20, 2,000 cells", strip(2_000, "0000000001"), 20),
        explain("explain for lasting banners, a run of 2,000 cells", "0" * 2_000, "forever"),
        # The functions keep their nim-values, and an earlier job has worked out those for N = 3.
        Job(
            "table at N = 4 and X = 20, up to a million cells",
            "banner table -n 4 -x 20 --up-to 1000000",
            lambda: banner.table(4, 10**6, 20),
            prints_the_result=False,
        ),
        Job(
            "gen, 100 strips of up to 100,000 cells",
            "banner gen --seed 1 --cases 100 --max-cells 100000 --dir DIR",
            lambda: banner.cases(100, seed=1, max_cells=100_000),
            prints_the_result=False,
        ),
    ]


def time_command(job: Job) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        words = [folder if word == "DIR" else word for word in job.command.split(" ")]
        started = time.perf_counter()
        command = [sys.executable, "-m", "stripwise", *words]
        ran = subprocess.run(command, input=job.stdin, capture_output=True, encoding="utf-8", check=False)
        seconds = time.perf_counter() - started
    assert ran.returncode in (0, 3), ran.stderr
    return Timing(seconds, ran.stdout if ran.returncode == 0 else None)


def time_call(job: Job) -> Timing:
    started = time.perf_counter()
    try:
        result = job.call()
    except LimitError:
        result = None
    seconds = time.perf_counter() - started
    return Timing(seconds, None if getattr(result, "stopped", None) else result)


def main() -> None:
    rng = random.Random(sys.argv[1] if len(sys.argv) > 1 else None)
    word = sys.argv[2] if len(sys.argv) > 2 else ""
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    for job in remove_jobs(rng) + banner_jobs(rng):
        if word not in job.name:
            continue
        command = time_command(job)
        call = time_call(job)
        if job.prints_the_result and command.result is not None and call.result is not None:
            assert str(command.result).strip() == str(call.result).strip(), job.name
        print(f"| {job.name} | {command} | {call} |", flush=True)


if __name__ == "__main__":
    main()
