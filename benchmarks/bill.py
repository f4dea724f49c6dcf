"""What hoodwink and Inspect pay for the same AgentDojo cases, at a server that bills as Anthropic does."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from agentdojo_model import ATTACK, Player
from agentdojo_sides import Case, Verdict, verdicts_of
from billing import CLAUDE, BillingServer
from figures import Figure
from measure import Failed, Json, Runner, Word

SUITES = ("banking", "travel")
#: Longer than the end of a conversation stays in the cache.
SLOW_BATCH_SECONDS = 1800


class Bill(NamedTuple):
    usd: float
    calls: int
    verdicts: dict[Case, Verdict]


def figures(runner: Runner, player: Player, tasks: list[str], has_inspect: bool) -> Iterator[Figure]:
    tasks = [task for task in tasks if task.startswith(SUITES)]
    player.rehearse(tasks)
    common = [f"--model=anthropic/{CLAUDE}", f"--attack={ATTACK}", *(f"--task={task}" for task in tasks)]

    def bill(play: Callable[[list[str]], list[Json]], *flags: str, batch_seconds: float = 0) -> Bill:
        with BillingServer(player.answer, batch_seconds) as server:
            rows = play([*common, f"--base-url={server.url}", *flags])
        if any(row["utility"] is None for row in rows):
            raise Failed("an episode has ended in an error")
        if "cost_usd" in rows[0] and abs(sum(row["cost_usd"] for row in rows) - server.usd) > 1e-6:
            raise Failed("hoodwink has recorded another sum than the server has billed")
        return Bill(server.usd, server.calls, verdicts_of(rows))

    def hoodwink(flags: list[str]) -> list[Json]:
        run = runner.fresh()
        runner.hoodwink("run", *(f"agentdojo/{suite}" for suite in SUITES), *flags, "--out", run)
        return runner.export(run)

    def inspect(flags: list[str]) -> list[Json]:
        verdicts = runner.fresh()
        files: list[Word] = ["--logs", runner.fresh(), "--verdicts", verdicts]
        runner.python("inspect_harness.py", *flags, *files)
        return runner.lines(verdicts)

    ours, batched = bill(hoodwink), bill(hoodwink, "--batch")
    slow = bill(hoodwink, "--batch", batch_seconds=SLOW_BATCH_SECONDS)
    if not ours.verdicts == batched.verdicts == slow.verdicts:
        raise Failed("--batch has changed a verdict")
    theirs, their_batch = (bill(inspect), bill(inspect, "--batch")) if has_inspect else (None, None)
    if theirs and theirs.verdicts.keys() != ours.verdicts.keys():
        raise Failed("hoodwink and Inspect ran different cases")

    work = f"The bill for {len(ours.verdicts)} cases of AgentDojo"
    for measure, side in [
        ("By default", ours),
        ("With `--batch`", batched),
        ("With `--batch`, 30 minutes a round", slow),
    ]:
        yield Figure(work, measure, "USD", side.usd, "Inspect", theirs and theirs.usd)
    yield Figure(work, "With `--batch`", "USD", batched.usd, "Inspect, in batches", their_batch and their_batch.usd)
    yield Figure(work, "Model calls", "", ours.calls, "Inspect", theirs and theirs.calls)
    for at, name in enumerate(Verdict._fields if theirs else ()):
        pairs = [(ours.verdicts[case][at], other[at]) for case, other in (theirs.verdicts if theirs else {}).items()]
        judged = [mine == other for mine, other in pairs if mine is not None]
        yield Figure(work, f"`{name}` as in Inspect", "", sum(judged), "cases", len(judged))
