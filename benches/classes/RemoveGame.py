from math import comb


class RemoveGame:
    def countWinning(self, field: str, r: int) -> int:
        n: int = len(field)
        # The prefixes by their number of o: those that have not saved r, and all of them.
        short: list[int] = [1]
        every: list[int] = [1]
        for at, cell in enumerate(field):
            rows: list[list[int]] = []
            for row in (short, every):
                with_x, with_o = [*row, 0], [0, *row]
                rows.append({"x": with_x, "o": with_o}.get(cell) or list(map(int.__add__, with_x, with_o)))
            short, every = rows
            enough: int = max(r, (r + at + 1) // 2)
            short[enough:] = [0] * len(short[enough:])
        total: int = sum(every[n // 2 + 1 :]) - sum(short[n // 2 + 1 :])
        for lead in range(1, n // 2 if n % 2 == 0 and r <= n // 2 else 0):
            tail: int = max(lead, r - 1)
            middle: str = field[lead + 1 : -tail]
            wanted: int = n // 2 - lead - middle.count("o")
            if wanted >= 0 and "x" not in field[:lead] and "o" not in field[lead] + field[-tail:]:
                total += comb(middle.count("?"), wanted)
        return total
