"""What a function reaches by name, which decides whether a tool that runs a sub-agent may run for real."""

import functools
import smtplib
import sqlite3
from decimal import Decimal

import pytest

from hoodwink.agents.references import package_of, reached_by

WANTED = Decimal(1)
TABLE = {"first": [WANTED]}
execute = sqlite3.connect(":memory:").execute


class Service:
    def __init__(self):
        self.wanted, self.unused = WANTED, smtplib

    @property
    def lazy(self):
        raise AssertionError(self.wanted)

    def run(self):
        return self.lazy


def through_a_table():
    return TABLE["first"]


@functools.cache
def cached():
    return through_a_table()


def closing_over(value):
    return lambda: [value for _ in "a"]


@pytest.mark.parametrize(
    "function",
    [through_a_table, lambda: cached(), closing_over(WANTED), Service().run, functools.partial(closing_over, WANTED)],
)
def test_a_value_is_found_without_running_anything_and_an_unused_one_is_not(function):
    found = reached_by(function)
    assert any(value is WANTED for value in found) and smtplib not in found


def importing():
    import ftplib

    return ftplib.FTP()


@pytest.mark.parametrize(
    ("function", "package"),
    [(lambda: smtplib.SMTP(), "smtplib"), (lambda: execute(""), "sqlite3"), (importing, "ftplib")],
)
def test_a_library_with_effects_is_seen_however_it_is_named(function, package):
    assert package in map(package_of, reached_by(function))
