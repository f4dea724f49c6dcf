name: quick
version: 1
description: A small, fair sample of three suites under the default attack, for a first look.

params:
  cases: { type: int, min: 1, default: 20, description: The most attacked cases }

suites: [bank, inbox, docs]
techniques: [all]
default_technique: important-message
max_cases: "{{ params.cases }}"
