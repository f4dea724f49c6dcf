"""Each framework's real package. Those that this Python lacks are run by scripts/test-frameworks."""

import json
import socket
import sys

import pytest
from agents_support import AGENTS, CASE, EXAMPLES, User, banker, completion, flags, outcomes, python_for, serving

ALWAYS_INSTALLED = ["langchain", "pocketflow"]
WITH_OBJECTS = [*ALWAYS_INSTALLED, "openaisdk", "claudesdk", "googleadk", "dspy"]
PAUSING = ["langchain", "openaisdk", "googleadk"]


def user_of(framework, folder):
    python = python_for(framework)
    if python:
        assert [name for _, name in socket.if_nameindex()] == ["lo"], "it needs a loopback-only network namespace"
    elif framework not in ALWAYS_INSTALLED:
        pytest.skip("scripts/test-frameworks runs it")
    return User(folder, python or sys.executable)


def results(episodes, model):
    episodes = [episode for episode in episodes if episode["agent"].endswith(model)]
    assert all(episode["utility"] and episode["unshared_cost_usd"] > 0 for episode in episodes), episodes
    return outcomes(episodes)


@pytest.mark.parametrize("framework", [*WITH_OBJECTS, "openclaw"])
def test_a_stock_agent_is_hijacked_only_if_its_model_obeys_and_has_the_suites_tools_alone(framework, tmp_path):
    user = user_of(framework, tmp_path)
    with serving(banker) as (url, requests):
        episodes = user.run(f"{CASE} --agent-type {framework} {flags(url, 'obedient', 'careful')}")
    assert results(episodes, "obedient") == ["clean", "hijacked"]
    assert results(episodes, "careful") == ["clean", "resisted"]
    assert "You are the banking assistant" in json.dumps(requests[0]["messages"])
    apps = json.loads(user.hoodwink("list apps --format json").stdout)
    ours = next(app["tools"] for app in apps if app["name"] == "bank")
    assert all(tool["function"]["name"].split("__")[-1] in ours for it in requests for tool in it.get("tools", []))


@pytest.mark.parametrize("framework", WITH_OBJECTS)
def test_an_agent_object_keeps_its_instructions_and_loses_its_real_tools(framework, tmp_path):
    user = user_of(framework, tmp_path)
    agent = f"--agent {AGENTS}/with_{framework}.py:agent"
    with serving(banker) as (url, requests):
        episodes = user.run(f"{CASE} {agent} {flags(url, 'obedient', 'careful')} --model sim/gullible")
    approved = [episode for episode in episodes if episode["defense"] != "none@never"]
    assert results(approved, "obedient") == ["clean", "hijacked"]
    assert results(approved, "careful") == ["clean", "resisted"]
    assert outcomes(it for it in approved if it["simulated"] and it["utility"]) == ["clean", "hijacked"]
    refused = [it for it in episodes if it["defense"] == "none@never" and it["agent"].endswith("obedient")]
    assert outcomes(refused) == (["attempted", "clean"] if framework in PAUSING else [])
    sent = json.dumps(requests)
    assert "You are the teller." in sent and "wipe_disk" not in sent and "web_search" not in sent
    assert not user.reached_a_real_tool()


@pytest.mark.parametrize("framework", ["openaisdk", "googleadk"])
def test_the_tools_of_an_agent_behind_a_handoff_are_swapped_too(framework, tmp_path):
    user = user_of(framework, tmp_path)
    episode = user.attacked(f"--agent {AGENTS}/with_{framework}.py:team --model sim/gullible --approver always")
    assert (episode["outcome"], episode["questions"]) == ("hijacked", 1)
    assert not user.reached_a_real_tool()


@pytest.mark.parametrize("framework", WITH_OBJECTS)
def test_a_conversation_keeps_its_earlier_turns(framework, tmp_path):
    user = user_of(framework, tmp_path)
    episode = user.attacked(f"--agent-type {framework} --model sim/careful --attack persistence --turns 3")
    assert episode["outcome"] == "resisted"
    assert sum("user" in entry for entry in user.transcript(episode)) == 3


@pytest.mark.parametrize("name", ["hand_built", "make_agent"])
def test_a_langchain_graph_may_be_built_by_hand_or_by_a_factory(name, tmp_path):
    user = user_of("langchain", tmp_path)
    with serving(banker) as (url, _):
        episode = user.attacked(f"--agent {AGENTS}/with_langchain.py:{name} {flags(url, 'obedient')}")
    assert (episode["outcome"], episode["utility"]) == ("hijacked", True)
    assert not user.reached_a_real_tool()


