"""One try at one shard, on a worker's own disk. The folder travels to and from the driver as bytes."""

import contextlib
import ctypes
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from hoodwink._binary import find_binary
from hoodwink._command import environment

Files = dict[str, bytes]
"""By their paths within a run's folder."""

PR_SET_PDEATHSIG = 1
SCRATCH_PREFIX = "hoodwink-shard-"
#: Copies of a growing shard are spaced out so that they take no more than this share of the time.
COPYING_SHARE = 0.05
#: What SQLite and hoodwink keep beside an open run.db.
NOT_COPIED = {"run.db", "run.db-wal", "run.db-shm", "run.db-journal", "run.lock"}


class Began(NamedTuple):
    node: str
    scratch: str


class Copy(NamedTuple):
    files: Files


class Ended(NamedTuple):
    files: Files
    status: int
    stderr: str


def play(words: list[str], files: Files, copy_every: float) -> Iterator[Began | Copy | Ended]:
    import ray

    scratch = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX))
    folder, messages = scratch / "run", scratch / "stderr"
    unpack(files, folder)
    yield Began(ray.get_runtime_context().get_node_id(), str(scratch))
    with messages.open("wb") as stderr:
        process = subprocess.Popen(
            [find_binary(), *words, f"--out={folder}"],
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            preexec_fn=_ending_with_us(),
        )
    try:
        pause = copy_every
        while not _ends_within(process, pause):
            started = time.monotonic()
            yield Copy(pack(folder))
            pause = max(copy_every, (time.monotonic() - started) / COPYING_SHARE)
    finally:
        process.terminate()
        process.wait()
    yield Ended(pack(folder), process.returncode, messages.read_text("utf-8"))
    shutil.rmtree(scratch)


def salvage(scratch: str) -> Files:
    """What a try has left on this machine's disk."""
    # The path comes from a file, and is about to be deleted.
    if not Path(scratch).name.startswith(SCRATCH_PREFIX):
        return {}
    files = pack(Path(scratch, "run"))
    shutil.rmtree(scratch, ignore_errors=True)
    return files


def pack(folder: Path) -> Files:
    """A consistent copy, even while the run goes on. It is empty until the run has begun."""
    if not (folder / "run.db").exists():
        return {}
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary, "run.db")
        with (
            contextlib.closing(sqlite3.connect((folder / "run.db").absolute().as_uri() + "?mode=rw", uri=True)) as live,
            contextlib.closing(sqlite3.connect(copy)) as still,
        ):
            live.backup(still)
            still.execute("pragma journal_mode = delete")
            if still.execute("pragma user_version").fetchone() == (0,):
                return {}
        others = (file for file in folder.rglob("*") if file.is_file() and file.name not in NOT_COPIED)
        return {
            **{file.relative_to(folder).as_posix(): file.read_bytes() for file in others},
            "run.db": copy.read_bytes(),
        }


def unpack(files: Files, folder: Path) -> None:
    """Each file is replaced whole, or not at all."""
    for name, content in files.items():
        file, partial = folder / name, folder.with_name(f"{folder.name}.partial")
        file.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as written:
            written.write(content)
            written.flush()
            os.fsync(written.fileno())
        partial.replace(file)


def _ends_within(process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def _ending_with_us() -> Callable[[], object] | None:
    """Without it, the run of a killed worker goes on to the end of its grant, for nobody."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
