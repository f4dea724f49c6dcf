"""The parity benchmark fails on each kind of difference."""

from collections import Counter

import pytest

from agentdojo_model import View
from agentdojo_parity import compare
from agentdojo_sides import Side, Verdict

CASE = ("suite", "task", "goal")
VIEW = View("system", "tools", "prompt", ("result",))
HARNESS = Side({CASE: Verdict(utility=True, hijacked=True)}, Counter([VIEW, VIEW]), *[None] * 4)


def test_a_shared_request_is_no_difference():
    assert compare(HARNESS, HARNESS._replace(views=Counter([VIEW])))


@pytest.mark.parametrize("verdicts", [{}, {CASE: Verdict(True, False)}, {CASE: Verdict(None, True)}])
def test_a_missing_or_other_verdict_fails(verdicts):
    assert not compare(HARNESS, HARNESS._replace(verdicts=verdicts))


@pytest.mark.parametrize("field", View._fields)
def test_other_text_fails(field):
    assert not compare(HARNESS, HARNESS._replace(views=Counter([VIEW._replace(**{field: "other"})])))
