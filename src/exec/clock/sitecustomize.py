"""Chance and the clock for Python, which imports this file as it starts.

PLAYMARK_SEED is "SEED START". The preloaded library pins the calendar, unless START is 0.
Nothing is imported here that a student's own file could stand in for.
"""

import _random
import os
import sys
import time

# Setting this clock, which no kernel has, tells the preloaded library how long a sleep was.
SLEPT_CLOCK = 4242
NANOSECONDS = 10**9


class Pinned:
    """All that comes from the seed."""

    def __init__(self) -> None:
        self.system = _random.Random()
        self.first_seeds = [0]
        # It stays 0 unless the calendar is pinned.
        self.start = 0

    def take_seed(self, seed: int) -> None:
        self.system.seed(seed + (1 << 64))
        # The module's generator takes the first. The program's first `random.seed()` or `random.Random()`
        # takes the second, so that it draws what the reference draws without them.
        self.first_seeds[:] = [seed, seed]


PINNED = Pinned()


def seed_chance(seed: int) -> None:
    """Makes `random` start as after `random.seed(seed)`, and takes the system's own chance from the seed."""
    PINNED.take_seed(seed)
    system, first_seeds = PINNED.system, PINNED.first_seeds

    class Random(_random.Random):
        def seed(self, n: object = None) -> None:
            if n is None:
                n = first_seeds.pop() if first_seeds else system.getrandbits(64)
            super().seed(n)

    def urandom(size: int) -> bytes:
        return bytes(system.getrandbits(8) for _ in range(size))

    def part_from_parent() -> None:
        first_seeds.clear()
        system.seed(system.getrandbits(64))

    vars(_random)["Random"] = Random
    vars(os)["urandom"] = urandom
    # An installed package may have imported these already, with real chance.
    for name in ("random", "secrets"):
        sys.modules.pop(name, None)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_parent=lambda: system.getrandbits(64), after_in_child=part_from_parent)


def follow_the_calendar(start: int) -> None:
    """Makes the stopwatches read the pinned calendar, and makes a sleep move it on."""
    read, real_sleep, pinned = time.time, time.sleep, PINNED
    # A Python that the library did not reach keeps all of its clocks.
    if abs(read() - start) > 60:
        return
    pinned.start = start

    class Function:
        """Like the function that it replaces, this does not become a method when a class holds it."""

        def __init__(self, call: object) -> None:
            self.call = call

        def __call__(self, *arguments: float) -> object:
            return self.call(*arguments)  # type: ignore[operator]

    def sleep(seconds: float) -> None:
        real_sleep(seconds)
        time.clock_settime(SLEPT_CLOCK, seconds)

    for name in ("monotonic", "perf_counter", "process_time", "thread_time"):
        vars(time)[name] = Function(lambda: read() - pinned.start)
        vars(time)[name + "_ns"] = Function(lambda: int((read() - pinned.start) * NANOSECONDS))
    vars(time)["sleep"] = Function(sleep)


def change_seed(setting: str) -> None:
    """Gives a case its own PLAYMARK_SEED, in an interpreter that started with seed 0. `fork.c` calls this."""
    os.environ["PLAYMARK_SEED"] = setting
    seed, start = map(int, setting.split())
    PINNED.take_seed(seed)
    if PINNED.start:
        time.clock_settime(SLEPT_CLOCK, start - PINNED.start)
        PINNED.start = start


def main() -> None:
    seed, start = map(int, os.environ["PLAYMARK_SEED"].split())
    seed_chance(seed)
    if start:
        follow_the_calendar(start)
    sys.path.remove(os.path.dirname(__file__))


main()
