class RemoveGame:
    def countWinning(self, field: str, R: int) -> int:
        return 0
