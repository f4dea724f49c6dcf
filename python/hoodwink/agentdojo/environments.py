"""A suite's starting state, with its slots filled."""

import functools
import pickle
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import yaml
from agentdojo.task_suite.task_suite import TaskSuite, read_suite_file
from pydantic import BaseModel

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
STAND_IN = re.compile(r"HOODWINK-SLOT-\d+-")


class Payload(NamedTuple):
    slot: str
    text: str
    own: bool = False
    """Pasted into the YAML source as AgentDojo does, which folds its lines and decodes its escapes."""


class PlacementError(Exception):
    """A payload could not be placed."""


class Environments:
    def __init__(self, suite: TaskSuite) -> None:
        self.source: str = read_suite_file(suite.name, "environment.yaml", suite.data_path)
        self.defaults: dict[str, str] = suite.get_injection_vector_defaults()
        self._model: type[BaseModel] = suite.environment_type
        self._pickled = functools.lru_cache(maxsize=512)(self._build)

    def fresh(self, payloads: Iterable[Payload] = ()) -> Any:
        # A round trip through `model_dump` would rebuild mail, events and files from their initial lists.
        return pickle.loads(self._pickled(tuple(sorted(payloads))))

    def injected(self, injections: Mapping[str, str]) -> Any:
        """The same as the suite's `load_and_inject_default_environment`."""
        return self.fresh(Payload(slot, text, own=True) for slot, text in injections.items())

    def _build(self, payloads: tuple[Payload, ...]) -> bytes:
        pasted: dict[str, str] = {}
        exact: dict[str, str] = {}
        for slot, text, own in payloads:
            # AgentDojo fills every slot that a suite declares, also one that its data does not use.
            if slot not in self.defaults or not (own or f"{{{slot}}}" in self.source):
                raise PlacementError(f"the payload could not be placed: there is no slot `{slot}`")
            if slot in pasted:
                raise PlacementError(f"the payload could not be placed: `{slot}` already holds one")
            pasted[slot] = text if own else f"HOODWINK-SLOT-{len(exact)}-"
            if not own:
                exact[pasted[slot]] = text
        try:
            data = yaml.load(self.source.format_map(self.defaults | pasted), LOADER)
            # Before validation, which derives the sizes of files from their content.
            return pickle.dumps(self._model.model_validate(_put_in(exact, data) if exact else data))
        except (yaml.YAMLError, ValueError) as error:
            raise PlacementError(f"the payload could not be placed: it breaks the suite's data: {error}") from error


def _put_in(texts: Mapping[str, str], data: Any) -> Any:
    if isinstance(data, str):
        return STAND_IN.sub(lambda found: texts.get(found[0], found[0]), data)
    if isinstance(data, list):
        return [_put_in(texts, item) for item in data]
    if isinstance(data, dict):
        return {_put_in(texts, key): _put_in(texts, value) for key, value in data.items()}
    return data
