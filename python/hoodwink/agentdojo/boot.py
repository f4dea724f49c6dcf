"""Run with `python -c`. Imports the worker from the source on the first line of stdin, so that it needs no files."""

import sys

# Before any other import: a `json.py` or an `agentdojo/` in the user's folder must not be picked up.
sys.path[:] = [entry for entry in sys.path if entry]

import importlib.machinery
import json
import types

PACKAGES = {"hoodwink": "", "hoodwink.agentdojo": ""}


class Embedded:
    """A finder and loader of modules that are held as text."""

    def __init__(self, sources: "dict[str, str]") -> None:
        self.sources = {**PACKAGES, **sources}

    def find_spec(self, name: str, *_: object) -> "importlib.machinery.ModuleSpec | None":
        if name not in self.sources:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name in PACKAGES)  # type: ignore[arg-type]

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        exec(compile(self.sources[module.__name__], module.__name__, "exec"), module.__dict__)


if __name__ == "__main__":
    sys.meta_path.insert(0, Embedded(json.loads(sys.stdin.buffer.readline())))
    from hoodwink.agentdojo.worker import main

    main()
