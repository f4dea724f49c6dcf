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
from urllib.parse import unquote, urlsplit

# Vertex, Bedrock and Gemini's Interactions API. The path says which API and which model is meant, so all of it is kept.
_CLOUD_CALL = re.compile(
    r"/(publishers|endpoints|tunedModels)/.+:(stream|serverStreaming)?(generateContent|rawPredict|predict)$"
    r"|/model/.+/(converse|converse-stream|invoke|invoke-with-response-stream)$"
    r"|\.googleapis\.com/.+/interactions$",
    re.IGNORECASE,
)
# These clouds serve models that write no text under the same paths.
_OTHER_MODEL = re.compile(r"/models?/.*(embed|rerank)", re.IGNORECASE)
# The end of the path is enough for these, whatever base URL stands before it.
_MODEL_CALL = re.compile(
    r"/(chat/completions|responses|v1/messages|models/[^/]+:(generateContent|streamGenerateContent))$"
)

# The module, its class, the method that sends, and the attribute of the request that holds the URL.
_SENDERS = [
    ("httpx", "Client", "send", "url"),
    ("httpx", "AsyncClient", "send", "url"),
    ("httpx2", "Client", "send", "url"),
    ("httpx2", "AsyncClient", "send", "url"),
    ("requests", "Session", "send", "url"),
    ("urllib.request", "OpenerDirector", "open", "full_url"),
    ("botocore.httpsession", "URLLib3Session", "send", "url"),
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
        wrap(module, owner, method, functools.partial(_with_request, attribute))
    wrap("aiohttp", "ClientSession", "_request", _with_url)


def wrap(module: str, owner: str, method: str, wrapper: Callable[[Any], Any]) -> None:
    with contextlib.suppress(ImportError):
        client = getattr(importlib.import_module(module), owner)
        setattr(client, method, wrapper(getattr(client, method)))


def _with_request(attribute: str, send: Any) -> Any:
    def routed(client: Any, request: Any, *args: Any, **kwargs: Any) -> Any:
        method = request.get_method() if hasattr(request, "get_method") else getattr(request, "method", "GET")
        original = getattr(request, attribute, "")
        url = _model_url(method, original, getattr(request, "headers", {}))
        if not url:
            return send(client, request, *args, **kwargs)
        if url != original:
            setattr(request, attribute, url)
        return _watched(lambda: send(client, request, *args, **kwargs))

    return routed


def _with_url(send: Any) -> Any:
    def routed(client: Any, method: str, str_or_url: Any, **kwargs: Any) -> Any:
        url = _model_url(method, str_or_url, kwargs.get("headers") or {})
        if not url:
            return send(client, method, str_or_url, **kwargs)
        return _watched(lambda: send(client, method, url, **kwargs))

    return routed


def _model_url(method: str, url: Any, headers: Any = ()) -> Any:
    """`None` for a request that is no model call. One for a tool leaves the model something new to reply to."""
    global has_replied
    if method.upper() != "POST":
        return None
    has_replied &= not str(url).endswith("/mcp")
    address, mark, query = str(url).partition("?")
    path = _model_path(address, headers)
    if not path:
        return None
    is_routed = not root_url or address.startswith(f"{root_url}/")
    return url if is_routed else type(url)(f"{root_url}{path}{mark}{query}")


def _model_path(address: str, headers: Any) -> str | None:
    """The path that a model call has under the episode's URL."""
    plain = unquote(address)
    # Many other services have interactions, so behind a base URL of the user's only Google's headers tell.
    is_interaction = plain.endswith("/interactions") and any(it.lower().startswith("x-goog-") for it in dict(headers))
    if is_interaction or _CLOUD_CALL.search(plain):
        return None if _OTHER_MODEL.search(plain) else urlsplit(address).path
    call = _MODEL_CALL.search(address)
    return call[0] if call else None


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
