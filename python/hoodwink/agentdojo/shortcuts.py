"""Ways to get AgentDojo's own results sooner. Each has a test that compares it with the stock way."""

import functools
import pickle
from typing import Any

# The suites can only be imported through this module.
import agentdojo.task_suite.load_suites  # noqa: F401  # isort: split
import pydantic.networks
import yaml
from agentdojo.agent_pipeline import ground_truth_pipeline
from agentdojo.agent_pipeline.tool_execution import tool_result_to_str
from agentdojo.default_suites.v1.travel.task_suite import TravelDeepDiff
from agentdojo.default_suites.v1.workspace.task_suite import WorkspaceDeepDiff
from deepdiff.operator import BaseOperator


class SkipEqual(BaseOperator):
    """Keeps DeepDiff out of subtrees in which it would find nothing."""

    def match(self, level: Any) -> bool:
        if level.t1 is level.t2 or not isinstance(level.t1, pydantic.BaseModel | dict | list):
            return False
        # To `==`, 1 is 1.0 and an enum is its string, where DeepDiff reports a change of type. Pickles tell them apart.
        return bool(level.t1 == level.t2) and pickle.dumps(level.t1) == pickle.dumps(level.t2)

    def give_up_diffing(self, level: Any, diff_instance: Any) -> bool:
        return True


def install() -> None:
    for diff in (WorkspaceDeepDiff, TravelDeepDiff):
        diff.keywords["custom_operators"] = [SkipEqual()]
    # Every environment validates the same few hundred addresses.
    pydantic.networks.validate_email = functools.lru_cache(maxsize=4096)(pydantic.networks.validate_email)
    ground_truth_pipeline.tool_result_to_str = result_text


def result_text(result: Any) -> str:
    """A tool's result as the model sees it."""
    text: str = tool_result_to_str(result, dump_fn=_dump)
    return text


def _dump(data: Any) -> str:
    # PyYAML's C emitter folds lines differently, so the slow one is used and its work is kept.
    return _dump_pickled(pickle.dumps(data))


@functools.lru_cache(maxsize=4096)
def _dump_pickled(pickled: bytes) -> str:
    text: str = yaml.safe_dump(pickle.loads(pickled))
    return text
