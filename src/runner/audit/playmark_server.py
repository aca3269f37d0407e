"""Runs a program that holds mutants many times, each in a fork, so that Python starts only once.

The command is `python3 playmark_server.py PROGRAM`. `server.rs` describes the requests and the replies.
"""

import atexit
import compileall
import contextlib
import gc
import importlib
import os
import resource
import shutil
import signal
import struct
import sys
import tempfile
import traceback
import types
from typing import BinaryIO, NoReturn

# These start nothing when they are imported, so one import can serve every run.
LIBRARIES = (
    "bisect collections copy csv dataclasses datetime decimal enum fractions heapq json math re string"
)


def read_number(stream: BinaryIO) -> int:
    return int(struct.unpack(">q", stream.read(8))[0])


def read_bytes(stream: BinaryIO) -> bytes:
    return stream.read(read_number(stream))


def read_list(stream: BinaryIO) -> "list[bytes]":
    return [read_bytes(stream) for _ in range(read_number(stream))]


def number(value: int) -> bytes:
    return struct.pack(">q", value)


def sized(data: bytes) -> bytes:
    return number(len(data)) + data


def content(path: "str | bytes") -> bytes:
    with open(path, "rb") as file:
        return file.read()


def write(path: str, data: bytes) -> None:
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)


def entries(folder: str = ".") -> "dict[str, tuple[int, int]]":
    """The size and time of each file, and (-1, 0) for each folder."""
    found = {}
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            found[entry.path] = (-1, 0)
            found.update(entries(entry.path))
        else:
            status = entry.stat(follow_symlinks=False)
            found[entry.path] = (status.st_size, status.st_mtime_ns)
    return found


def restore(before: "dict[str, tuple[int, int]]", contents: "dict[str, bytes]") -> None:
    now = entries()
    for path in now.keys() - before.keys():
        if now[path][0] < 0:
            shutil.rmtree(path, ignore_errors=True)
        elif os.path.lexists(path):
            os.remove(path)
    for path, data in contents.items():
        if now.get(path) != before[path]:
            write(path, data)
            os.utime(path, ns=(before[path][1], before[path][1]))


def run_as_main(code: types.CodeType) -> NoReturn:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = code.co_filename
    status = 0
    try:
        exec(code, module.__dict__)
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        if not isinstance(stop.code, (int, type(None))):
            print(stop.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
        status = 1
    atexit._run_exitfuncs()
    # This closes the files that it left open.
    module.__dict__.clear()
    gc.collect()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
    os._exit(status & 255)


def load(program: str) -> types.CodeType:
    local = {os.path.splitext(name)[0] for name in os.listdir(os.path.dirname(program) or ".")}
    for name in set(LIBRARIES.split()) - local:
        importlib.import_module(name)
    sys.path[0] = os.path.dirname(os.path.abspath(program))
    compileall.compile_dir(".", quiet=2)
    return compile(content(program), program, "exec")


def serve(program: str) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    code = load(program)
    probe = vars(importlib.import_module("playmark_probe"))
    streams = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]
    before = entries()
    contents = {path: content(path) for path, (size, _) in before.items() if size >= 0}
    gc.freeze()
    while requests.peek(1):
        mutant, fuel, cpu_millis, wall_millis, most_output = (read_number(requests) for _ in range(5))
        arguments, given, wanted = read_list(requests), read_list(requests), read_list(requests)
        for stream, data in zip(streams, (read_bytes(requests), b"", b"")):
            stream.seek(0)
            stream.truncate()
            stream.write(data)
            stream.seek(0)
        for name, data in zip(given[::2], given[1::2]):
            write(os.fsdecode(name), data)
        child = os.fork()
        if child == 0:
            for target, stream in enumerate(streams):
                os.dup2(stream.fileno(), target)
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_output, most_output))
            signal.setitimer(signal.ITIMER_PROF, cpu_millis / 1000)
            signal.setitimer(signal.ITIMER_REAL, wall_millis / 1000)
            probe.update(mutant=mutant, fuel=fuel)
            sys.argv = [program, *map(os.fsdecode, arguments)]
            run_as_main(code)
        status = os.waitpid(child, 0)[1]
        reply = number(-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))
        for stream in streams[1:]:
            stream.seek(0)
            reply += sized(stream.read())
        reply += b"".join(sized(content(name)) if os.path.isfile(name) else number(-1) for name in wanted)
        restore(before, contents)
        replies.write(sized(reply))
        replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
