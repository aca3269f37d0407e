"""Runs a suite's Python tests on a submission, and tells the harness of each one as it goes.

The submission's folder is not on the import path, so that none of its files can stand in for the framework.
"""

import gc
import sys

from playmark_events import Events, Plan
from playmark_imports import StudentImports
from playmark_problems import Problems


def main() -> None:
    # `StudentImports.install` turns it on again.
    gc.disable()
    plan = Plan(sys.stdin.buffer.read())
    events = Events(plan)
    problems = Problems(plan)
    imports = StudentImports(plan, events, problems)
    if sys.argv[1] == "unittest":
        from playmark_unittest import run
    else:
        try:
            import pytest  # noqa: F401
        except ImportError:
            events.finish("no-framework")
        from playmark_pytest import run
    run(plan, events, problems, imports)
    events.finish("done")


main()
