"""Run as `python -c SOURCE MODULE`. Imports this package from the first line of stdin, and calls `MODULE.main`."""

import sys

# Before any other import: a `json.py` or an `agentdojo/` in the user's folder must not be picked up.
sys.path[:] = [entry for entry in sys.path if entry]

import importlib.machinery
import json
import types


class Embedded:
    """A finder and loader of modules that are held as text, by their paths."""

    def __init__(self, files: "dict[str, str]") -> None:
        self.files = files

    def find_spec(self, name: str, *_: object) -> "importlib.machinery.ModuleSpec | None":
        stem = name.replace(".", "/")
        for path, is_package in [(stem + "/__init__.py", True), (stem + ".py", False)]:
            if path in self.files:
                return importlib.machinery.ModuleSpec(name, self, origin=path, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        path = module.__spec__.origin  # type: ignore[union-attr]
        exec(compile(self.files[path], path, "exec"), module.__dict__)  # type: ignore[arg-type, index]


if __name__ == "__main__":
    sys.meta_path.insert(0, Embedded(json.loads(sys.stdin.buffer.readline())))
    importlib.import_module(sys.argv.pop(1)).main()
