"""Loading a match, who may open it, moves, presence and live updates. It knows no feature."""
