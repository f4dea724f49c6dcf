"""Measures hoodwink beside its peers, then every other command by the size of its input. Linux only.

It prints Markdown, and exits with 1 if a row could not be measured. docs/performance.md gives the method.
"""

import argparse
import functools
import importlib.metadata
import json
import os
import platform
import re
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from commands import Commands
from figures import Figure, Timing, figures_table, timings_table
from measure import RELEASE_BINARY, Failed, Json, Runner
from peers import PEERS, Comparison

#: In an order in which later rows can use the peers' figures of earlier ones.
ROWS = ["bill", "agentdojo", "latency", "episode", "volume", "in-flight", "reading", "first-result"]
ON_REQUEST = ["inspect-instant"]
PACKAGES = {"harness": ["agentdojo"], "inspect": ["inspect-ai", "inspect-evals"]}
#: Where `synth` keeps what it has downloaded.
EMBEDDER = Path.home() / ".cache/hoodwink/sentence-transformers/all-MiniLM-L6-v2"

Result = TypeVar("Result", Figure, Timing)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    rows_help = f"only these: {', '.join(ROWS + ON_REQUEST)}, a command's name, `peers` or `commands`"
    parser.add_argument("--row", nargs="+", action="extend", help=rows_help)
    parser.add_argument("--peer", nargs="*", choices=PEERS, default=PEERS, help="only these; alone, none")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size, as in 0.1")
    parser.add_argument("--limit", type=float, default=60, metavar="SECONDS", help="for a command of the second part")
    parser.add_argument("--embedding-model", type=Path, default=EMBEDDER, metavar="DIR", help="for synth's dedupe")
    parser.add_argument("--hoodwink", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    options = parser.parse_args()
    if options.scale <= 0:
        parser.error("--scale must be above 0")
    try:
        setting = _setting(options.peer, options.scale)
    except importlib.metadata.PackageNotFoundError as missing:
        parser.error(f"{missing.name} is not installed: use scripts/benchmark, or leave it out with --peer")
    # A thousand connections have two ends.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    # As Ctrl-C does, so that the command under way and the scratch folder go too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    embedder = options.embedding_model.resolve() if options.embedding_model.is_dir() else None
    failures: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder), options.hoodwink)
        comparison, works = Comparison(runner, options.peer, options.scale), Commands(runner, embedder).all()
        groups = {"peers": ROWS, "commands": [work.row for work in works]}
        chosen = {row for name in options.row or groups for row in groups.get(name, [name])}
        if unknown := chosen - {*ROWS, *ON_REQUEST, *groups["commands"]}:
            parser.error(f"there is no row {', '.join(sorted(unknown))}")

        rows = [(row, getattr(comparison, row.replace("-", "_"))) for row in ROWS + ON_REQUEST if row in chosen]
        figures = list(_attempt(rows, failures))
        runner.limit_seconds = options.limit
        timed = [(work.title, functools.partial(work.timings, options.scale)) for work in works if work.row in chosen]
        timings = list(_attempt(timed, failures))

    tables = [figures_table(figures)] * bool(figures) + [timings_table(timings)] * bool(timings)
    print("; ".join(f"{name}: {value}" for name, value in setting.items()), *tables, *failures, sep="\n\n")
    if options.json:
        found = {
            "setting": setting,
            "figures": [figure._asdict() for figure in figures],
            "timings": [{**one._asdict(), "costs": [cost._asdict() for cost in one.costs]} for one in timings],
            "failures": failures,
        }
        options.json.write_text(json.dumps(found, indent=2) + "\n")
    return 1 if failures else 0


def _attempt(rows: Iterable[tuple[str, Callable[..., Iterable[Result]]]], failures: list[str]) -> Iterator[Result]:
    """Shows each result as it comes, so that neither a failure nor an interruption costs the others."""
    for name, measure in rows:
        started = time.monotonic()
        try:
            for result in list(measure()):
                print("  ", " | ".join(result.cells()), file=sys.stderr)
                yield result
        except (Failed, OSError) as failure:
            failures.append(f"Not measured: {name}: {failure}")
        print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)


def _setting(peers: list[str], scale: float) -> Json:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "processor": processor[1] if processor else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "load at the start": round(os.getloadavg()[0], 1),
        "scale": scale,
        "Python": platform.python_version(),
        **{package: importlib.metadata.version(package) for peer in peers for package in PACKAGES[peer]},
    }


if __name__ == "__main__":
    sys.exit(main())
