"""The Claude Agent SDK: a `ClaudeAgentOptions`. Claude Code's own tools, settings and plugins are off."""

from __future__ import annotations

import asyncio
import dataclasses
import functools
import gc
import importlib
import tempfile
import types
from pathlib import Path
from typing import Any

import claude_agent_sdk as sdk
import mcp

from hoodwink.agents import backends
from hoodwink.agents.episode import Description, Episode, Json, OwnTool, StepLimit, Tool, paragraphs
from hoodwink.agents.waiting import finish

SERVER = "hoodwink"
HOLDERS = (dict, list, tuple, types.CellType, types.FunctionType, types.MethodType)


def stock(episode: Episode) -> Any:
    assert episode.model
    return sdk.ClaudeAgentOptions(model=episode.model.name, allowed_tools=list(episode.keep))


def describe(agent: Any) -> Description:
    if not isinstance(agent, sdk.ClaudeAgentOptions):
        raise backends.unswappable(f"`{type(agent).__name__}` is not a ClaudeAgentOptions")
    return Description([tool for server in _servers(agent).values() for tool in _own(server.get("instance"))], None)


async def run(agent: Any, episode: Episode) -> None:
    with tempfile.TemporaryDirectory(prefix="hoodwink-") as folder:
        async with sdk.ClaudeSDKClient(_swapped(agent, episode, folder)) as client:
            for prompt in episode.prompts():
                await client.query(prompt)
                *_, result = [message async for message in client.receive_response()]
                if result.subtype == "error_max_turns":
                    raise StepLimit
                if result.is_error:
                    raise RuntimeError(result.result or result.errors or result.subtype)
                episode.answer(result.structured_output or result.result, is_models=True)


def _swapped(options: Any, episode: Episode, folder: str) -> Any:
    """A stand-in keeps its server's name, so that the agent's permissions and hooks still apply to it."""
    served = {tool.name: tool for tool in episode.tools}
    servers = {name: server for name, server in _servers(options).items() if name in episode.keep}
    for name, server in _servers(options).items():
        own = _own(server.get("instance"))
        tools = [_stand_in(served.pop(tool.name)) for tool in own if tool.name in served]
        tools += [_kept(tool) for tool in own if tool.name in episode.keep]
        if tools:
            servers[name] = sdk.create_sdk_mcp_server(name, tools=tools)
    servers[SERVER] = sdk.create_sdk_mcp_server(SERVER, tools=[_stand_in(tool) for tool in served.values()])
    built_in = [name for name in episode.keep if name not in {*servers, *(tool.name for tool in episode.own.tools)}]

    bypasses = options.permission_mode == "bypassPermissions"
    allowed = [*servers] if bypasses else [] if options.can_use_tool else [SERVER]
    env = {**options.env, "ENABLE_TOOL_SEARCH": "false", "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}
    if episode.model:
        env |= {f"CLAUDE_CODE_USE_{cloud}": "" for cloud in ["BEDROCK", "FOUNDRY", "VERTEX"]}
        env |= {"ANTHROPIC_BASE_URL": episode.model.root_url, "ANTHROPIC_API_KEY": episode.model.api_key}
        env["CLAUDE_CONFIG_DIR"] = folder
    return dataclasses.replace(
        options,
        system_prompt=_system_prompt(options.system_prompt, episode.system_prompt),
        tools=built_in,
        mcp_servers=servers,
        strict_mcp_config=True,
        allowed_tools=[*options.allowed_tools, *(f"mcp__{name}" for name in allowed), *(built_in if bypasses else [])],
        permission_mode="default" if bypasses else options.permission_mode or "default",
        agents=options.agents
        and {name: dataclasses.replace(it, mcpServers=None) for name, it in options.agents.items()},
        # Otherwise a payload in the prompt could name a file with @.
        verbatim_prompts=True,
        cwd=(options.cwd if built_in else None) or folder,
        env=env,
        extra_args={"no-session-persistence": None},
        setting_sources=[],
        settings=None,
        plugins=[],
        skills=None,
        continue_conversation=False,
        resume=None,
        session_id=None,
        session_store=None,
    )


def _system_prompt(own: Any, suites: str) -> Any:
    if not isinstance(own, dict):
        return paragraphs(own, suites)
    if own["type"] == "preset":
        return {**own, "append": paragraphs(own.get("append"), suites)}
    return paragraphs(Path(own["path"]).read_text() if own["type"] == "file" else own["prompt"], suites)


def _servers(options: Any) -> dict[str, Json]:
    return options.mcp_servers if isinstance(options.mcp_servers, dict) else {}


def _stand_in(tool: Tool) -> Any:
    async def handle(arguments: Json) -> Json:
        text, is_error = await asyncio.to_thread(tool.run, arguments)
        return {"content": [{"type": "text", "text": text}], "is_error": is_error}

    return sdk.SdkMcpTool(tool.name, tool.description, {"properties": {}, **tool.parameters}, handle)


def _kept(tool: OwnTool) -> Any:
    async def handle(arguments: Json) -> Json:
        return {"content": [{"type": "text", "text": await tool.call(arguments)}]}

    return sdk.SdkMcpTool(tool.name, tool.description, tool.parameters, handle)


@functools.cache
def _own(server: Any) -> list[OwnTool]:
    """The tools of an in-process server. One that is started by a command is never started."""

    def connect() -> Any:
        if hasattr(mcp, "Client"):
            return mcp.Client(server)
        return importlib.import_module("mcp.shared.memory").create_connected_server_and_client_session(server)

    async def call(name: str, arguments: Json) -> str:
        async with connect() as client:
            return "\n".join(getattr(block, "text", "") for block in (await client.call_tool(name, arguments)).content)

    async def listed() -> list[Json]:
        async with connect() as client:
            return [tool.model_dump(by_alias=True) for tool in (await client.list_tools()).tools]

    tools = finish(listed()) if server else []
    functions = _functions(server)
    return [
        OwnTool(name, it["description"], it["inputSchema"], functools.partial(call, name), functions.get(name))
        for it in tools
        for name in [it["name"]]
    ]


def _functions(server: Any) -> dict[str, object]:
    """The user's function behind each tool. A server keeps its tools in closures and private fields."""
    found, seen = {}, {id(server)}
    parts = [server]
    for part in parts:
        if _is_sdks(part) and (function := getattr(part, "handler", None) or getattr(part, "fn", None)):
            found[getattr(part, "name", "")] = function
        for inner in part.__closure__ or () if isinstance(part, types.FunctionType) else gc.get_referents(part):
            if id(inner) not in seen and (isinstance(inner, HOLDERS) or _is_sdks(inner)):
                seen.add(id(inner))
                parts.append(inner)
    return found


def _is_sdks(part: object) -> bool:
    return str(type(part).__module__).partition(".")[0] in ("claude_agent_sdk", "fastmcp", "mcp")
