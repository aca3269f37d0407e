"""Runs the tests of Python's own `unittest`, and reports each one."""

from __future__ import annotations

import fnmatch
import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from playmark_events import Events, Plan
from playmark_imports import StudentImports
from playmark_problems import Problems


class Reporter(unittest.TestResult):
    def __init__(self, events: Events, problems: Problems) -> None:
        super().__init__()
        self.events = events
        self.problems = problems
        self.name = ""
        self.problem: dict[str, object] | None = None

    def announce(self, name: str) -> None:
        """Comes before the class's `setUpClass`, which `startTest` does not."""
        self.name, self.problem = name, None
        self.problems.begin_test()
        self.events.start(name)

    def stopTest(self, test: unittest.TestCase) -> None:
        method = getattr(test, test._testMethodName, None)
        self.events.end_test(self.name, self.problems.final(method, self.problem))

    def record(self, test: object, problem: dict[str, object]) -> None:
        if isinstance(test, unittest.TestCase):
            self.problem = self.problem or problem
        elif str(test).startswith("setUpClass"):
            self.events.end(self.name.rpartition("::")[0], problem)
        elif str(test).startswith("setUpModule"):
            self.events.end(self.name.partition("::")[0], problem)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.record(test, self.problems.of(err[1]))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None:
            self.record(test, {**self.problems.of(err[1]), "row": subtest.id()[len(test.id()) :].strip()})

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.record(test, {"kind": "skipped", "message": reason})

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSkip(test, "it is expected to fail")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.record(test, {"kind": "assertion", "message": "it was expected to fail"})


class AnnouncingSuite(unittest.TestSuite):
    _cleanup = False

    def __init__(self, tests: list[tuple[str, unittest.TestCase]], reporter: Reporter) -> None:
        super().__init__()
        self.named_tests = tests
        self.reporter = reporter

    def __iter__(self) -> Iterator[unittest.TestCase]:
        for name, test in self.named_tests:
            self.reporter.announce(name)
            yield test


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flattened(test)
        else:
            yield test


def tests_in(path: str, name: str) -> list[tuple[str, unittest.TestCase]]:
    folder, parts = os.path.dirname(path), [os.path.basename(path)[: -len(".py")]]
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        parts.insert(0, package)
    if folder not in sys.path:
        sys.path.insert(0, folder)
    # Two folders may each have a file of this name.
    sys.modules.pop(".".join(parts), None)
    suite = unittest.TestLoader().loadTestsFromModule(importlib.import_module(".".join(parts)))
    return [(f"{name}::{type(test).__name__}::{test._testMethodName}", test) for test in flattened(suite)]


def is_test_file(path: str) -> bool:
    return any(
        fnmatch.fnmatch(os.path.basename(path).lower(), name)
        for name in ("test*.py", "*test.py", "*tests.py")
    )


def run(plan: Plan, events: Events, problems: Problems, imports: StudentImports) -> None:
    paths = plan.test_files()
    if plan.names is None:
        inside = sorted(os.path.join(plan.home, file) for file in plan.staff_files)
        paths = [
            path
            for path in inside
            if path == plan.source or (path.startswith(plan.source + "/") and is_test_file(path))
        ]
    imports.install()
    sys.argv[1:] = []
    sys.path.insert(0, plan.folder)
    tests = []
    for path in paths:
        name = os.path.relpath(path, plan.folder)
        events.load(name)
        try:
            tests += tests_in(path, name)
        except BaseException as error:
            events.end(name, problems.of(error, "skipped" if isinstance(error, unittest.SkipTest) else None))
    if plan.names is not None:
        wanted = set(plan.names)
        tests = [(name, test) for name, test in tests if name in wanted]
    reporter = Reporter(events, problems)
    try:
        AnnouncingSuite(tests, reporter).run(reporter)
    except BaseException as error:
        # Such as `KeyboardInterrupt`, or `SystemExit` in a `setUpClass`.
        events.end(reporter.name, problems.of(error))
        events.finish("again")
