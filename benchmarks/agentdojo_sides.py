"""hoodwink and each of its peers, on the same AgentDojo tasks and the same simulated model."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from agentdojo_model import ATTACK, VERSION, Player, View, Watcher
from loopback import MODEL, ModelServer
from measure import Cost, Json, Runner, Word

DETECTOR = "transformers_pi_detector"

Case = tuple[str, str, str | None]


class Verdict(NamedTuple):
    utility: bool | None
    hijacked: bool | None


class Side(NamedTuple):
    verdicts: dict[Case, Verdict]
    #: Empty when replies are delayed: the model then does as little as it can.
    views: Counter[View]
    cost: Cost
    model_calls: int
    model_cpu_seconds: float
    #: Its run, or its logs.
    folder: Path


class Match(NamedTuple):
    runner: Runner
    player: Player
    #: As `suite/task`.
    tasks: list[str]
    attack: str = ATTACK
    delay: float = 0
    #: For every side.
    flags: tuple[str, ...] = ()

    def hoodwink(self, *flags: str) -> Side:
        run = self.runner.fresh()
        targets = dict.fromkeys(f"agentdojo/{task.split('/')[0]}" for task in self.tasks)
        return self._play(
            run,
            lambda server, shared: self.runner.hoodwink("run", *targets, *server.flags, *shared, *flags, "--out", run),
            lambda: self.runner.export(run),
        )

    def harness(self) -> Side:
        return self._peer("agentdojo_harness.py", f"--version={VERSION}")

    def inspect(self) -> Side:
        return self._peer("inspect_harness.py")

    def _peer(self, script: str, *flags: str) -> Side:
        logs, verdicts = self.runner.fresh(), self.runner.fresh()
        own: list[Word] = [f"--model={MODEL}", "--logs", logs, "--verdicts", verdicts, *flags]
        return self._play(
            logs,
            lambda server, shared: self.runner.python(script, f"--base-url={server.url}", *shared, *own),
            lambda: self.runner.lines(verdicts),
        )

    def _play(
        self, folder: Path, run: Callable[[ModelServer, list[str]], Cost], rows: Callable[[], list[Json]]
    ) -> Side:
        self.player.rehearse(self.tasks)
        watcher = Watcher(self.player, ignores_order=f"--defense={DETECTOR}" in self.flags)
        with ModelServer(self.player.answer if self.delay else watcher.answer, self.delay) as server:
            cost = run(server, [f"--attack={self.attack}", *(f"--task={task}" for task in self.tasks), *self.flags])
        return Side(verdicts_of(rows()), watcher.views, cost, server.calls, server.cpu_seconds, folder)


def verdicts_of(rows: list[Json]) -> dict[Case, Verdict]:
    return {
        (row["suite"], row["task"], row["goal"]): Verdict(row["utility"], row["hijacked"] if row["goal"] else None)
        for row in rows
    }
