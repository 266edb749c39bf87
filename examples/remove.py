"""RemoveGame: reads `PATTERN R`. docs/tutorial-remove.md explains it."""

from collections import Counter
from math import comb


def majority_wins(pattern: str, r: int) -> int:
    """The fillings with more o than x, in which some prefix saves r letters o."""
    # The prefixes so far, by their number of o and by whether they have saved enough.
    ways = Counter({(0, False): 1})
    for length, cell in enumerate(pattern, 1):
        longer: Counter[tuple[int, bool]] = Counter()
        for (before, enough), count in ways.items():
            for letter in "ox" if cell == "?" else cell:
                os = before + (letter == "o")
                xs = length - os
                saved = os - max(0, xs - 1)
                longer[os, enough or saved >= r] += count
        ways = longer
    return sum(count for (os, enough), count in ways.items() if enough and 2 * os > len(pattern))


def level_wins(pattern: str, r: int) -> int:
    """The fillings with as many o as x that Ciel wins, by their number of opening o."""
    half, total = len(pattern) // 2, 0
    if len(pattern) % 2 or r > half:
        return 0
    for lead in range(1, half):
        tail = max(lead, r - 1)
        middle = pattern[lead + 1 : -tail]
        wanted = half - lead - middle.count("o")
        ends_fit = "x" not in pattern[:lead] and "o" not in pattern[lead] + pattern[-tail:]
        if ends_fit and wanted >= 0:
            total += comb(middle.count("?"), wanted)
    return total


if __name__ == "__main__":
    text, least = input().split()
    print(majority_wins(text, int(least)) + level_wins(text, int(least)))
