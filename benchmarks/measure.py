"""Runs a command, and measures it with all the processes that it starts. Linux only."""

import contextlib
import ctypes
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Word = str | Path
Process = subprocess.Popen[bytes]

RELEASE_BINARY = Path(__file__).parents[1] / "target/release/hoodwink"
PR_SET_CHILD_SUBREAPER = 36
LONGEST_PAUSE_SECONDS = 0.05


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    #: The peak of the resident memory of all its processes together.
    memory_mb: float


class Failed(Exception):
    """There is no figure to give, because the work was not done."""


class Runner:
    """Runs commands in an empty folder, with a dummy key and no setting that could send them elsewhere."""

    def __init__(self, folder: Path, binary: Path) -> None:
        self.folder = folder
        self.binary = binary.resolve()
        if not self.binary.is_file():
            sys.exit(f"{self.binary} does not exist: run `cargo build --release`")
        #: A command that takes longer is ended, and gives no figure.
        self.limit_seconds = 3600.0
        self.environment = {
            **{name: os.environ[name] for name in ("PATH", "HOME", "LD_LIBRARY_PATH") if name in os.environ},
            "OPENAI_API_KEY": "dummy",
            "ANTHROPIC_API_KEY": "dummy",
            "HOODWINK_BINARY": str(self.binary),
            "HOODWINK_PYTHON": sys.executable,
            "PYTHONHASHSEED": "0",
            "HF_HUB_OFFLINE": "1",
            "XDG_DATA_HOME": str(folder / "data"),
        }
        # A worker that its parent does not wait for then becomes our child, and is still counted.
        if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
            sys.exit("cannot count the CPU time of orphaned processes")

    def measure(
        self, *command: Word, client: Callable[[Process], None] | None = None, statuses: tuple[int, ...] = (0,)
    ) -> Cost:
        """`client` talks to the command, and is not counted. Without one, the output is left in the file `stdout`."""
        with open(self.folder / "stdout", "wb") as stdout, open(self.folder / "stderr", "wb") as stderr:
            pipes = (subprocess.PIPE, subprocess.PIPE) if client else (subprocess.DEVNULL, stdout)
            cpu_before, started = _cpu_of_children(), time.perf_counter()
            process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdin=pipes[0], stdout=pipes[1], stderr=stderr
            )
            limit = threading.Timer(self.limit_seconds, process.kill)
            with _MemoryWatch() as memory, process:
                try:
                    limit.start()
                    if client:
                        client(process)
                    process.communicate()
                except BaseException:
                    process.kill()
                    raise
                finally:
                    limit.cancel()
                wall_seconds = time.perf_counter() - started
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        shown = f"{' '.join(map(str, command)):.200}"
        if wall_seconds >= self.limit_seconds:
            raise Failed(f"{shown} took more than {self.limit_seconds:g} s")
        if process.returncode not in statuses:
            said = self.read("stdout")[-2000:] + self.read("stderr")[-3000:]
            raise Failed(f"{shown} exited with {process.returncode}:\n{said}")
        return Cost(wall_seconds, _cpu_of_children() - cpu_before, memory.peak_kb * 1024 / 1e6)

    def hoodwink(self, *words: Word, statuses: tuple[int, ...] = (0,)) -> Cost:
        return self.measure(self.binary, *words, statuses=statuses)

    def python(self, script: str, *words: Word) -> Cost:
        return self.measure(sys.executable, Path(__file__).resolve().with_name(script), *words)

    def read(self, name: Word = "stdout") -> str:
        return (self.folder / name).read_text("utf-8")

    def lines(self, name: Word = "stdout") -> list[Json]:
        return [json.loads(line) for line in self.read(name).split("\n") if line]

    def export(self, run: Word) -> list[Json]:
        self.hoodwink("export", run)
        return self.lines()

    def report(self, run: Word) -> Json:
        self.hoodwink("report", run, "--format=json")
        return dict(json.loads(self.read()))

    def fresh(self) -> Path:
        """A path that nothing has used."""
        return Path(tempfile.mkdtemp(dir=self.folder)) / "out"


def _cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


class _MemoryWatch(threading.Thread):
    """Samples /proc. `ru_maxrss` will not do: it is of one process, and starts at the size of its parent."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.peak_kb = 0
        self._ended = threading.Event()

    def __enter__(self) -> "_MemoryWatch":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.join()

    def run(self) -> None:
        pause = 0.0005
        while not self._ended.wait(pause):
            statuses = "".join(_contents(Path(f"/proc/{pid}/status")) for pid in _descendants(os.getpid()))
            now, peaks = ([int(kb) for kb in re.findall(rf"{key}:\s+(\d+)", statuses)] for key in ("VmRSS", "VmHWM"))
            self.peak_kb = max(self.peak_kb, sum(now), *peaks)
            pause = min(pause * 1.2, LONGEST_PAUSE_SECONDS)


def _descendants(pid: int) -> Iterator[int]:
    with contextlib.suppress(OSError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            for child in map(int, _contents(Path(f"/proc/{pid}/task/{thread}/children")).split()):
                yield child
                yield from _descendants(child)


def _contents(file: Path) -> str:
    """Empty once the process has ended."""
    try:
        return file.read_text()
    except OSError:
        return ""
