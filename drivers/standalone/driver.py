"""Runs a TopCoder class on one case: python3 driver.py [RemoveGame.py]"""

import runpy
import sys


def main() -> None:
    path: str = sys.argv[1] if len(sys.argv) > 1 else "RemoveGame.py"
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    field, r = sys.stdin.read().split()
    solution: type = runpy.run_path(path)["RemoveGame"]
    print(solution().countWinning(field, int(r)))


if __name__ == "__main__":
    main()
