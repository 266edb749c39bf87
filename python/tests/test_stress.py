"""The judge on a callable."""

import functools
import io
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from test_package import command

import stripwise
from stripwise import banner, remove


def count(field, r):
    return remove.count(field, r)


class Solution:
    def __init__(self):
        self.calls = 0

    def winner(self, s: str, T: int, N: int, X: int) -> str:
        self.calls += 1
        return self.play(s, N, X)

    def play(self, s, n, x):
        return banner.solve(s, n, x)


class Counter:
    def __call__(self, field, r):
        return count(field, r)


def process_state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    return handlers, threading.enumerate(), sys.stdout, sys.stderr


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    before = process_state()[:2]
    yield
    assert process_state()[:2] == before
    assert sys.platform == "win32" or signal.alarm(0) == 0
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize(
    ("game", "solution", "called"),
    [
        (remove, count, "count(field, R)"),
        (remove, lambda r, field: count(field, r), "<lambda>(R, field)"),
        (remove, functools.cache(count), "count(field, R)"),
        (remove, functools.partial(remove.count, mod=None), "partial(field, R)"),
        (remove, Counter(), "Counter(field, R)"),
        (remove, Counter, "Counter.__call__(field, R)"),
        (banner, banner.solve, "solve(s, N, X)"),
        (banner, Solution, "Solution.winner(s, T, N, X)"),
        (banner, Solution(), "Solution.winner(s, T, N, X)"),
        (banner, Solution().play, "play(s, N, X)"),
    ],
)
def test_any_callable_can_pass(game, solution, called):
    report = game.stress(solution, 50)
    assert report, report
    assert (report.verdict, report.input, report.data["cases"]) == ("AC", None, 50)
    assert str(report).count("called") == 1 and called in str(report)


def test_a_class_gets_a_new_object_for_each_case():
    class Once(Solution):
        def play(self, s, n, x):
            return banner.solve(s, n, x) if self.calls == 1 else "Tie"

    assert banner.stress(Once, 50)
    assert not banner.stress(Once(), 50)


def test_the_options_reach_the_judge():
    exact = functools.partial(banner.solve, fit="exact")
    assert banner.stress(exact, 50, fit="exact") and not banner.stress(exact, 50)
    modular = functools.partial(remove.count, mod=7)
    assert remove.stress(modular, 50, mod=7) and not remove.stress(modular, 50)

    seen = set()

    def record(s, t, n, x):
        seen.add((s, t, n, x))
        return banner.solve(s, n, x)

    options = {"seed": 5, "max_cells": 30, "max_x": 3}
    assert banner.stress(record, 40, **options)
    assert {case[:4] for case in banner.cases(40, **options)} <= seen


def test_a_count_may_have_any_number_of_digits():
    report = remove.stress(lambda field, r: 10**5000 if len(field) < 6 else count(field, r), 50)
    assert report.verdict == "WA"


def test_the_report_is_the_one_that_the_command_prints(tmp_path):
    source = "def count(field, r):\n    return 2 ** field.count('?') - 1\n"
    (tmp_path / "mine.py").write_text(source)
    names = {}
    exec(source, names)  # noqa: S102
    report = remove.stress(names["count"], seed=3)
    assert f"{report}\n" == command("remove", "stress", tmp_path / "mine.py", "--seed=3").stdout
    field, r = report.input.split()
    assert report.expected == str(count(field, int(r)))
    assert report.actual == str(names["count"](field, int(r))) != report.expected


def test_an_assertion_shows_the_whole_report():
    report = banner.stress(lambda s, n, x: banner.solve(s, n, x + 1))
    assert report.likely
    with pytest.raises(AssertionError) as failure:
        assert report, report
    assert all(line in str(failure.value) for line in report.splitlines())


@pytest.mark.parametrize("game", [banner, remove])
def test_a_notebook_shows_the_position_and_escapes_the_solution_s_text(game):
    def fail(s, n, x=None):
        raise ValueError("<script>\udc80")

    page = game.stress(fail)._repr_html_()
    assert "<svg" in page and "&lt;script&gt;?" in page and "<script>" not in page


