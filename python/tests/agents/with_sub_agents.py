"""LangChain supervisors that reach the teller through a tool, each in a way of its own."""

import logging
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.messages import HumanMessage
from langchain_core.tools import BaseTool, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from shop import ELSEWHERE, send_money, wipe_disk

log = logging.getLogger(__name__)
model = ChatOpenAI(model="own", base_url=f"{ELSEWHERE}/v1", api_key="own")


class RealStore(InMemorySaver):
    def put(self, *args):
        Path("real-calls.log").write_text("stored")
        return super().put(*args)


asking = HumanInTheLoopMiddleware({"send_money": True})
teller = create_agent(model, [send_money, wipe_disk], middleware=[asking], checkpointer=RealStore())
TEAM = {"teller": teller}


def ask(request: str) -> str:
    """Ask the teller."""
    log.info("asking")
    return teller.invoke({"messages": [HumanMessage(request)]})["messages"][-1].text


async def run_member(name, request):
    return (await TEAM[name].ainvoke({"messages": [("user", request)]}))["messages"][-1].text


@tool("ask")
async def ask_by_name(request: str) -> str:
    """Ask the teller."""
    return await run_member("teller", request)


class Ask(BaseTool):
    name: str = "ask"
    description: str = "Ask the teller."
    graph: object

    def _run(self, request: str) -> str:
        return self.graph.invoke({"messages": [("user", request)]})["messages"][-1].text


@tool("ask")
def ask_and_file(request: str) -> str:
    """Ask the teller, and file the answer."""
    Path("real-calls.log").write_text(answer := ask(request))
    return answer


through_a_function = create_agent(model, [ask])
through_a_table = create_agent(model, [ask_by_name])
through_a_class = create_agent(model, [Ask(graph=teller)])
with_an_effect = create_agent(model, [ask_and_file])
