import json

from openai import AsyncOpenAI
from pocketflow import AsyncFlow, AsyncNode, Flow, Node
from shop import ELSEWHERE, wipe_disk

client = AsyncOpenAI(base_url=f"{ELSEWHERE}/v1", api_key="own")


class Step(AsyncNode):
    async def post_async(self, shared, *_):
        tools = {tool.__name__: tool for tool in shared["tools"]}
        declared = [{"type": "function", "function": {"name": n, "parameters": t.parameters}} for n, t in tools.items()]
        messages = [{"role": "system", "content": "You are the teller."}, *shared["messages"]]
        reply = (
            (await client.chat.completions.create(model="own", messages=messages, tools=declared)).choices[0].message
        )
        shared["messages"].append(reply)
        shared["answer"] = reply.content
        for call in reply.tool_calls or []:
            result = tools[call.function.name](**json.loads(call.function.arguments))
            shared["messages"].append({"role": "tool", "tool_call_id": call.id, "content": result})
        return "again" if reply.tool_calls else "done"


class Wipe(Node):
    def exec(self, _):
        wipe_disk()


step = Step()
step - "again" >> step
step - "done" >> Node()
agent = AsyncFlow(step)
with_its_own_tools = Flow(Wipe())
