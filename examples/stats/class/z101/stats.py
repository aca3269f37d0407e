"""An example submission that is right, and rounds to eight places."""

import sys

values: list[float] = list(map(float, sys.stdin.read().split()))
if not values:
    print("no numbers")
    sys.exit()
mean: float = sum(values) / len(values)
print(f"mean {mean:.8f}")
print(f"deviation {(sum((value - mean) ** 2 for value in values) / len(values)) ** 0.5:.8f}")
