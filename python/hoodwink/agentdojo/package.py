"""The installed `agentdojo` package, before it is imported."""

from __future__ import annotations

import hashlib
import importlib.metadata
import importlib.util
import sys
import types
from pathlib import Path

# The name that AgentDojo's Google client gives to a call without one. The tool executor imports it from there.
EMPTY_FUNCTION_NAME = "<empty-function-name>"


def installed() -> str | None:
    try:
        return importlib.metadata.version("agentdojo")
    except importlib.metadata.PackageNotFoundError:
        return None


def folder() -> Path:
    spec = importlib.util.find_spec("agentdojo")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'agentdojo'")
    return Path(spec.origin).parent


def digest() -> str:
    """A hash of the package's code and data, which a user may have edited."""
    root = folder()
    content = hashlib.sha256()
    for file in sorted([*root.rglob("*.py"), *root.rglob("*.yaml")]):
        content.update(file.read_bytes())
    return content.hexdigest()[:20]


def leave_out_model_clients() -> None:
    """Lets the suites be imported without the SDKs of four providers, which take most of the time and are not used."""
    pipeline = types.ModuleType("agentdojo.agent_pipeline")
    pipeline.__path__ = [str(folder() / "agent_pipeline")]
    google = types.ModuleType("agentdojo.agent_pipeline.llms.google_llm")
    vars(google)["EMPTY_FUNCTION_NAME"] = EMPTY_FUNCTION_NAME
    sys.modules.update({pipeline.__name__: pipeline, google.__name__: google})
