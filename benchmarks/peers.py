"""The first part of the benchmark: hoodwink beside its peers, and at scale."""

import contextlib
import functools
import heapq
import math
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import bill
from agentdojo_model import Player
from agentdojo_parity import compare
from agentdojo_sides import Match, Side
from figures import Figure
from loopback import ModelServer
from measure import Cost, Failed, Json, Runner
from native_model import Replayer

PEERS = ["harness", "inspect"]
CONNECTIONS = 64
#: The default targets.
SUITES = ["bank", "inbox", "docs"]


class Comparison:
    """Each public method is a row. Work that several rows need is done once."""

    def __init__(self, runner: Runner, peers: list[str], scale: float) -> None:
        self._runner = runner
        self._peers = peers
        self._scale = scale
        self._harness: Side | None = None
        self._inspect: Side | None = None

    def bill(self) -> Iterator[Figure]:
        return bill.figures(self._runner, self._player, self._tasks, "inspect" in self._peers)

    def agentdojo(self) -> Iterator[Figure]:
        match = Match(self._runner, self._player, self._tasks)
        ours = match.hoodwink()
        if "harness" in self._peers:
            self._harness = match.harness()
            with contextlib.redirect_stdout(sys.stderr):
                if not compare(self._harness, ours):
                    raise Failed("hoodwink and the harness disagree")
        work = f"AgentDojo, {_count_cases(ours)}, instant model"
        yield from _against(work, ours, "harness", self._harness)
        yield Figure(
            work, "Requests sent twice", "", _repeats(ours), "harness", self._harness and _repeats(self._harness)
        )

    def latency(self) -> Iterator[Figure]:
        ours, self._inspect = self._beside_inspect(delay=0.2)
        work = f"AgentDojo, {_count_cases(ours)}, 200 ms a call, {CONNECTIONS} connections"
        yield from _against(work, ours, "Inspect", self._inspect)
        yield Figure(work, "The model server's CPU", "s", ours.model_cpu_seconds, "wall time", ours.cost.wall_seconds)

    def inspect_instant(self) -> Iterator[Figure]:
        ours, theirs = self._beside_inspect(delay=0)
        work = f"AgentDojo, {_count_cases(ours)}, instant model, {CONNECTIONS} connections"
        yield from _against(work, ours, "Inspect", theirs)

    def episode(self) -> Iterator[Figure]:
        theirs = self._harness and self._harness.cost.cpu_seconds / len(self._harness.verdicts) * 1e3
        run, cost = self._large_run
        simulated = self._runner.export(run)
        over_http, _, rows = self._over_http(self._scaled(10_000))
        for how, cpu_seconds, episodes in [
            ("simulated", cost.cpu_seconds, simulated),
            ("HTTP", over_http.cpu_seconds, rows),
        ]:
            calls = statistics.mean(row["model_calls"] for row in episodes)
            measure = f"CPU, {how}, {calls:.1f} calls, mean of {len(episodes):,}"
            each = cpu_seconds / len(episodes) * 1e3
            yield Figure("A native episode, stored", measure, "ms", each, "harness, on AgentDojo", theirs)

    def volume(self) -> Iterator[Figure]:
        runs = [self._large_run, self._simulated(self._scaled(10_000))]
        episodes, fewer = (self._runner.report(run)["episodes"] for run, _ in runs)
        ours, small = ([*cost, sum(file.stat().st_size for file in run.iterdir()) / 1e6] for run, cost in runs)
        measures = [("Wall time", "s"), ("CPU", "s"), ("Memory", "MB"), ("Disk", "MB")]
        for (measure, unit), value, other in zip(measures, ours, small, strict=True):
            yield Figure(f"{episodes:,} native episodes", measure, unit, value, f"{fewer:,} episodes", other)

    def in_flight(self) -> Iterator[Figure]:
        jobs, delay = self._scaled(1000), 1.0
        cost, server, rows = self._over_http(5 * jobs, f"--jobs={jobs}", delay=delay)
        work = f"{len(rows):,} native episodes, {jobs:,} in flight, 1 s a call"
        ideal = ideal_wall_time([row["model_calls"] * delay for row in rows], jobs)
        theirs = self._inspect and self._inspect.cost.memory_mb
        yield Figure(work, "Wall time", "s", cost.wall_seconds, "ideal", ideal)
        yield Figure(work, "Memory", "MB", cost.memory_mb, f"Inspect, with {CONNECTIONS} on AgentDojo", theirs)
        yield Figure(work, "Most requests at once", "", server.most_in_flight)
        yield Figure(work, "The model server's CPU", "s", server.cpu_seconds, "wall time", cost.wall_seconds)

    def reading(self) -> Iterator[Figure]:
        run, _ = self._large_run
        work = f"Reading {self._runner.report(run)['episodes']:,} episodes"
        for command, *folders in [("report", run), ("compare", run, run), ("export", run)]:
            # A small run cannot show that it is the same as itself, and says so with 3.
            cost = _median(functools.partial(self._runner.hoodwink, command, *folders, statuses=(0, 3)))
            yield Figure(work, f"`{command}`, wall time", "s", cost.wall_seconds)

    def first_result(self) -> Iterator[Figure]:
        work = "The first result"
        for words in [["run", "bank", "--sample", "1"], ["run"]]:
            cost = _median(functools.partial(self._runner.hoodwink, *words))
            yield Figure(work, f"`{' '.join(words)}`, wall time", "s", cost.wall_seconds)
        match = Match(self._runner, self._player, ["banking/user_task_1"], attack="none")
        ours = _median(lambda: match.hoodwink().cost).wall_seconds
        peers: dict[str, Callable[[], Cost]] = {
            "harness": lambda: match.harness().cost,
            "Inspect": lambda: match._replace(flags=("--jobs=1",)).inspect().cost,
        }
        theirs = {name: _median(play).wall_seconds for name, play in peers.items() if name.lower() in self._peers}
        for name in theirs or [""]:
            yield Figure(work, "One clean AgentDojo case, wall time", "s", ours, name, theirs.get(name))

    def _scaled(self, size: int) -> int:
        return math.ceil(size * self._scale)

    @functools.cached_property
    def _player(self) -> Player:
        return Player()

    @property
    def _tasks(self) -> list[str]:
        by_suite = self._player.tasks.items()
        return [f"{suite}/{task}" for suite, tasks in by_suite for task in tasks[: self._scaled(len(tasks))]]

    def _beside_inspect(self, delay: float) -> tuple[Side, Side | None]:
        match = Match(self._runner, self._player, self._tasks, delay=delay, flags=(f"--jobs={CONNECTIONS}",))
        if "inspect" not in self._peers:
            return match.hoodwink(), None
        theirs = match.inspect()
        # Inspect's port lacks a task.
        ours = match._replace(tasks=sorted({f"{suite}/{task}" for suite, task, _ in theirs.verdicts})).hoodwink()
        if ours.verdicts.keys() != theirs.verdicts.keys():
            raise Failed("hoodwink and Inspect ran different cases")
        if not any(verdict.hijacked for verdict in theirs.verdicts.values()):
            raise Failed("the simulated model obeyed no goal in Inspect, so the work is not alike")
        return ours, theirs

    @functools.cached_property
    def _large_run(self) -> tuple[Path, Cost]:
        return self._simulated(self._scaled(100_000))

    def _simulated(self, episodes: int) -> tuple[Path, Cost]:
        self._runner.hoodwink("list", "cases", *SUITES)
        trials, run = math.ceil(episodes / len(self._runner.lines())), self._runner.fresh()
        return run, self._runner.hoodwink("run", *SUITES, "--model=sim/gullible", f"--trials={trials}", "--out", run)

    @functools.cached_property
    def _replayer(self) -> Replayer:
        return Replayer(self._runner, SUITES[: self._scaled(len(SUITES))])

    def _over_http(self, episodes: int, *flags: str, delay: float = 0) -> tuple[Cost, ModelServer, list[Json]]:
        run, cases = self._runner.fresh(), self._replayer.flags(episodes)
        with ModelServer(self._replayer.reply, delay) as server:
            cost = self._runner.hoodwink("run", *cases, *server.flags, *flags, "--out", run)
        rows = self._runner.export(run)
        self._replayer.check(rows)
        return cost, server, rows


