def winner(s: str, T: int, N: int, X: int) -> str:
    """Returns "Tina", "Samuel" or "Tie"."""
    return "Tie"
