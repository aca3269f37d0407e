"""Runs pytest with staff's settings alone, as a plugin that reports each test."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator
from typing import Any

import pytest
from playmark_events import Events, Plan
from playmark_imports import StudentImports
from playmark_problems import Problems

SETTINGS_FILES = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"]
# The first are of no use here and take time to load. The rest would reorder, repeat or spread the tests.
UNWANTED_PLUGINS = (
    "cacheprovider stepwise faulthandler doctest junitxml pastebin setuponly setupplan "
    "randomly random_order xdist xdist.looponfail pytest_cov rerunfailures"
)


class Reporter:
    def __init__(self, plan: Plan, events: Events, problems: Problems, imports: StudentImports) -> None:
        self.plan = plan
        self.events = events
        self.problems = problems
        self.imports = imports
        self.problem: dict[str, object] | None = None
        # After `SystemExit` in a fixture, pytest fails every later test that has that fixture.
        self.is_unsound = False

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
        # Staff's conftest.py may import the submission.
        self.imports.install()
        sys.argv[1:] = []
        self.events.load("")
        error = ((yield).excinfo or (None, None))[1]
        if error is not None:
            self.events.end("", self.problems.of(underlying(error)))
            self.events.finish("done")

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        """Keeps pytest's own marks of progress out of what a test printed."""
        return "", "", ""

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, exitstatus: int) -> None:
        """The rest of a session only takes time."""
        if exitstatus not in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
            self.events.finish("done")

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            self.events.load(collector.nodeid)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo is not None:
            self.events.end(collector.nodeid, self.problems.of(outcome.excinfo[1]))
            self.events.finish("again")
        report = outcome.get_result()
        if not report.passed:
            error = underlying(report.call.excinfo.value)
            scope = collector.nodeid if isinstance(collector, (pytest.Module, pytest.Class)) else ""
            self.events.end(scope, self.problems.of(error, "skipped" if report.skipped else None))

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self.plan.names is not None:
            by_name = {item.nodeid: item for item in items}
            items[:] = [by_name[name] for name in self.plan.names if name in by_name]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        self.problem = None
        self.problems.begin_test()
        self.events.start(item.nodeid)
        outcome = yield
        if outcome.excinfo is not None:
            # Such as `KeyboardInterrupt`, after which pytest runs no more tests.
            self.events.end(item.nodeid, self.problems.of(outcome.excinfo[1]))
            self.events.finish("again")
        self.events.end_test(item.nodeid, self.problems.final(getattr(item, "function", None), self.problem))
        if self.is_unsound:
            self.events.finish("again")

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if call.when != "call" and call.excinfo is not None and report.failed:
            self.is_unsound = self.is_unsound or not isinstance(call.excinfo.value, Exception)
        if report.passed or self.problem is not None:
            return
        if call.excinfo is None:
            self.problem = {"kind": "assertion", "message": str(report.longrepr)}
        elif report.skipped:
            self.problem = self.problems.of(call.excinfo.value, "skipped")
        else:
            is_failed_check = isinstance(call.excinfo.value, pytest.fail.Exception)
            self.problem = self.problems.of(call.excinfo.value, "assertion" if is_failed_check else None)


def underlying(error: BaseException) -> BaseException:
    """pytest wraps what goes wrong in an import in an exception of its own."""
    while type(error).__name__ in ("CollectError", "ConftestImportFailure") and error.__cause__:
        error = error.__cause__
    return error


def run(plan: Plan, events: Events, problems: Problems, imports: StudentImports) -> None:
    own = [os.path.join(plan.folder, name) for name in SETTINGS_FILES]
    settings = next((path for path in own if plan.relative(path) in plan.staff_files), os.devnull)
    arguments = ["-c", settings, f"--rootdir={plan.folder}", f"--confcutdir={plan.folder}"]
    arguments += ["--capture=no", "--tb=native", "-qq", "--continue-on-collection-errors", "--maxfail=0"]
    arguments += [f"-pno:{plugin}" for plugin in UNWANTED_PLUGINS.split()]
    paths = (
        [plan.source] if plan.names is None else [path for path in plan.test_files() if os.path.exists(path)]
    )
    reporter = Reporter(plan, events, problems, imports)
    status = pytest.main(arguments + (paths or [plan.source]), [reporter])
    if status in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
        if events.nowhere is not None:
            sys.exit(status)
        events.end("", {"kind": "python-exception", "exception": "pytest could not go on"})
