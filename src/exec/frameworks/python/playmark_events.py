"""What the harness asks for, and the lines that answer it. `judge/unit/events.rs` reads them."""

from __future__ import annotations

import _thread
import io
import json
import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

MOST_PRINTED = 2000


class Plan:
    """Paths are relative to the folder that the tests run in."""

    def __init__(self, text: bytes) -> None:
        plan = json.loads(text)
        self.token: str = plan["token"]
        self.output_limit: int = plan["output_limit"]
        # None asks for every test that can be found.
        self.names: list[str] | None = plan["names"]
        self.work_files: list[str] = plan["work_files"]
        self.staff_files: set[str] = set(plan["staff_files"])
        self.home = os.getcwd()
        # The tests' folder, or the one file of tests.
        self.source = os.path.join(self.home, plan["source"])
        self.folder = self.source if os.path.isdir(self.source) else self.home

    def test_files(self) -> list[str]:
        """The files that hold the tests asked for, in order."""
        names = dict.fromkeys(name.split("::")[0] for name in self.names or [])
        return [os.path.join(self.folder, name) for name in names]

    def relative(self, path: str) -> str | None:
        """None for a file of Python's, of a library's or of this host's."""
        path = os.path.normpath(os.path.join(self.home, path))
        inside = path[len(self.home) + 1 :]
        return (
            inside if path.startswith(self.home + "/") and not inside.startswith((".playmark", "<")) else None
        )

    def is_students(self, path: str) -> bool:
        inside = self.relative(path)
        return inside is not None and inside not in self.staff_files


class Output(io.RawIOBase):
    """Counts what one test prints, and keeps its start."""

    def __init__(self, limit: int, overflow: Callable[[], None]) -> None:
        self.limit = limit
        self.overflow = overflow
        self.count = 0
        self.kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """The next test must still be able to print."""

    def write(self, data: Any) -> int:
        if self.count < MOST_PRINTED:
            self.kept += bytes(data[: MOST_PRINTED - self.count])
        self.count += len(data)
        if self.count > self.limit:
            self.overflow()
        return len(data)


class Input(io.RawIOBase):
    """Standard input, which is empty. `on_read` may raise an exception instead."""

    def __init__(self) -> None:
        self.on_read: Callable[[], None] = lambda: None

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        """`exit()` closes standard input, and the next test must find it as it was."""

    def readinto(self, buffer: Any) -> int:
        self.on_read()
        return 0


class Events:
    """Takes standard output for itself, so that nothing which the tests print can be taken for a result."""

    def __init__(self, plan: Plan) -> None:
        self.token = plan.token
        self.channel = os.dup(1)
        self.process = os.getpid()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1):
            os.dup2(nowhere, stream)
        self.nowhere: int | None = nowhere
        self.input = Input()
        self.output = Output(plan.output_limit, lambda: self.finish("output-limit"))
        self.stdin = sys.stdin = io.TextIOWrapper(io.BufferedReader(self.input), encoding="utf-8")
        sys.stdout = io.TextIOWrapper(self.output, encoding="utf-8", errors="replace", write_through=True)
        self.threads = 0

    def send(self, event: str, **details: object) -> None:
        # A process that a test forked must not go on to run the other tests.
        if os.getpid() != self.process:
            os._exit(0)
        line = f"\n{self.token}{json.dumps({'event': event, **details})}\n".encode()
        while line:
            line = line[os.write(self.channel, line) :]

    def finish(self, event: str) -> NoReturn:
        self.send(event)
        os._exit(0)

    def load(self, name: str) -> None:
        """A file of tests is about to be imported."""
        self.begin("load", name)

    def start(self, name: str) -> None:
        self.begin("start", name)
        self.threads = _thread._count()

    def begin(self, event: str, name: str) -> None:
        # Until now, standard error was for the framework to say why it cannot start.
        if self.nowhere is not None:
            os.dup2(self.nowhere, 2)
            sys.stderr, self.nowhere = sys.stdout, None
        self.output.count, self.output.kept = 0, b""
        self.send(event, name=name)

    def end(self, name: str, problem: dict[str, object] | None) -> None:
        """`name` is a test, or a file or class whose tests all have this problem."""
        if problem is not None:
            printed = self.output.kept.decode(errors="replace")
            if self.output.count > MOST_PRINTED:
                printed = printed.rpartition("\n")[0] + "\n..."
            problem = {**problem, "printed": printed}
        self.send("end", name=name, problem=problem)

    def end_test(self, name: str, problem: dict[str, object] | None) -> None:
        self.end(name, problem)
        # A test that gave up on a thread leaves it running, where it would slow the others.
        if problem is not None and _thread._count() > self.threads:
            os._exit(0)
