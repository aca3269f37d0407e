"""Imports a beginner's modules, so that what one of them lacks costs only the tests that need it."""

from __future__ import annotations

import ast
import builtins
import gc
import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.machinery import BuiltinImporter, ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from playmark_events import Events, Plan
from playmark_problems import Problems, StandIn

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
ADVICE = 'code that runs the program belongs under `if __name__ == "__main__":`'
# The name under which a student's code knows `WantsInput`.
WANTS_INPUT = "__playmark_wants_input__"


class WantsInput(BaseException):
    """A module read standard input as it was imported, because its main program has no guard."""


class StudentImports:
    """A finder for `sys.meta_path`, and a wrapper of the `import` statement."""

    def __init__(self, plan: Plan, events: Events, problems: Problems) -> None:
        self.plan = plan
        self.events = events
        self.problems = problems
        self.plain_import = builtins.__import__
        self.plain_input = builtins.input
        # How many of the student's modules are being imported just now.
        self.depth = 0
        # The modules and packages that the assignment asks for. They come before Python's own.
        self.assigned = {os.path.splitext(part)[0] for file in plan.work_files for part in file.split("/")}
        # The student's other modules whose names Python or staff use too. Each is None until it is loaded.
        self.rivals: dict[str, ModuleType | None] = {}
        inner = [os.path.dirname(file) for file in plan.work_files]
        self.roots = [plan.home] + [
            os.path.join(plan.home, folder) for folder in dict.fromkeys(inner) if folder
        ]

    def install(self) -> None:
        """To be called once the framework has loaded, and before any test file is imported."""
        for name in self.assigned:
            if name in sys.modules and self.own_spec(name):
                del sys.modules[name]
        for name, extension in map(os.path.splitext, os.listdir(self.plan.home)):
            is_extra = (
                extension == ".py" and name not in self.assigned and self.plan.is_students(name + extension)
            )
            if (
                is_extra
                and name not in sys.builtin_module_names
                and PathFinder.find_spec(name, self.other_folders())
            ):
                self.rivals[name] = None
        # Nothing that the framework has loaded is garbage, so no collection need look at it.
        gc.freeze()
        gc.enable()
        sys.meta_path.insert(0, self)
        setattr(builtins, WANTS_INPUT, WantsInput)
        builtins.__import__ = self.import_statement  # type: ignore[assignment]
        self.events.input.on_read = self.on_read

    def own_spec(self, name: str) -> ModuleSpec | None:
        """A folder with no `__init__.py` is too weak a sign."""
        spec = PathFinder.find_spec(name, self.roots)
        return spec if spec and spec.origin and self.plan.is_students(spec.origin) else None

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if path is not None:
            spec = PathFinder.find_spec(name, path)
        elif BuiltinImporter.find_spec(name):
            return None
        else:
            spec = self.own_spec(name) if name in self.assigned else None
            spec = spec or PathFinder.find_spec(name, self.other_folders())
            spec = spec or PathFinder.find_spec(name, sys.path + self.roots)
        if spec is None or self.plan.relative(spec.origin or "/") in self.plan.staff_files:
            # pytest has its own way to load staff's files, which may look in the submission's folder first.
            return spec if name in self.rivals else None
        if isinstance(spec.loader, SourceFileLoader) and self.plan.is_students(spec.loader.path):
            spec.loader = StudentLoader(spec.loader.name, spec.loader.path, self)
        return spec

    def is_students_folder(self, folder: str) -> bool:
        real = os.path.abspath(folder)
        is_staffs = any(
            os.path.dirname(os.path.join(self.plan.home, file)) == real for file in self.plan.staff_files
        )
        return real == self.plan.home or (self.plan.relative(real) is not None and not is_staffs)

    def other_folders(self) -> list[str]:
        return [folder for folder in [*sys.path, self.plan.folder] if not self.is_students_folder(folder)]

    def import_rival(self, name: str) -> ModuleType:
        """Gives the student's code its own module, and leaves the name to the other one for everyone else."""
        module = self.rivals[name]
        if module is not None:
            return module
        loader = StudentLoader(name, os.path.join(self.plan.home, f"{name}.py"), self)
        module = self.rivals[name] = ModuleType(name)
        module.__file__ = loader.path
        other, sys.modules[name] = sys.modules.get(name), module
        try:
            loader.exec_module(module)
        except BaseException:
            self.rivals[name] = None
            raise
        finally:
            sys.modules.pop(name, None)
            if other is not None:
                sys.modules[name] = other
        return module

    def import_statement(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> object:
        importer = (globals or {}).get("__file__") or "/"
        if name in self.rivals and not level and self.plan.is_students(importer):
            return self.import_rival(name)
        if (
            self.problems.running
            or not importer.startswith(self.plan.home)
            or self.plan.relative(importer) not in self.plan.staff_files
        ):
            return self.plain_import(name, globals, locals, fromlist or (), level)
        if f"{name}.py" in self.plan.work_files and not self.own_spec(name) and "*" not in (fromlist or ()):
            # Python may have a module of this name too.
            return StandIn(name, {"kind": "missing-file", "message": f"{name}.py"}, self.problems)
        try:
            module = self.plain_import(name, globals, locals, fromlist or (), level)
        except Exception as error:
            problem = self.problems.of(error)
            is_students = problem["kind"] == "missing-file" or problem.get("student_place")
            if not is_students or "*" in (fromlist or ()):
                raise
            return StandIn(name, {**problem, "test_place": None}, self.problems)
        missing = [wanted for wanted in fromlist or () if wanted != "*" and not hasattr(module, wanted)]
        if not missing or not self.plan.is_students(getattr(module, "__file__", None) or "/"):
            return module
        completed = ModuleType(name)
        vars(completed).update(vars(module))
        for wanted in missing:
            setattr(
                completed, wanted, StandIn(wanted, self.problems.missing_name(module, wanted), self.problems)
            )
        return completed

    def on_read(self) -> None:
        if self.depth:
            raise WantsInput

    def is_run_as_a_program(self) -> bool:
        """Whether a test has given input of its own, and so means the module's main program to run."""
        return sys.stdin is not self.events.stdin or builtins.input is not self.plain_input


class StudentLoader(SourceFileLoader):
    """Keeps a module's definitions when its main program, which has no guard, cannot run."""

    def __init__(self, name: str, path: str, imports: StudentImports) -> None:
        super().__init__(name, path)
        self.imports = imports

    def exec_module(self, module: ModuleType) -> None:
        source = self.get_data(self.path)
        tree = ast.parse(source, self.path)
        if self.imports.is_run_as_a_program():
            self.execute(tree.body, module)
            return
        if b"except" in source:
            let_wants_input_through(tree)
        self.imports.depth += 1
        try:
            self.execute(tree.body, module)
        except SystemExit as error:
            reason = f"ends the program at line {self.line_of(error)} as it is imported"
            self.note(f"{reason}, so nothing after that line was read")
            file = self.imports.plan.relative(self.path)
            self.imports.problems.cut_short[self.name] = (
                f"`{file}` {reason}, so nothing after that line exists."
            )
        except WantsInput as error:
            self.finish_definitions(tree, module, self.line_of(error), "asks for input")
        except Exception as error:
            excuse = self.reason_to_go_on(error, tree)
            if excuse is None:
                raise
            self.finish_definitions(tree, module, self.line_of(error), excuse)
        finally:
            self.imports.depth -= 1

    def reason_to_go_on(self, error: Exception, tree: ast.Module) -> str | None:
        """None unless the error comes from a main program, or from the student's own trial of a function.

        The tests of that function charge for its fault.
        """
        calls = [call for call in traceback.extract_tb(error.__traceback__) if call.filename == self.path]
        if calls and isinstance(error, IndexError) and "argv" in (calls[-1].line or ""):
            return "reads the command line"
        started = [statement for statement in tree.body if statement.lineno <= self.line_of(error)]
        is_trial = len(calls) > 1 or isinstance(error, AssertionError)
        if calls and started and is_trial and not isinstance(started[-1], DEFINITIONS):
            return None if isinstance(error, ImportError) else f"stops with {type(error).__name__}"
        return None

    def execute(self, statements: list[ast.stmt], module: ModuleType) -> None:
        exec(compile(ast.Module(statements, []), self.path, "exec", dont_inherit=True), vars(module))

    def line_of(self, error: BaseException) -> int:
        """The line of the module's own top level that was running."""
        lines = [
            line
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename == self.path
        ]
        return lines[0] if lines else 1

    def finish_definitions(self, tree: ast.Module, module: ModuleType, line: int, reason: str) -> None:
        self.note(f"{reason} at line {line} as it is imported, so its main program was passed over")
        for statement in tree.body:
            if statement.lineno > line and isinstance(statement, (*DEFINITIONS, ast.Assign, ast.AnnAssign)):
                try:
                    self.execute([statement], module)
                except (Exception, SystemExit, WantsInput):
                    # It needs something that the main program would have made.
                    continue

    def note(self, what: str) -> None:
        self.imports.events.send("note", text=f"{self.imports.plan.relative(self.path)} {what}; {ADVICE}")


def let_wants_input_through(tree: ast.Module) -> None:
    """A loop that asks again after a bare `except:` would otherwise never end."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers and node.handlers[-1].type is None:
            handler = ast.ExceptHandler(ast.Name(WANTS_INPUT, ast.Load()), None, [ast.Raise(None, None)])
            node.handlers.insert(-1, ast.fix_missing_locations(ast.copy_location(handler, node.handlers[-1])))
