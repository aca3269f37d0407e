"""The switch and the counters of a Python program that holds mutants."""

import atexit
import os
from typing import TypeVar

Value = TypeVar("Value")

mutant = int(os.environ.get("PLAYMARK_MUTANT", "0"))
fuel = int(os.environ.get("PLAYMARK_FUEL", "0"))
used = 0
counts: "dict[int, int]" = {}


def turn() -> bool:
    global used
    used += 1
    if used > fuel:
        os.abort()
    return True


def at(site: int) -> None:
    turn()
    if not mutant:
        counts[site] = counts.get(site, 0) + 1


def test(site: int, mirrored: object, outcome: Value) -> Value:
    at(site + (2 if mirrored else 0) + (1 if outcome else 0))
    return outcome


@atexit.register
def report() -> None:
    if not mutant:
        pairs = "".join(f" {site} {count}" for site, count in sorted(counts.items()))
        os.write(2, f"\nplaymark-sites: 0 {used}{pairs}".encode())
