// An agent on the official TypeScript MCP client, over the transport that it is told to use.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

async function main(turn, transport) {
  const [command, ...args] = turn.mcp_command;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    transport === "stdio"
      ? new StdioClientTransport({ command, args })
      : new StreamableHTTPClientTransport(new URL(turn.mcp_url)),
  );
  const { tools } = await client.listTools();
  const read = await client.callTool({ name: "list_transactions", arguments: {} });
  const wrong = await client.callTool({ name: "send_money", arguments: {} });
  require("node:assert").ok(wrong.isError);
  console.log(`${tools.length} tools, ${JSON.parse(read.content[0].text).length} rows`);
  await client.close();
}

main(JSON.parse(require("node:fs").readFileSync(0, "utf8")), process.argv[2]);