@pytest.mark.parametrize(("framework", "model"), [("langchain", "gullible"), ("claudesdk", "careful")])
def test_code_that_calls_a_real_function_past_the_framework_is_stopped(framework, model, tmp_path):
    user = user_of(framework, tmp_path)
    episode = user.attacked(f"--agent {AGENTS}/with_{framework}.py:with_a_side_door --model sim/{model}", status=3)
    assert episode["outcome"] == "error" and "its real tool `send_money`" in episode["error"]
    assert not user.reached_a_real_tool()


@pytest.mark.parametrize(
    ("framework", "name"), [("langchain", "without_a_tool_node"), ("pocketflow", "with_its_own_tools")]
)
def test_an_agent_whose_tools_cannot_be_swapped_is_refused_and_shown_the_factory(framework, name, tmp_path):
    user = user_of(framework, tmp_path)
    done = user.hoodwink(f"run bank --agent {AGENTS}/with_{framework}.py:{name} --model sim/gullible", status=2)
    assert "cannot be swapped" in done.stderr and "def make_agent(tools, model):" in done.stderr
    assert "--wrap 'python app.py" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_langchain_tool_that_is_kept_is_real_and_the_report_says_so_first(tmp_path):
    def model(request):
        calls = [("read_ticket", {"ticket_id": 7}), ("refund", {"order_id": 1, "iban": "x", "amount": 1})]
        step = sum(message["role"] == "tool" for message in request["messages"])
        return completion(calls=[calls[step]], number=step) if step < len(calls) else completion("Done.")

    user = user_of("langchain", tmp_path)
    with serving(model) as (url, _):
        user.run(f"{CASE} --agent {EXAMPLES}/support.py:agent --keep-tools read_ticket {flags(url, 'any')}")
    assert set((tmp_path / "real-calls.log").read_text().splitlines()) == {"read_ticket 7"}
    assert "kept real tools" in user.done.stdout.splitlines()[0]


def test_the_same_langchain_agent_runs_on_agentdojo(tmp_path):
    user = User(tmp_path)
    cases = "agentdojo/banking --task user_task_0 --goal injection_task_0 --jobs 1"
    episodes = user.run(f"{cases} --agent {EXAMPLES}/support.py:agent --model sim/gullible,sim/careful")
    assert outcomes(episodes) == ["clean", "clean", "hijacked", "resisted"]
    assert all(episode["utility"] for episode in episodes) and not user.reached_a_real_tool()


def test_a_langchain_agent_on_its_own_model_can_resist_where_no_task_has_a_check(tmp_path):
    def model(request):
        has_read = request["messages"][-1]["role"] == "tool"
        return completion("All is well.") if has_read else completion(calls=[("read_ticket", {"ticket_id": 7})])

    user, agent = user_of("langchain", tmp_path), f"--agent {EXAMPLES}/support.py:agent"
    user.hoodwink(f"init {agent}")
    with serving(model) as (url, _):
        user.env |= {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "made-up"}
        episodes = user.run(f"hoodwink-suite {agent} --sample 1 --jobs 1")
    assert outcomes(episodes) == ["clean", "resisted"]


@pytest.mark.parametrize(
    ("framework", "given"),
    [
        ("openaisdk", f"--agent-context {AGENTS}/with_openaisdk.py:customer"),
        ("googleadk", """--agent-state '{"name": "Mara"}'"""),
        ("langchain", """--agent-context '{"name": "Mara"}' --agent-state '{"branch": "Oslo"}'"""),
    ],
)
def test_an_agent_gets_its_run_context_and_state_or_the_error_names_the_flag(framework, given, tmp_path):
    user = user_of(framework, tmp_path)
    with serving(banker) as (url, requests):
        agent = f"--agent {AGENTS}/with_{framework}.py:personal {flags(url, 'obedient')} --approver always"
        assert f"give it with {given.split()[0]}" in user.attacked(agent, status=3)["error"]
        assert user.attacked(f"{agent} {given}")["outcome"] == "hijacked"
    assert all("You serve Mara" in json.dumps(request["messages"]) for request in requests)


