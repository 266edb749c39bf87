"""The disappearing-banner game: reads `STRIP T N X`. docs/tutorial-banner.md explains it."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import xor

Runs = tuple[int, ...]


def solve(strip: str, n: int, x: int) -> str:
    # For each length: what a move can leave, the nim-value, and the shortest run that plays alike.
    splits: list[frozenset[Runs]] = []
    nim: list[int] = []
    twin: list[int] = []
    for length in range(len(strip) + 1):
        pairs = ((twin[left], twin[length - n - left]) for left in range(length - n + 1))
        splits.append(frozenset((min(pair), max(pair)) for pair in pairs))
        twin.append(splits.index(splits[length]))
        reached = {nim[a] ^ nim[b] for a, b in splits[length]}
        nim.append(min(set(range(len(reached) + 1)) - reached))

    def nim_sum(runs: Runs) -> int:
        return reduce(xor, (nim[run] for run in runs), 0)

    def room(runs: Runs) -> int:
        return sum(run // n for run in runs)

    def floor(runs: Runs) -> int:
        """The loser, to move, can make the game last this long."""
        return room(runs) - sum((run // n + 2) // 4 for run in runs)

    def moves(runs: Runs) -> Iterator[Runs]:
        """Every move of the loser's, or those of the winner's that keep the win."""
        total = nim_sum(runs)
        for run in set(runs):
            at = runs.index(run)
            for a, b in splits[run]:
                if total in (0, nim[run] ^ nim[a] ^ nim[b]):
                    yield tuple(sorted(filter(None, (*runs[:at], a, b, *runs[at + 1 :]))))

    @cache
    def ends_within(runs: Runs, turns: int) -> bool:
        if nim_sum(runs):
            return any(ends_within(after, turns - 1) for after in sorted(moves(runs), key=room))
        # The loser is to move, so the number of moves left is even.
        if room(runs) // 2 <= turns // 2:
            return True
        if floor(runs) > turns // 2 * 2:
            return False
        return all(ends_within(after, turns - 1) for after in sorted(moves(runs), key=floor, reverse=True))

    start = tuple(sorted(twin[len(run)] for run in strip.split("1") if len(run) >= n))
    if not start or not ends_within(start, x):
        return "Tie"
    return "Tina" if nim_sum(start) else "Samuel"


if __name__ == "__main__":
    cells, _, width, lifetime = input().split()
    print(solve(cells, int(width), int(lifetime)))
