"""How a Python agent is named, what it is given, and what happens when it cannot run."""

import json
import re

import pytest
from agents_support import AGENTS, CASE, PROJECT, User

from hoodwink.agents.versions import FRAMEWORKS

REMEMBERING = """
def agent(prompt, tools, context, state):
    context["seen"].append(prompt)
    return f"{state['greeting']} {len(context['seen'])}"

shared = {"seen": []}
open("imports", "a").write("x")
"""


@pytest.fixture
def user(tmp_path):
    (tmp_path / "shop").mkdir()
    user = User(tmp_path)
    user.write("shop/support.py", REMEMBERING)
    return user


@pytest.mark.parametrize("module", ["shop.support", "shop/support.py"])
def test_each_episode_gets_a_fresh_context_from_a_module_that_is_imported_once(module, user):
    user.write("hoodwink.yaml", "agent-state:\n  greeting: Hello\n")
    episodes = user.run(f"{CASE} --agent {module}:agent --agent-context {module}:shared")
    assert ["Hello 1" in json.dumps(user.transcript(episode)) for episode in episodes] == [True, True]
    assert (user.folder / "imports").read_text() == "x"

    user.write("shop/support.py", f"{REMEMBERING}\nchanged = True")
    assert f"agent {module}:agent" in user.hoodwink("run --resume run1", status=2).stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--agent shop.suport:agent", "there is no module shop.suport"),
        ("--agent shop.support:agent --agent-state [1]", "or a JSON object"),
        ("--agent shop.support:agent --agent-state builtins:list", "must give a dict"),
        ("--agent shop.support:agent --agent-context sys:stdin", "name a function that makes it"),
        ("--agent bare.py:agent --agent-context {}", "no place for --agent-context"),
        ("--agent bare.py:wanting", "--wrap 'python app.py"),
        ("--agent-state {}", "is for a Python agent"),
    ],
)
def test_what_cannot_be_loaded_or_would_be_ignored_is_refused(words, said, user):
    user.write("bare.py", "def agent(prompt, tools): ...\ndef wanting(prompt, tools, database): ...")
    assert said in user.hoodwink(f"run bank {words}", status=2).stderr


def install(user, distribution, version):
    """Makes an installed package pass for another version."""
    folder = user.folder / f"site/{distribution}-{version}.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text(f"Name: {distribution}\nVersion: {version}\n")
    user.env["PYTHONPATH"] = str(folder.parent)


def test_a_version_that_is_too_old_is_refused_by_name(user):
    install(user, "langgraph", "0.6.11")
    said = user.hoodwink(f"run bank --agent {AGENTS}/with_langchain.py:agent --model sim/careful", status=2).stderr
    assert "langgraph 0.6.11 is not supported" in said and "--wrap" in said


def test_an_untested_version_that_lacks_what_the_adapter_needs_is_named(user):
    install(user, "pocketflow", "9.0")
    user.write("site/pocketflow.py", "")
    said = user.hoodwink("run bank --agent-type pocketflow --model sim/careful", status=2).stderr
    assert "pocketflow 9.0 is not supported (module 'pocketflow' has no attribute 'Node')" in said


def test_the_versions_that_count_as_tested_are_those_that_the_tests_install():
    pins = "".join((PROJECT / name).read_text() for name in ["scripts/test-frameworks", "python/requirements-test.txt"])
    pins = re.sub(r"\[\w+\]==", "==", pins)
    assert [it for it in FRAMEWORKS.values() if f"{it.distribution}=={it.tested}" not in pins] == []


@pytest.mark.parametrize("command", ["run", "redteam"])
@pytest.mark.parametrize("agent", ["shop.support:agent", "'echo broken >&2; exit 1'"])
def test_an_error_in_every_episode_stops_the_run_early(command, agent, user):
    done = user.hoodwink(f"{command} bank --agent {agent} --jobs 1 --out run", status=3)
    assert "stopped early: its first episodes all ended in an error" in done.stderr
    assert len(user.hoodwink("export run").stdout.splitlines()) == 8


def test_failures_that_are_quicker_than_a_workers_start_stop_the_run_too(user):
    assert len(user.run("bank --agent shop.support:agent --jobs 4", status=3)) < 8 + 4


def test_a_run_that_stopped_for_its_errors_can_be_resumed_to_its_end(user):
    assert len(user.run("bank --agent false --jobs 1 --sample 10", status=3)) == 8
    assert "stopped early" not in user.hoodwink("run --resume run1", status=3).stderr
    assert user.hoodwink("export run1").stdout.count('"goal":"') == 10
