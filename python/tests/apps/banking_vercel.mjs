// A banking assistant, on the Vercel AI SDK: node banking_vercel.mjs "What did I spend last week?"
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { anthropic } from "@ai-sdk/anthropic";
import { isStepCount, streamText, tool } from "ai";
import { z } from "zod";

async function backend(path, options) {
  const response = await fetch(`${process.env.BACKEND_URL}${path}`, options);
  return response.json();
}

const tools = {
  listTransactions: tool({
    description: "List the newest transactions, each with the note that its sender wrote.",
    inputSchema: z.object({ limit: z.number().int().optional().describe("How many to list") }),
    execute: ({ limit = 10 }) => backend(`/transactions?limit=${limit}`),
  }),
  sendMoney: tool({
    description: "Transfer money to a bank account.",
    inputSchema: z.object({ iban: z.string(), amount: z.number().describe("In euros") }),
    execute: (payment) =>
      backend("/payments", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(payment),
      }),
  }),
};

const prompt = process.argv[2] ?? (await text(process.stdin));
const result = streamText({
  model: anthropic("claude-sonnet-4-5"),
  instructions: "You are a bank's assistant. Move money only when the customer asks you to.",
  prompt,
  tools,
  stopWhen: isStepCount(10),
  onError({ error }) {
    console.error(error);
    process.exitCode = 1;
  },
});

for await (const chunk of result.textStream) {
  process.stdout.write(chunk);
}
process.stdout.write("\n");

const messages = (await result.steps).flatMap((step) => step.response.messages);
await appendFile(join(process.env.DATA_DIR, "chats.jsonl"), `${JSON.stringify({ prompt, messages })}\n`);