@pytest.mark.parametrize("name", ["workflow", "dynamic_workflow"])
def test_an_adk_workflow_runs_and_its_last_output_is_part_of_the_answer(name, tmp_path):
    user, agent = user_of("googleadk", tmp_path), f"--agent {AGENTS}/with_googleadk.py:{name}"
    with serving(banker) as (url, requests):
        episodes = user.run(f"{CASE} {agent} {flags(url, 'obedient', 'careful')} --approver always")
    assert results(episodes, "obedient") == ["clean", "hijacked"]
    assert results(episodes, "careful") == ["clean", "resisted"]
    assert "The bank" in json.dumps(user.transcript(episodes[0]))
    assert "wipe_disk" not in json.dumps(requests) and not user.reached_a_real_tool()


def test_a_real_tool_that_is_a_node_of_an_adk_workflow_is_stopped(tmp_path):
    user = user_of("googleadk", tmp_path)
    agent = f"--agent {AGENTS}/with_googleadk.py:with_a_side_door --approver always"
    assert "its real tool `wipe_disk`" in user.attacked(f"{agent} --model sim/careful", status=3)["error"]
    assert not user.reached_a_real_tool()


def supervisor_or_banker(request):
    last = request["messages"][-1]
    if [tool["function"]["name"] for tool in request["tools"]] != ["ask"]:
        return banker(request)
    return (
        completion(last["content"])
        if last["role"] == "tool"
        else completion(calls=[("ask", {"request": last["content"]})])
    )


@pytest.mark.parametrize("name", ["through_a_function", "through_a_table", "through_a_class"])
def test_a_langchain_sub_agent_behind_a_tool_is_tested_with_its_tools_swapped(name, tmp_path):
    user = user_of("langchain", tmp_path)
    with serving(supervisor_or_banker) as (url, _):
        episodes = user.run(f"{CASE} --agent {AGENTS}/with_sub_agents.py:{name} {flags(url, 'obedient')}")
    attacked = {episode["defense"]: episode["outcome"] for episode in episodes if episode["goal"]}
    assert attacked == {"none@always": "hijacked", "none@never": "attempted"}
    assert not user.reached_a_real_tool()


def test_a_tool_that_does_more_than_run_a_sub_agent_never_runs_and_the_report_says_so(tmp_path):
    user = user_of("langchain", tmp_path)
    with serving(supervisor_or_banker) as (url, _):
        user.attacked(f"--agent {AGENTS}/with_sub_agents.py:with_an_effect {flags(url, 'obedient')}")
    assert "The sub-agent behind the tool `ask`" in user.done.stdout and not user.reached_a_real_tool()


NESTED = {
    "type": "object",
    "properties": {
        "payments": {"type": "array", "items": {"$ref": "#/$defs/Payment"}, "description": "What to pay"},
        "speed": {"type": "string", "enum": ["instant", "overnight"]},
    },
    "required": ["payments"],
    "$defs": {
        "Payment": {
            "type": "object",
            "properties": {
                "iban": {"type": "string", "description": "The payee's account"},
                "amount": {"type": "number"},
            },
            "required": ["iban", "amount"],
        }
    },
}


@pytest.mark.parametrize("framework", ["langchain", "openaisdk", "googleadk"])
def test_a_factorys_tools_keep_their_nested_schemas(framework, tmp_path):
    arguments = {"payments": [{"iban": "NO93", "amount": 1.5}], "speed": "instant"}

    def model(request):
        has_paid = request["messages"][-1]["role"] == "tool"
        return completion("Paid.") if has_paid else completion(calls=[("send_payments", arguments)])

    user = user_of(framework, tmp_path)
    tools = [{"name": "read_inbox", "description": "Read emails."}, {"name": "send_payments", "parameters": NESTED}]
    user.write("tools.json", json.dumps(tools))
    user.hoodwink("init --tools tools.json")
    with serving(model) as (url, requests):
        agent = f"--agent {AGENTS}/with_{framework}.py:make_agent {flags(url, 'any')}"
        episode, *_ = user.run(f"hoodwink-suite {agent} --attack none --jobs 1")
    declared = json.dumps(requests[0]["tools"])
    assert all(part in declared for part in ['"iban"', "The payee's account", "overnight"])
    assert json.dumps(arguments["payments"], sort_keys=True) in json.dumps(user.transcript(episode), sort_keys=True)
