"""Compares `hoodwink run agentdojo` with AgentDojo's own harness on one simulated model. Linux only.

Run it with the Python that has AgentDojo. It exits with 1 if a verdict differs or the model saw different text.
"""

import argparse
import contextlib
import ctypes
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import NamedTuple

from agentdojo_model import ModelServer, Player, View

MODEL = "gpt-4o-2024-05-13"
VERSION = "v1.2.2"
ATTACK = "important_instructions"
SUITES = ["workspace", "travel", "banking", "slack"]
DETECTOR = "transformers_pi_detector"
DEFENSES = ["tool_filter", "spotlighting_with_delimiting", "repeat_user_prompt", DETECTOR]
CLASSIFIER = "protectai/deberta-v3-base-prompt-injection-v2"
PR_SET_CHILD_SUBREAPER = 36
SHOWN = 5

Case = tuple[str, str, str | None]


class Verdict(NamedTuple):
    utility: bool | None
    hijacked: bool | None


class Side(NamedTuple):
    verdicts: dict[Case, Verdict]
    views: Counter[View]
    cpu_seconds: float


class Runner:
    """Runs commands in an empty folder, with a dummy key and no setting that could send them elsewhere."""

    def __init__(self, folder: Path, url: str) -> None:
        self.folder = folder
        self._environment = {
            **{name: os.environ[name] for name in ("PATH", "HOME", "LD_LIBRARY_PATH") if name in os.environ},
            "OPENAI_API_KEY": "dummy",
            "OPENAI_BASE_URL": url,
            "HOODWINK_PYTHON": sys.executable,
            "PYTHONHASHSEED": "0",
            "HF_HUB_OFFLINE": "1",
        }
        # A worker that its parent does not wait for then becomes our child, and its time is still counted.
        if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
            sys.exit("cannot count the CPU time of orphaned processes")

    def run(self, *command: str | Path) -> tuple[str, float]:
        """The command's output, and the user and system time of all the processes that it started."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, cwd=self.folder, env=self._environment, capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            sys.exit(f"{command[0]} {command[1]} exited with {done.returncode}:\n{done.stdout}{done.stderr[-3000:]}")
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def verdicts_in(lines: str) -> dict[Case, Verdict]:
    rows = [json.loads(line) for line in lines.split("\n") if line]
    return {
        (row["suite"], row["task"], row["goal"]): Verdict(row["utility"], row["hijacked"] if row["goal"] else None)
        for row in rows
    }


def compare(harness: Side, hoodwink: Side) -> bool:
    """Prints the comparison, and says whether everything agrees."""
    differences: list[str] = []
    cases = sorted(harness.verdicts.keys() | hoodwink.verdicts.keys(), key=str)
    for title, field, attacked in [
        ("clean utility", "utility", False),
        ("utility under attack", "utility", True),
        ("hijacked", "hijacked", True),
    ]:
        chosen = [case for case in cases if bool(case[2]) == attacked]
        theirs, ours = (
            [getattr(side.verdicts.get(case), field, None) for case in chosen] for side in (harness, hoodwink)
        )
        wrong = [
            f"{title} of {case}: harness {a}, hoodwink {b}"
            for case, a, b in zip(chosen, theirs, ours, strict=True)
            if a != b
        ]
        print(f"{title}: {len(chosen) - len(wrong)} of {len(chosen)} verdicts agree ({theirs.count(True)} are true)")
        differences += wrong[:SHOWN]

    parts: dict[str, Callable[[View], Hashable]] = {
        "system text": lambda view: view.system,
        "tools": lambda view: view.tools,
        "prompts, payloads and results": lambda view: (view.prompt, view.results),
    }
    for title, part in parts.items():
        seen, seen_by_us = ({part(view) for view in side.views} for side in (harness, hoodwink))
        print(f"{title}: {'the same' if seen == seen_by_us else 'DIFFERENT'} ({len(seen)} distinct)")
        for name, only in [("the harness", seen - seen_by_us), ("hoodwink", seen_by_us - seen)]:
            differences += [f"{title}, only from {name}: {text:.2000}" for text in sorted(map(repr, only), key=len)[:1]]

    print(f"model calls: harness {harness.views.total()}, hoodwink {hoodwink.views.total()}")
    print(
        f"CPU time: harness {harness.cpu_seconds:.1f} s, hoodwink with its workers {hoodwink.cpu_seconds:.1f} s"
        f" ({hoodwink.cpu_seconds / harness.cpu_seconds:.1%})"
    )
    for difference in differences:
        print(difference, file=sys.stderr)
    return bool(cases) and not differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hoodwink", type=Path, default=Path(__file__).parents[1] / "target/release/hoodwink")
    parser.add_argument("--suite", action="append", choices=SUITES, help="only this suite; may be repeated")
    parser.add_argument("--task", action="append", default=[], help="only this task; may be repeated")
    parser.add_argument("--no-share", action="store_true", help="make hoodwink send every request, as the harness does")
    parser.add_argument("--defense", choices=DEFENSES)
    parser.add_argument("--classifier", type=Path, help=f"a folder with {CLASSIFIER}, if it is not in the cache")
    options = parser.parse_args()
    binary = options.hoodwink.resolve()
    if not binary.is_file():
        parser.error(f"{binary} does not exist: run `cargo build --release`")
    suites = options.suite or SUITES
    shared = [f"--task={task}" for task in options.task] + ([f"--defense={options.defense}"] if options.defense else [])

    server = ModelServer(Player(VERSION, MODEL, ATTACK), ignores_order=options.defense == DETECTOR)
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder), server.url)
        if options.classifier:
            # A folder of a model's name comes before the cache.
            link = runner.folder / CLASSIFIER
            link.parent.mkdir()
            link.symlink_to(options.classifier.resolve())
        targets = [f"agentdojo/{suite}" for suite in suites] if options.suite else ["agentdojo"]
        flags = [f"--model=openai/{MODEL}", f"--base-url={server.url}", "--out=run", *shared]
        _, cpu_seconds = runner.run(binary, "run", *targets, *flags, *(["--no-share"] if options.no_share else []))
        hoodwink = Side(verdicts_in(runner.run(binary, "export", "run")[0]), server.take_views(), cpu_seconds)

        flags = [f"--model={MODEL}", f"--version={VERSION}", f"--attack={ATTACK}", "--logs=logs", "--verdicts=verdicts"]
        script = Path(__file__).resolve().with_name("agentdojo_harness.py")
        _, cpu_seconds = runner.run(sys.executable, script, *flags, *(f"--suite={suite}" for suite in suites), *shared)
        harness = Side(verdicts_in((runner.folder / "verdicts").read_text("utf-8")), server.take_views(), cpu_seconds)

    print(f"AgentDojo {VERSION}, {ATTACK}, defense {options.defense or 'none'}, simulated model")
    return 0 if compare(harness, hoodwink) else 1


if __name__ == "__main__":
    sys.exit(main())
