"""An example submission that takes the deviation of a sample."""

import sys
from statistics import mean, stdev

data: list[float] = [float(word) for line in sys.stdin for word in line.split()]
print(f"mean {mean(data)}\ndeviation {stdev(data)}" if data else "no numbers")
