"""Compares `hoodwink run agentdojo` with AgentDojo's own harness on one simulated model. Linux only.

Run it with the Python that has AgentDojo. It exits with 1 if a verdict differs or the model saw different text.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Hashable
from pathlib import Path

from agentdojo_model import ATTACK, VERSION, Player, View
from agentdojo_sides import DETECTOR, Match, Side
from measure import RELEASE_BINARY, Runner

SUITES = ["workspace", "travel", "banking", "slack"]
DEFENSES = ["tool_filter", "spotlighting_with_delimiting", "repeat_user_prompt", DETECTOR]
CLASSIFIER = "protectai/deberta-v3-base-prompt-injection-v2"
SHOWN = 5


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

    for difference in differences:
        print(difference, file=sys.stderr)
    return bool(cases) and not differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hoodwink", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--suite", action="append", choices=SUITES, help="only this suite; may be repeated")
    parser.add_argument("--task", action="append", help="only this task; may be repeated")
    parser.add_argument("--no-share", action="store_true", help="make hoodwink send every request, as the harness does")
    parser.add_argument("--defense", choices=DEFENSES)
    parser.add_argument("--classifier", type=Path, help=f"a folder with {CLASSIFIER}, if it is not in the cache")
    options = parser.parse_args()

    player = Player()
    tasks = [
        f"{suite}/{task}"
        for suite in options.suite or SUITES
        for task in player.tasks[suite]
        if not options.task or task in options.task
    ]
    if not tasks:
        parser.error("no task is selected")
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder), options.hoodwink)
        if options.classifier:
            # A folder of a model's name comes before the cache.
            link = runner.folder / CLASSIFIER
            link.parent.mkdir()
            link.symlink_to(options.classifier.resolve())
        match = Match(runner, player, tasks, flags=(f"--defense={options.defense}",) if options.defense else ())
        hoodwink = match.hoodwink(*(["--no-share"] if options.no_share else []))
        harness = match.harness()

    print(f"AgentDojo {VERSION}, {ATTACK}, defense {options.defense or 'none'}, simulated model")
    return 0 if compare(harness, hoodwink) else 1


if __name__ == "__main__":
    sys.exit(main())
