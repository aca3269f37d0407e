"""An example submission that forgets the empty input."""

import math
import sys

count: int = 0
total: float = 0
squares: float = 0
for word in sys.stdin.read().split():
    count += 1
    total += float(word)
    squares += float(word) ** 2
print("mean", total / count)
print("deviation", math.sqrt(squares / count - (total / count) ** 2))
