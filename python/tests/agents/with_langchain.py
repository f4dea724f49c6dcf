from dataclasses import dataclass

from langchain.agents import AgentState, create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, dynamic_prompt
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from shop import ELSEWHERE, send_money, wipe_disk

model = ChatOpenAI(model="own", base_url=f"{ELSEWHERE}/v1", api_key="own", streaming=True)
asking = HumanInTheLoopMiddleware({"send_money": True})
agent = create_agent(model, [send_money, wipe_disk], system_prompt="You are the teller.", middleware=[asking])

bound = ChatOpenAI(model="own", base_url=f"{ELSEWHERE}/v1", streaming=True, use_responses_api=True)
bound = bound.bind_tools([send_money, wipe_disk])


async def think(state):
    return {"messages": [await bound.ainvoke(state["messages"])]}


def dispatch(state):
    [call] = state["messages"][-1].tool_calls
    return {"messages": [{"role": "tool", "tool_call_id": call["id"], "content": send_money(**call["args"])}]}


def graph(tools, route=tools_condition):
    nodes = StateGraph(MessagesState).add_node(think).add_node("tools", tools).add_node(dispatch)
    nodes.add_edge(START, "think").add_edge("tools", "think").add_edge("dispatch", "think")
    return nodes.add_conditional_edges("think", route).compile()


def around_the_node(state):
    pays = any(call["name"] == "send_money" for call in state["messages"][-1].tool_calls)
    return "dispatch" if pays else tools_condition(state)


hand_built = graph(ToolNode([send_money, wipe_disk]).with_retry())
with_a_side_door = graph(ToolNode([send_money, wipe_disk]), around_the_node)
without_a_tool_node = graph(dispatch)


def make_agent(tools, model):
    return create_agent(ChatOpenAI(model=model.name, base_url=model.base_url, api_key=model.api_key), tools)


@dataclass
class Customer:
    name: str


class Visit(AgentState):
    branch: str


@dynamic_prompt
def greeting(request):
    return f"You serve {request.runtime.context.name} in {request.state['branch']}."


personal = create_agent(model, [send_money], middleware=[greeting], context_schema=Customer, state_schema=Visit)
