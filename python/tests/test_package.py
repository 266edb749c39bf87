"""The installed package: its module, its command and its manual."""

import copy
import doctest
import itertools
import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from fractions import Fraction
from importlib.metadata import files
from pathlib import Path

import pytest

import stripwise
from stripwise import banner, remove

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("stripwise")


def command(*arguments, **options):
    return subprocess.run(
        [COMMAND, *arguments], capture_output=True, encoding="utf-8", check=False, **options
    )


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
        lambda: banner.solve("00", 1, True),
        lambda: banner.solve("00", 1.5, 1),
        lambda: banner.solve("00", math.nan, 1),
        lambda: banner.solve("00", -1.0, 1),
        lambda: banner.solve("00", 10**5000, 1),
        lambda: banner.solve([1e17], 1, 1),
        lambda: remove.count("o??x", Decimal("2.00000000000000000001")),
        lambda: banner.table(2, 1_000_001),
        lambda: banner.cases(10**18),
    ],
)
def test_bad_input_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()


class Index:
    """A whole number that is no `int`, as NumPy's are."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@pytest.mark.parametrize("number", [float, Index, Decimal, Fraction])
def test_a_whole_number_may_be_of_any_type(number):
    two = number(2)
    assert banner.solve([two, two], two, two) == "Samuel"
    assert banner.explain("00100", two, two).outcome == "Samuel"
    assert banner.table(two, two, two) == banner.table(2, 2, 2)
    assert banner.cases(two, seed=two, max_x=two) == banner.cases(2, seed=2, max_x=2)
    assert remove.count("o??x", two, mod=number(7)) == remove.breakdown("o??x", two).count == 2


@pytest.mark.parametrize("x", [math.inf, "never", None, 2.5])
def test_a_bad_x_names_forever(x):
    with pytest.raises(ValueError, match="forever"):
        banner.solve("00", 1, x)


def test_runs_may_come_from_any_iterable_that_keeps_repeats():
    for runs in [(3, 4, 5), range(3, 6), (run for run in [3, 4, 5])]:
        assert banner.threshold(runs, 2) == banner.threshold("00010000100000", 2)

    class Frame:
        columns = (0, 1, 2)

        def __iter__(self):
            return iter(self.columns)

    for runs in [{3, 4}, {3: 4}, Frame(), 7, None, ["0", "1"]]:
        with pytest.raises(TypeError, match="must be"):
            banner.threshold(runs, 2)


def test_items_that_may_be_cells_are_refused():
    with pytest.raises(ValueError, match='"00100" for cells, or "11011" for runs'):
        banner.solve([0, 0, 1, 0, 0], 2, 2)
    for items in [(0, 0), [True, False], [1.0, 1.0], range(2), iter([0, 1] * 100)]:
        with pytest.raises(ValueError, match="all 0 or 1"):
            banner.nim_value(items, 1)
    assert [banner.solve(runs, 1, 9) for runs in ([0], [1], [1, 0, 2])] == ["Tie", "Tina", "Tina"]


@pytest.mark.parametrize("runs", [range(10**18), range(10**30), itertools.repeat(2)])
def test_too_many_runs_are_refused(runs):
    with pytest.raises(ValueError, match="more than 50000000 runs"):
        banner.solve(runs, 2, 2)


def test_results_order_by_their_numbers():
    for kind, texts in [
        (banner.Threshold, ["Tie", "Tina 9", "Samuel 10", "Tina 15"]),
        (remove.Outcome, ["Draw", "Ciel 9", "Toastman 9", "Ciel 15"]),
    ]:
        for lower, higher in itertools.combinations(texts, 2):
            for a, b in [(kind(lower), kind(higher)), (kind(lower), higher), (lower, kind(higher))]:
                assert a < b and a <= b and b > a and b >= a
                assert not (a > b or a >= b or b < a or b <= a)
    assert max(banner.threshold([9], 1), banner.threshold([15], 1)) == "Tina 15"


def copies(result):
    pickles = [pickle.dumps(result, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    return [copy.copy(result), copy.deepcopy(result), *map(pickle.loads, pickles)]


@pytest.mark.parametrize(
    "result",
    [
        remove.solve("ooxx"),
        remove.tally("o??x"),
        remove.breakdown("o??x", 2),
        remove.explain("oxoxox"),
        remove.cases(1)[0],
        remove.stress(lambda field, r: 0),
        banner.threshold([9], 2),
        banner.explain([9], 2, 4),
        banner.cases(1)[0],
        banner.table(2, 3)[3],
        banner.table(2, 3, 1)[3],
        banner.stress(lambda s, n, x: "Tie", fit="exact"),
    ],
    ids=lambda result: type(result).__name__,
)
def test_results_pickle_and_copy(result):
    for other in copies(result):
        assert (type(other), str(other), bool(other)) == (type(result), str(result), bool(result))
        assert getattr(other, "data", None) == getattr(result, "data", None)
        if isinstance(result, (str, tuple, dict)):
            assert other == result
        for method in ["svg", "_repr_html_"]:
            if hasattr(result, method):
                assert getattr(other, method)() == getattr(result, method)()


def test_a_pool_returns_a_tally():
    with ProcessPoolExecutor(1) as pool:
        tally = pool.submit(remove.tally, "o?x").result()
    assert [outcome.winner for outcome in tally] == ["Ciel", "Toastman"]


def test_a_picture_that_is_too_large_does_not_keep_an_explanation_from_pickling():
    explanation = pickle.loads(pickle.dumps(banner.explain([2000], 1, "forever")))
    assert explanation.outcome == "Samuel"
    with pytest.raises(ValueError, match="the picture would hold"):
        explanation.svg()


@pytest.mark.parametrize("options", [{}, {"x": 3}, {"x": "forever"}, {"fit": "exact"}])
def test_a_table_has_the_rows_of_the_command(options):
    flags = [f"-x{value}" if name == "x" else f"--{name}={value}" for name, value in options.items()]
    lines = command("banner", "table", "-n3", "--up-to=30", "--json", *flags).stdout.splitlines()
    assert [row._asdict() for row in banner.table(3, 30, **options)] == list(map(json.loads, lines))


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


def test_the_command_judges_with_its_own_interpreter(tmp_path):
    (tmp_path / "mine.py").write_text("from stripwise import remove\nf = lambda s, r: remove.count(s, r)\n")
    judged = command("remove", "stress", tmp_path / "mine.py", "--cases=20", env={**os.environ, "PATH": ""})
    assert judged.stdout.startswith("AC"), judged


def test_the_wheel_carries_its_types_and_notices():
    assert {"py.typed", "_native.pyi", "NOTICES"} <= {file.name for file in files("stripwise")}
