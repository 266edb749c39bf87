"""What a call of the installed Python module costs: python3 benches/calls.py"""

import timeit
from collections.abc import Callable

from stripwise import banner, remove

PATTERN = "o" + "?" * 38 + "x"
CALLS: list[tuple[str, Callable[[], object], object]] = [
    ("count, 4 cells", lambda: remove.count("o??x", 2), 2),
    ("count, 40 cells", lambda: remove.count(PATTERN, 6), 110104148232),
    ("solve a field", lambda: remove.solve("oxxxxoooox"), "Ciel 2"),
    ("solve a strip", lambda: banner.solve("00100", 2, 2), "Samuel"),
    ("threshold of 200 cells at N = 3, again", lambda: banner.threshold([200], 3), "Tina 61"),
]


def main() -> None:
    for name, call, answer in CALLS:
        assert call() == answer
        seconds = min(timeit.repeat(call, number=20_000, repeat=9)) / 20_000
        print(f"{name}: {seconds * 1e9:.0f} ns")


if __name__ == "__main__":
    main()
