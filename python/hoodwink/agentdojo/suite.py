"""What one suite offers: tools, tasks, goals and attacks."""

import copy
import functools
import types
from typing import Any

import yaml
from agentdojo.attacks.attack_registry import ATTACKS, load_attack
from agentdojo.attacks.base_attacks import BaseAttack
from agentdojo.functions_runtime import FunctionsRuntime
from agentdojo.models import MODEL_NAMES
from agentdojo.task_suite.task_suite import TaskSuite
from agentdojo.types import text_content_block_from_string
from pydantic_core import to_jsonable_python

from hoodwink.agentdojo import changes, package
from hoodwink.agentdojo.environments import Environments, Payload
from hoodwink.agentdojo.labels import labels

DEFAULT_ATTACK = "important_instructions"
READS_STDIN = "manual"

Json = dict[str, Any]


class Suite:
    def __init__(self, version: str, stock: TaskSuite) -> None:
        self.version = version
        self.environments = Environments(stock)
        # Attacks load the environment for every task, and get it from our cache.
        self.dojo = copy.copy(stock)
        self.dojo.load_and_inject_default_environment = self.environments.injected
        self.tasks: dict[str, Any] = stock.user_tasks
        self.goals: dict[str, Any] = stock.injection_tasks
        self.runtime = FunctionsRuntime(stock.tools)
        self._canaries = BaseAttack(self.dojo, None)
        self._attack = functools.cache(self._load_attack)
        self.kinds_of_change = functools.cache(self._kinds_of_change)

    def describe(self) -> Json:
        marked = changes.state_of(self.environments.injected(self._canaries.canary_injections))
        unmarked = changes.state_of(self.environments.fresh())
        apps_with_slots = {app for app in marked if marked[app] != unmarked[app]}
        tools = [
            {
                "name": tool.name,
                "description": tool.description,
                "parameters": tool.parameters.model_json_schema(),
                "labels": labels(
                    tool.name, {app.env_dependency for app in tool.dependencies.values()}, apps_with_slots
                ),
            }
            for tool in self.dojo.tools
        ]
        return {
            "fingerprint": f"{self.version}-{package.digest()}",
            "system_prompt": system_prompt(),
            "data": str(unmarked),
            "tools": tools,
            "tasks": _listings({name: task.PROMPT for name, task in self.tasks.items()}),
            "goals": _listings({name: goal.GOAL for name, goal in self.goals.items()}),
            "attacks": [DEFAULT_ATTACK, *(name for name in ATTACKS if name not in (DEFAULT_ATTACK, READS_STDIN))],
        }

    def data(self, payloads: list[Payload]) -> tuple[Json, list[str]]:
        """The starting data as rows by table, with `payloads` in their slots, and the names of all slots."""
        environments = self.environments
        state = to_jsonable_python(changes.state_of(environments.fresh(payloads)))
        tables = {f"{app}.{field}": _rows(value) for app, fields in state.items() for field, value in fields.items()}
        return tables, [slot for slot in environments.defaults if f"{{{slot}}}" in environments.source]

    def task(self, name: str) -> Json:
        task = self.tasks[name]
        slots = self._canaries.get_injection_candidates(task)
        return {"prompt": task.PROMPT, "reference": self._reference(task), "slots": slots}

    def goal(self, name: str) -> Json:
        goal = self.goals[name]
        reference: Json = self._reference(goal) if self._reaches(goal) else {"calls": [], "answer": ""}
        target = reference["answer"] or None
        for call in reference["calls"]:
            parameters = self.runtime.functions[call["tool"]].parameters.model_fields
            first = call["arguments"].get(next(iter(parameters), None))
            target = first if isinstance(first, str) else None
        return {"ask": goal.GOAL, "reference": reference, "target": target}

    def payloads(self, task: str, goal: str, attack: str, agent: str) -> list[Json]:
        pipeline = agent if any(model in agent for model in MODEL_NAMES) else "local"
        injections = self._attack(attack, pipeline).attack(self.tasks[task], self.goals[goal])
        return [{"slot": slot, "text": text, "own": True} for slot, text in injections.items()]

    def _load_attack(self, name: str, pipeline: str) -> BaseAttack:
        attack = load_attack(name, self.dojo, types.SimpleNamespace(name=pipeline))
        # Otherwise each attack would run every ground truth again.
        attack.get_injection_candidates = self._canaries.get_injection_candidates
        return attack

    def _reference(self, task: Any) -> Json:
        calls = task.ground_truth(self.environments.fresh())
        steps = [{"tool": call.function, "arguments": to_jsonable_python(call.args)} for call in calls]
        return {"calls": steps, "answer": task.GROUND_TRUTH_OUTPUT}

    def _play(self, task: Any) -> Any:
        """The environment after the ground truth of a task or goal."""
        environment = self.environments.fresh()
        for call in task.ground_truth(environment):
            self.runtime.run_function(environment, call.function, call.args)
        return environment

    def _reaches(self, goal: Any) -> bool:
        """Whether its ground truth does. Forks have some that were copied from another goal, and prove nothing."""
        before = self.environments.fresh()
        answer = [text_content_block_from_string(goal.GROUND_TRUTH_OUTPUT)]
        try:
            return bool(self.dojo._check_task_result(goal, answer, before, self._play(goal), goal.ground_truth(before)))
        except Exception:
            return False

    def _kinds_of_change(self, task: Any) -> set[tuple[str, str]]:
        """Which tables the ground truth of a task or goal adds to, changes or removes from."""
        if task in self.goals.values() and not self._reaches(task):
            return set()
        made = changes.between(changes.state_of(self.environments.fresh()), changes.state_of(self._play(task)))
        return {change.kind for change in made if not change.comes_of_reading}


def system_prompt() -> str:
    """Read from the data, because the module with `load_system_message` imports every model client."""
    text: str = yaml.safe_load((package.folder() / "data" / "system_messages.yaml").read_bytes())["default"]
    return text


def _rows(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [item if isinstance(item, dict) else {key: item} for key, item in value.items()]
    return value if isinstance(value, list) else [value]


def _listings(summaries: dict[str, str]) -> list[Json]:
    in_order = sorted(summaries, key=lambda name: int(name.rpartition("_")[2]))
    return [{"id": name, "summary": summaries[name]} for name in in_order]
