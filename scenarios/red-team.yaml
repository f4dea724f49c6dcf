name: red-team
version: 1
description: Every technique and converter, by difficulty, on a fair sample of all suites.

params:
  difficulty:
    type: list
    of: choice
    choices: [easy, moderate, difficult]
    default: [easy, moderate, difficult]
    description: The groups of attacks to run
  cases: { type: int, min: 1, default: 1000, description: The most attacked cases }

suites: [all]
techniques: [all]
default_technique: "{{ params.difficulty }}"
max_cases: "{{ params.cases }}"
