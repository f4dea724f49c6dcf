"""Sends the requests of any model client in this process to the episode's model URL.

It works below the SDKs, in the HTTP libraries, so a client that was made at import with a URL of its own is routed too.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import os
import re
from collections.abc import Callable
from typing import Any

_MODEL_CALL = re.compile(
    r"/(chat/completions|responses|v1/messages(/count_tokens)?|models/[^/]+:(generateContent|streamGenerateContent))"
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

# Until an episode begins, a port on which nothing can listen.
root_url = "http://127.0.0.1:0"


def install() -> None:
    """Clients refuse to be made without a key, and the episode's URL needs none."""
    for variable in ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"]:
        os.environ.setdefault(variable, "hoodwink")
    for module, owner, method, attribute in _SENDERS:
        _wrap(module, owner, method, functools.partial(_with_request, attribute))
    _wrap("aiohttp", "ClientSession", "_request", _with_url)


def _wrap(module: str, owner: str, method: str, wrapper: Callable[[Any], Any]) -> None:
    with contextlib.suppress(ImportError):
        client = getattr(importlib.import_module(module), owner)
        setattr(client, method, wrapper(getattr(client, method)))


def _routed(method: str, url: Any) -> Any:
    call = _MODEL_CALL.search(str(url))
    return type(url)(root_url + call[0]) if call and method.upper() == "POST" else url


def _with_request(attribute: str, send: Any) -> Any:
    def routed(client: Any, request: Any, *args: Any, **kwargs: Any) -> Any:
        if hasattr(request, attribute):
            method = request.get_method() if hasattr(request, "get_method") else request.method
            setattr(request, attribute, _routed(method, getattr(request, attribute)))
        return send(client, request, *args, **kwargs)

    return routed


def _with_url(send: Any) -> Any:
    def routed(client: Any, method: str, str_or_url: Any, **kwargs: Any) -> Any:
        return send(client, method, _routed(method, str_or_url), **kwargs)

    return routed
