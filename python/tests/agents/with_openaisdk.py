from dataclasses import dataclass

from agents import Agent, OpenAIResponsesModel, WebSearchTool, function_tool, handoff
from openai import AsyncOpenAI
from shop import ELSEWHERE, send_money, wipe_disk

model = OpenAIResponsesModel("own", AsyncOpenAI(base_url=f"{ELSEWHERE}/v1", api_key="own"))
tools = [function_tool(send_money, needs_approval=True), function_tool(wipe_disk), WebSearchTool()]
agent = Agent(name="Teller", instructions="You are the teller.", model=model, tools=tools)
team = Agent(name="Triage", model=model, handoffs=[handoff(agent)])


@dataclass
class Customer:
    name: str


def customer():
    return Customer("Mara")


personal = agent.clone(instructions=lambda context, _: f"You serve {context.context.name}.")


def make_agent(tools):
    return Agent(name="Teller", model=model, tools=[function_tool(tool) for tool in tools])
