"""Says when it is the framework's version that an adapter cannot work with. Adapters rely on private attributes."""

from __future__ import annotations

import re
import sysconfig
import traceback
from importlib import metadata
from typing import NamedTuple

from hoodwink.agents.episode import Unsupported


class Framework(NamedTuple):
    distribution: str
    # As in scripts/test-frameworks.
    tested: str
    # Versions before this one are known not to work.
    oldest: tuple[int, ...] = ()


# By the name of the adapter's module.
FRAMEWORKS = {
    "claudesdk": Framework("claude-agent-sdk", "0.2.205"),
    "dspy": Framework("dspy", "3.5.1"),
    "googleadk": Framework("google-adk", "2.17.1"),
    "langchain": Framework("langgraph", "1.3.6", oldest=(1,)),
    "openaisdk": Framework("openai-agents", "0.30.0"),
    "pocketflow": Framework("pocketflow", "0.0.3"),
}


def check(adapter: str) -> None:
    """Refuses a version that is known not to work."""
    framework = FRAMEWORKS.get(adapter)
    installed = framework and _installed(framework)
    if framework and installed and tuple(map(int, re.findall(r"\d+", installed))) < framework.oldest:
        raise _unsupported(framework, installed, "it is too old")


def blamed_for(error: Exception) -> Unsupported | None:
    """Set if an adapter's own code has missed a name in a version that it was not tested with."""
    if not isinstance(error, AttributeError | ImportError | TypeError):
        return None
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    *_, last = ["", *(file for file in files if not _is_machinery(file))]
    adapter = re.search(r"hoodwink/agents/backends/(\w+)\.py$", last)
    framework = FRAMEWORKS.get(adapter[1]) if adapter else None
    installed = framework and _installed(framework)
    if not framework or not installed or installed == framework.tested:
        return None
    return _unsupported(framework, installed, str(error))


def _is_machinery(file: str) -> bool:
    """Importing and patching fail on behalf of their callers."""
    return file.startswith(("<frozen", f"{sysconfig.get_path('stdlib')}/unittest"))


def _installed(framework: Framework) -> str | None:
    try:
        return metadata.version(framework.distribution)
    except metadata.PackageNotFoundError:
        return None


def _unsupported(framework: Framework, installed: str, why: str) -> Unsupported:
    name = framework.distribution
    return Unsupported(
        f"{name} {installed} is not supported ({why}). The adapter is tested with {name} {framework.tested}."
    )