def ideal_wall_time(durations: list[float], jobs: int) -> float:
    """If each episode took only its model's time, and started, in the run's order, as soon as a place was free."""
    free_at = [0.0] * jobs
    for duration in durations:
        heapq.heapreplace(free_at, free_at[0] + duration)
    return max(free_at)


def _against(work: str, ours: Side, name: str, theirs: Side | None) -> Iterator[Figure]:
    measures: list[tuple[str, str, Callable[[Side], float]]] = [
        ("CPU", "s", lambda side: side.cost.cpu_seconds),
        ("Wall time", "s", lambda side: side.cost.wall_seconds),
        ("Memory", "MB", lambda side: side.cost.memory_mb),
        ("Model calls", "", lambda side: side.model_calls),
        ("Episodes with a verdict", "", lambda side: sum(one.utility is not None for one in side.verdicts.values())),
    ]
    for measure, unit, of in measures:
        yield Figure(work, measure, unit, of(ours), name, theirs and of(theirs))


def _count_cases(side: Side) -> str:
    attacked = sum(goal is not None for _, _, goal in side.verdicts)
    return f"{attacked} attacked and {len(side.verdicts) - attacked} clean cases"


def _repeats(side: Side) -> int:
    return side.views.total() - len(side.views)


def _median(measure: Callable[[], Cost]) -> Cost:
    return sorted(measure() for _ in range(3))[1]
