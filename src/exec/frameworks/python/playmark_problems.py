"""Describes why a test failed, as data for the harness to put into words."""

from __future__ import annotations

import os
import re
import sys
import traceback
from types import CodeType
from typing import TYPE_CHECKING, Any, NoReturn

from playmark_events import Plan

if TYPE_CHECKING:
    Problem = dict[str, object]

MOST_MESSAGE = 4000


class Unavailable(Exception):
    """A test used something that the submission does not give. The test fails even if it catches this."""


class Problems:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        # Whether tests are running, as opposed to being imported.
        self.running = False
        # The problem of the first stand-in that the current test used.
        self.used: Problem | None = None
        # For each of the student's modules that was not read to its end, a sentence that says why.
        self.cut_short: dict[str, str] = {}

    def of(self, error: BaseException, kind: str | None = None) -> Problem:
        if isinstance(error, Unavailable):
            return {**error.args[0], "test_place": self.places(error)[0]}
        test_place, student_place = self.places(error)
        try:
            message = str(error)
        except Exception:
            message = ""
        if isinstance(error, SyntaxError) and error.filename and self.plan.is_students(error.filename):
            student_place = {"file": self.plan.relative(error.filename), "line": error.lineno or 1}
            message = error.msg
        lacking = re.match(r"module '([\w.]+)' has no attribute '(\w+)'", message)
        if isinstance(error, AttributeError) and lacking and student_place is None:
            module = sys.modules.get(lacking[1])
            if self.plan.is_students(getattr(module, "__file__", None) or "/"):
                return {**self.missing_name(module, lacking[2]), "test_place": test_place}
        if isinstance(error, ModuleNotFoundError) and student_place is None:
            for file in self.plan.work_files:
                if f"/{str(error.name).replace('.', '/')}/" in f"/{os.path.splitext(file)[0]}/":
                    return {"kind": "missing-file", "message": file}
        if isinstance(error, SystemExit):
            kind = "exit"
        return {
            "kind": kind or ("assertion" if isinstance(error, AssertionError) else "python-exception"),
            "exception": type(error).__name__,
            "message": message[:MOST_MESSAGE],
            "test_place": test_place,
            "student_place": student_place,
        }

    def places(self, error: BaseException) -> tuple[Problem | None, Problem | None]:
        """The innermost line of staff's code in its traceback, and the innermost of the student's."""
        found: list[Problem | None] = [None, None]
        for frame, line in traceback.walk_tb(error.__traceback__):
            path = frame.f_code.co_filename
            file = self.plan.relative(path)
            if file is not None:
                found[self.plan.is_students(path)] = {"file": file, "line": line or 1}
        return found[0], found[1]

    def missing_name(self, module: Any, name: str) -> Problem:
        import difflib

        own = {other.lower(): other for other in sorted(vars(module)) if not other.startswith("__")}
        near = [own[other] for other in difflib.get_close_matches(name.lower(), own, 1, 0.65)]
        advice = f"It has `{near[0]}`. If that is meant, give it the name `{name}`." if near else ""
        return {
            "kind": "missing-name",
            "message": f"`{self.plan.relative(module.__file__)}` has nothing named `{name}`",
            "detail": self.cut_short.get(module.__name__, advice),
        }

    def begin_test(self) -> None:
        self.running, self.used = True, None

    def final(self, function: object, problem: Problem | None) -> Problem | None:
        """A test that used a stand-in, or names one, fails for that reason whatever else it did."""
        if self.used is not None:
            return {**self.used, "test_place": (problem or {}).get("test_place")}
        while hasattr(function, "__wrapped__"):
            function = function.__wrapped__
        code, scope = getattr(function, "__code__", None), getattr(function, "__globals__", {})
        for name in (
            global_names(code) if code and any(type(value) is StandIn for value in scope.values()) else []
        ):
            if type(scope.get(name)) is StandIn:
                return dict(scope[name]._problem)
        return problem


def global_names(code: CodeType) -> list[str]:
    import dis

    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return names + [name for nested in inner for name in global_names(nested)]


class StandIn:
    """Takes the place of a name or a module that the tests import and the submission does not give.

    While tests are being imported, all that is made from it is a stand-in too. A test that uses one fails.
    """

    def __init__(self, name: str, problem: Problem, problems: Problems) -> None:
        self.__name__ = name
        self._problem = problem
        self._problems = problems

    def _fail(self, *_: object) -> NoReturn:
        self._problems.used = self._problems.used or self._problem
        raise Unavailable(self._problem)

    def __call__(self, *_: object, **__: object) -> StandIn:
        if self._problems.running:
            self._fail()
        return self

    def __getattr__(self, name: str) -> StandIn:
        # Frameworks ask every value in a file of tests for their own marks.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self()
        return StandIn(name, self._problem, self._problems)

    def __eq__(self, other: object) -> bool:
        return self() is other

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return self.__name__

    def __mro_entries__(self, _: object) -> tuple[type]:
        """A class of the tests' own may extend it."""
        return (type(self.__name__, (), {"__new__": lambda *_, **__: self()}),)


OPERATIONS = "bool len iter getitem contains int float lt le gt ge add sub mul radd rsub rmul instancecheck"
for operation in OPERATIONS.split():
    setattr(StandIn, f"__{operation}__", StandIn._fail)
