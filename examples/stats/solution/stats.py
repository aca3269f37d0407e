"""Reads numbers, and prints their mean and their population standard deviation."""

import statistics
import sys

numbers: list[float] = [float(word) for word in sys.stdin.read().split()]
if numbers:
    print("mean", statistics.fmean(numbers))
    print("deviation", statistics.pstdev(numbers))
else:
    print("no numbers")
