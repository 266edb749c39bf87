"""The installed package: its module, its command and its manual."""

import doctest
import math
import pickle
import signal
import subprocess
import sys
import threading
import time
from importlib.metadata import files
from pathlib import Path

import pytest

import stripwise
from stripwise import banner, remove

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("stripwise")


def command(*arguments, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_shows_what_happens(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted and not result.failed


def test_published_counts():
    rows = [
        line.split("\t") for line in (ROOT / "tests/data/remove-examples.tsv").read_text().splitlines()[2:]
    ]
    assert [remove.count(pattern, int(r)) for pattern, r, _ in rows] == [int(row[2]) for row in rows]


def test_a_count_has_any_size():
    # With an odd length, Ciel wins exactly the fillings with a majority of o.
    pattern, majorities = "o" + "?" * 20_001 + "x", 2**20_000
    assert remove.count(pattern, 1) == majorities
    assert remove.count(pattern, 1, mod=998_244_353) == majorities % 998_244_353
    assert remove.tally("o" + "?" * 101 + "x")["Ciel 102"] == 1


def test_results_are_typed():
    outcome, threshold = remove.solve("oxxxxoooox"), banner.threshold([200], n=3)
    assert (str(outcome), outcome.winner, outcome.left) == ("Ciel 2", "Ciel", 2)
    assert (threshold, threshold.winner, threshold.moves) == ("Tina 61", "Tina", 61)
    assert (remove.solve("ox").left, banner.threshold("1", 1).winner) == (None, None)
    assert pickle.loads(pickle.dumps(outcome)).left == 2


def test_explanations_match_the_command_and_draw_themselves():
    for shown, arguments in [
        (remove.explain("oxoxox"), "remove explain oxoxox"),
        (remove.breakdown("o??x", 2), "remove explain o??x 2"),
        (remove.tally("o??x"), "remove tally o??x"),
        (banner.explain([9], 2, "forever"), "banner explain --runs 9 -n 2 -x forever"),
    ]:
        assert str(shown) == command(*arguments.split()).stdout
        assert shown._repr_svg_().startswith("<svg")


def test_cases_are_those_of_gen_with_their_answers():
    for name, cases in [("remove", remove.cases(30, seed=7)), ("banner", banner.cases(30, seed=7))]:
        rows = [" ".join(map(str, case)) for case in cases]
        generated = command(name, "gen", "--cases", "30", "--seed", "7").stdout.splitlines()
        assert [row.rpartition(" ")[0] for row in rows] == generated
        assert command(name, "check", "-", input="\n".join(rows)).stdout == "30 of 30 agree\n"


@pytest.mark.parametrize(
    "call",
    [
        lambda: remove.count("o?0x", 2),
        lambda: remove.count("o??x", -1),
        lambda: remove.count("o??x", 2, mod=0),
        lambda: remove.count("o" * 100_001 + "x", 2),
        lambda: remove.solve("o?x"),
        lambda: remove.cases(max_cells=1),
        lambda: banner.solve("012", 1, 1),
        lambda: banner.solve([4, -1], 1, 1),
        lambda: banner.solve([], 1, 1),
        lambda: banner.solve(b"00100", 2, 2),
        lambda: banner.solve("00", 0, 1),
        lambda: banner.solve("00", 1, 0),
        lambda: banner.solve("00", 1, 1, fit="some"),
        lambda: banner.solve("00", 1, 1, timeout=math.nan),
        lambda: banner.explain([2001], 1, 1),
    ],
)
def test_bad_input_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()


def test_a_limit_carries_what_was_proved():
    with pytest.raises(stripwise.LimitError, match="time limit") as raised:
        banner.threshold([900], 3, timeout=0.05)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.limit, error.winner) == ("time", "Tina") and 200 < error.at_least < error.at_most <= 300
    stripwise.set_limits(memory=1_000)
    try:
        with pytest.raises(stripwise.LimitError, match="memory limit"):
            remove.count("o" + "??o?x" * 2_000 + "x", 9)
    finally:
        stripwise.set_limits()


def test_long_work_lets_other_threads_run_and_stops_at_ctrl_c():
    def interrupt():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        banner.threshold([1500], 3)
    signal.signal(signal.SIGINT, previous)


def test_the_command_has_its_exit_codes_and_judges_a_file():
    assert command("remove", "count", "o?0x", "2").returncode == 2
    assert command("--version").stdout == f"stripwise {stripwise.__version__}\n"
    assert command("remove", "stress", str(ROOT / "examples/remove.py"), "--cases", "20").stdout.startswith(
        "AC"
    )


def test_the_wheel_carries_its_types_and_notices():
    assert {"py.typed", "_native.pyi", "NOTICES"} <= {file.name for file in files("stripwise")}
