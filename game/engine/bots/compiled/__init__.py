"""A round and Standard’s heuristics as numba code. Importing its modules loads numba."""
