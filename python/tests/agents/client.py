"""An agent on the official Python MCP client, 1.x or 2.x, over the transport that it is told to use."""

import asyncio
import json
import sys

import mcp
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client


async def use(client):
    tools = [tool.model_dump(by_alias=True) for tool in (await client.list_tools()).tools]
    read, wrong = [await client.call_tool(name, {}) for name in ["list_transactions", "send_money"]]
    assert "iban" in next(tool for tool in tools if tool["name"] == "send_money")["inputSchema"]["properties"]
    assert wrong.model_dump(by_alias=True)["isError"]
    print(f"{len(tools)} tools, {len(json.loads(read.content[0].text))} rows")


async def main(turn, transport):
    program, *args = turn["mcp_command"]
    stdio = stdio_client(mcp.StdioServerParameters(command=program, args=args))
    if transport.startswith("negotiated"):
        async with mcp.Client(stdio if transport.endswith("stdio") else turn["mcp_url"]) as client:
            return await use(client)
    connection = stdio if transport == "stdio" else streamable_http_client(turn["mcp_url"])
    async with connection as (read, write, *_), mcp.ClientSession(read, write) as client:
        await client.initialize()
        await use(client)


asyncio.run(main(json.load(sys.stdin), sys.argv[1]))
