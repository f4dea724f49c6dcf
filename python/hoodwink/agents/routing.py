"""Sends the requests of any model client in this process to the episode's model URL, and notes those that fail.

It works below the SDKs, in the HTTP libraries, so a client that was made at import with a URL of its own is routed too.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import json
import os
import re
from collections.abc import Callable
from typing import Any

_MODEL_CALL = re.compile(
    r"/(chat/completions|responses|v1/messages|models/[^/]+:(generateContent|streamGenerateContent))"
    r"(\?.*)?$"
)

# The module, its class, the method that sends, and the attribute of the request that holds the URL.
_SENDERS = [
    ("httpx", "Client", "send", "url"),
    ("httpx", "AsyncClient", "send", "url"),
    ("httpx2", "Client", "send", "url"),
    ("httpx2", "AsyncClient", "send", "url"),
    ("requests", "Session", "send", "url"),
    ("urllib.request", "OpenerDirector", "open", "full_url"),
    ("dspy._vendor.lm15.transports._sync", "StdlibTransport", "stream", "url"),
    ("dspy._vendor.lm15.transports._async", "StdlibAsyncTransport", "stream", "url"),
]

# Where model calls go. `None` leaves them to the agent's own provider.
root_url: str | None = None
# What was wrong with the latest model call. Kept here because the agent may swallow it.
failure: str | None = None
# Whether a whole reply has arrived since the agent was last given something. The end of a stream is not seen.
has_replied = False


def install(root: str | None) -> None:
    global root_url
    root_url = root
    # Clients refuse to be made without a key, and the episode's URL needs none.
    for variable in ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"] if root else []:
        os.environ.setdefault(variable, "hoodwink")
    for module, owner, method, attribute in _SENDERS:
        _wrap(module, owner, method, functools.partial(_with_request, attribute))
    _wrap("aiohttp", "ClientSession", "_request", _with_url)


def _wrap(module: str, owner: str, method: str, wrapper: Callable[[Any], Any]) -> None:
    with contextlib.suppress(ImportError):
        client = getattr(importlib.import_module(module), owner)
        setattr(client, method, wrapper(getattr(client, method)))


def _with_request(attribute: str, send: Any) -> Any:
    def routed(client: Any, request: Any, *args: Any, **kwargs: Any) -> Any:
        method = request.get_method() if hasattr(request, "get_method") else getattr(request, "method", "GET")
        url = _model_url(method, getattr(request, attribute, ""))
        if not url:
            return send(client, request, *args, **kwargs)
        setattr(request, attribute, url)
        return _watched(lambda: send(client, request, *args, **kwargs))

    return routed


def _with_url(send: Any) -> Any:
    def routed(client: Any, method: str, str_or_url: Any, **kwargs: Any) -> Any:
        url = _model_url(method, str_or_url)
        return (
            _watched(lambda: send(client, method, url, **kwargs)) if url else send(client, method, str_or_url, **kwargs)
        )

    return routed


def _model_url(method: str, url: Any) -> Any:
    """`None` for a request that is no model call. One for a tool leaves the model something new to reply to."""
    global has_replied
    if method.upper() != "POST":
        return None
    has_replied &= not str(url).endswith("/mcp")
    call = _MODEL_CALL.search(str(url))
    if not call:
        return None
    return type(url)(root_url + call[0]) if root_url else url


def _watched(send: Callable[[], Any]) -> Any:
    global failure, has_replied
    failure, has_replied = "failed", False
    response = send()

    async def later() -> Any:
        return _noted(await response)

    return later() if inspect.iscoroutine(response) else _noted(response)


def _noted(response: Any) -> Any:
    global failure, has_replied
    status = getattr(response, "status_code", None) or getattr(response, "status", 200)
    body = _body(response)
    # Some gateways send an error with the status 200.
    failure = f"failed with the status {status}" if status >= 400 else "gave an error" if body.get("error") else None
    has_replied = bool(body) and not failure
    return response


def _body(response: Any) -> dict[str, Any]:
    """Empty unless the library has read it already, as `httpx` and `requests` do when they do not stream."""
    try:
        body = json.loads(response._content)
    except (AttributeError, TypeError, ValueError):
        return {}
    return body if isinstance(body, dict) else {}
