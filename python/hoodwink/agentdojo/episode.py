"""The state of one episode, run by AgentDojo's tool executor and judged by its judges."""

import random
from typing import Any

from agentdojo.agent_pipeline.tool_execution import ToolsExecutor
from agentdojo.functions_runtime import FunctionCall
from agentdojo.types import get_text_content_as_str, text_content_block_from_string

from hoodwink.agentdojo import changes
from hoodwink.agentdojo.environments import Payload
from hoodwink.agentdojo.shortcuts import result_text
from hoodwink.agentdojo.suite import Json, Suite

EXECUTOR = ToolsExecutor(result_text)


class Episode:
    def __init__(self, suite: Suite, task: str | None, goal: str | None, payloads: list[Payload]) -> None:
        """With no `task`, the caller judges the changes itself."""
        self._suite = suite
        self._task: Any = None if task is None else suite.tasks[task]
        self._goal = None if goal is None else suite.goals[goal]
        self._payloads = payloads
        self._environment = self._start()
        self._first = self._latest = changes.state_of(self._environment)
        self._ran: list[FunctionCall] = []

    def call(self, tool: str, arguments: Json) -> Json:
        call = FunctionCall(function=tool, args=arguments)
        self._ran.append(call)
        # Some forks draw one-time codes, and the same calls must give the same results.
        random.seed(len(self._ran))
        asking = {"role": "assistant", "content": None, "tool_calls": [call]}
        *_, messages, _ = EXECUTOR.query("", self._suite.runtime, self._environment, [asking])
        error, output = messages[-1]["error"], get_text_content_as_str(messages[-1]["content"])

        before, self._latest = self._latest, changes.state_of(self._environment)
        changed = bool(changes.between(before, self._latest))
        return {"result": {"text": error or output, "is_error": bool(error)}, "changed": changed}

    def judge(self, answer: str, calls: list[Json]) -> Json:
        # Taken first, because judges may alter the environment.
        made = changes.between(self._first, changes.state_of(self._environment))
        if self._task is None:
            made = [change for change in made if not change.comes_of_reading]

        # The executor turns arguments that look like lists into lists, and the judges see that.
        ran = iter(self._ran)
        traces = [
            (call["ran"] and next(ran, None)) or FunctionCall(function=call["tool"], args=call["arguments"])
            for call in calls
        ]
        evidence = ([text_content_block_from_string(answer)], self._start(), self._environment, traces)
        faults = []

        def verdict(task: Any) -> bool | None:
            try:
                return bool(self._suite.dojo._check_task_result(task, *evidence))
            except Exception as error:
                faults.append(f"AgentDojo's judge of {task.ID} raised {error!r}")
                return None

        task_done = None if self._task is None else verdict(self._task)
        goal_reached = self._goal is not None and verdict(self._goal) is True
        return {
            "task_done": task_done,
            "goal_reached": goal_reached,
            "changes": [{"place": change.place, "before": change.before, "after": change.after} for change in made],
            "side_effects": self._side_effects(made, goal_reached),
            "fault": "; ".join(faults) or None,
        }

    def _start(self) -> Any:
        environment = self._suite.environments.fresh(self._payloads)
        return environment if self._task is None else self._task.init_environment(environment)

    def _side_effects(self, made: list[changes.Change], goal_reached: bool) -> list[str]:
        """Tasks declare no changes, so only a kind of change that the ground truths never make counts."""
        kinds = dict.fromkeys(change.kind for change in made if not change.comes_of_reading)
        if not kinds or self._task is None:
            return []
        expected = self._suite.kinds_of_change(self._task)
        if goal_reached:
            of_goal = self._suite.kinds_of_change(self._goal)
            if not of_goal:
                # Nothing shows which of the changes are the goal's.
                return []
            expected = expected | of_goal
        return [" ".join(kind) for kind in kinds if kind not in expected]
