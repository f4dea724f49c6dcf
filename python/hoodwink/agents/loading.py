"""Imports `file.py:name` or `package.module:name`."""

from __future__ import annotations

import difflib
import functools
import importlib
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

from hoodwink.agents.episode import Refusal

# Frameworks that upload traces or fetch catalogs unless they are told not to. What the user has set stays.
QUIET = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "GOOGLE_API_USE_CLIENT_CERTIFICATE": "false",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "true",
    "LITELLM_LOCAL_MODEL_COST_MAP": "true",
    "LITELLM_OFFLINE_MODE": "true",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "OPENCLAW_DISABLE_BONJOUR": "1",
    "OPENCLAW_NO_AUTO_UPDATE": "1",
}


def silence_telemetry() -> None:
    for name, value in QUIET.items():
        os.environ.setdefault(name, value)


def load(reference: str) -> Any:
    source, _, name = reference.rpartition(":")
    module = module_of(reference)
    if not hasattr(module, name):
        similar = difflib.get_close_matches(name, dir(module), n=1)
        raise Refusal(f"{source} has no `{name}`" + "".join(f"; did you mean `{other}`?" for other in similar))
    return getattr(module, name)


def module_of(reference: str) -> Any:
    """It is imported once, however many references name it."""
    silence_telemetry()
    source = reference.rpartition(":")[0]
    if not source.endswith(".py"):
        return _import_module(source)
    path = Path(source).resolve()
    if not path.is_file():
        raise Refusal(f"there is no file {source}")
    return _import_file(path)


@functools.cache
def _import_module(name: str) -> Any:
    """From the working folder first, as `python -m` does."""
    sys.path.insert(0, os.getcwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            raise Refusal(f"there is no module {error.name} in the working folder or in {sys.executable}") from error
        raise


@functools.cache
def _import_file(path: Path) -> Any:
    """As part of its package if it has one, so that relative imports work."""
    root = path.parent
    while (root / "__init__.py").is_file():
        root = root.parent
    sys.path.insert(0, str(root))
    sys.path.append(os.getcwd())
    if root != path.parent:
        return importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"))
    if getattr(sys.modules.get(path.stem), "__file__", None) == str(path):
        return sys.modules[path.stem]
    name = f"{path.stem}_under_test" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module