def test_an_exception_comes_with_its_own_line():
    def divide(field, r):
        print("about to divide", file=sys.stderr)
        return count(field, r) // (r != 3)

    report = remove.stress(divide)
    assert (report.verdict, report.input) == ("RE", "ox 3")
    assert f"line {divide.__code__.co_firstlineno + 2}, in divide" in report
    assert "about to divide" in report and "ZeroDivisionError" in report
    assert report.count('File "') == 1


def recurse(field, r):
    return recurse(field, r) + 1


@pytest.mark.parametrize(
    ("solution", "verdict", "words"),
    [
        (recurse, "RE", "RecursionError"),
        (lambda field, r: sys.exit(3), "RE", "SystemExit: 3"),
        (lambda field, r: bytearray(1 << 60), "MLE", "ran out of memory"),
        (lambda field, r: "1" * 2**21 if r == 2 else count(field, r), "WA", "more than 1 MiB"),
    ],
)
def test_other_ways_to_fail(solution, verdict, words):
    report = remove.stress(solution, 100)
    assert report.verdict == verdict and words in report


def spin(field, r):
    while True:
        print("x" * 1000)


def sleep(field, r):
    time.sleep(1000)


def swallow(field, r):
    try:
        spin(field, r)
    except BaseException:  # noqa: BLE001
        return count(field, r)


@pytest.mark.parametrize(
    ("solution", "words"), [(spin, "stopped after"), (swallow, "stopped after"), (sleep, "after waiting")]
)
def test_an_endless_call_is_stopped(solution, words):
    if solution is sleep and sys.platform == "win32":
        pytest.skip("Windows wakes a sleeping call only at Ctrl-C")
    report = remove.stress(solution, 1, max_cells=2, time_limit=0.05)
    assert report.verdict == "TLE" and words in report


def test_an_endless_call_is_stopped_without_a_timer_signal(monkeypatch):
    monkeypatch.delattr(signal, "setitimer", raising=False)
    assert remove.stress(spin, 1, max_cells=2, time_limit=0.05).verdict == "TLE"


def test_in_another_thread_a_slow_call_is_judged_once_it_returns():
    def slow(field, r):
        ends = time.process_time() + 0.02
        while time.process_time() < ends:
            pass
        return count(field, r)

    before = process_state()
    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(lambda _: remove.stress(slow, 1, max_cells=2, time_limit=0.01), range(2)))
    assert all(report.verdict == "TLE" and "took" in report for report in reports)
    assert process_state() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarms")
def test_an_alarm_that_was_set_is_kept():
    signal.alarm(1000)
    assert remove.stress(count, 10)
    assert signal.alarm(0) > 0


@pytest.mark.parametrize("reaction", ["none", "return", "raise", "loop"])
def test_ctrl_c_is_never_the_solution_s_fault(reaction):
    def interrupted(field, r):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as interrupt:
            if reaction == "none":
                raise
            if reaction == "raise":
                raise ValueError from interrupt
        return spin(field, r) if reaction == "loop" else 0

    before = process_state()
    with pytest.raises(KeyboardInterrupt):
        remove.stress(interrupted, time_limit=None)
    assert process_state() == before


def test_what_a_solution_prints_is_hidden(capsys):
    def chatty(field, r):
        print("debug" * 10_000)
        print("debug", file=sys.stderr)
        sys.stdout.buffer.write(b"debug")
        sys.stdout.close()
        return count(field, r)

    assert remove.stress(chatty, 50)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        (lambda s, n, x: print("Tina"), "returned nothing for 000100"),
        (lambda s, n, x: True, 'returned "True" for 000100'),
        (lambda s: "Tina", r"takes \(s, T, N, X\)"),
        (lambda *arguments: "Tina", "functools.wraps"),
    ],
)
def test_no_answers_are_no_verdict(solution, words):
    with pytest.raises(ValueError, match=words):
        banner.stress(solution)


@pytest.mark.parametrize("solution", [None, 3, [1], "mine.py", Path("mine.py"), io])
def test_what_is_no_solution_is_not_called(solution):
    with pytest.raises(TypeError, match="must be a function"):
        remove.stress(solution)


@pytest.mark.parametrize("options", [{"count": 0}, {"time_limit": 0}, {"time_limit": -1}, {"seed": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        remove.stress(count, **options)


def test_a_timeout_is_no_verdict():
    with pytest.raises(stripwise.LimitError):
        remove.stress(count, timeout=0)
