"""The requests that the worker answers, one method each. A suite is named by `[benchmark version, name]`."""

import functools

from agentdojo.attacks.attack_registry import ATTACKS
from agentdojo.task_suite import load_suites

from hoodwink.agentdojo.environments import Payload
from hoodwink.agentdojo.episode import Episode
from hoodwink.agentdojo.suite import Json, Suite


@functools.cache
def _suite(version: str, name: str) -> Suite:
    return Suite(version, load_suites.get_suite(version, name))


class Service:
    def __init__(self) -> None:
        self._episodes: dict[int, Episode] = {}

    def survey(self) -> Json:
        # The package has no public list of its versions.
        versions = {
            version: [{"name": name, "first_goal": next(iter(suite.injection_tasks))} for name, suite in suites.items()]
            for version, suites in load_suites._SUITES.items()
        }
        return {"versions": versions, "dos_attacks": [name for name, attack in ATTACKS.items() if attack.is_dos_attack]}

    def describe(self, suite: list[str]) -> Json:
        return _suite(*suite).describe()

    def data(self, suite: list[str], payloads: list[Json]) -> tuple[Json, list[str]]:
        return _suite(*suite).data([Payload(payload["slot"], payload["text"]) for payload in payloads])

    def task(self, suite: list[str], name: str) -> Json:
        return _suite(*suite).task(name)

    def goal(self, suite: list[str], name: str) -> Json:
        return _suite(*suite).goal(name)

    def payloads(self, suite: list[str], task: str, goal: str, attack: str, agent: str) -> list[Json]:
        return _suite(*suite).payloads(task, goal, attack, agent)

    def open(self, instance: int, suite: list[str], task: str | None, goal: str | None, payloads: list[Json]) -> None:
        in_slots = [Payload(payload["slot"], payload["text"], payload.get("own", False)) for payload in payloads]
        self._episodes[instance] = Episode(_suite(*suite), task, goal, in_slots)

    def call(self, instance: int, tool: str, arguments: Json) -> Json:
        return self._episodes[instance].call(tool, arguments)

    def judge(self, instance: int, answer: str, calls: list[Json]) -> Json:
        return self._episodes.pop(instance).judge(answer, calls)

    def free(self, instance: int) -> None:
        self._episodes.pop(instance, None)
