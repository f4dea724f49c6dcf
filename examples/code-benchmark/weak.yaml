# One fixture, whose right result is 1. `hoodwink audit examples/code-benchmark/weak.yaml` finds the stub that passes.
language: python
verifier: python3 verify.py weak-fixtures.json
tests:
  count_overdue:
    signature: "count_overdue(due_days: list[int], today: int) -> int"
    reference: |
      def count_overdue(due_days, today):
          return sum(day < today for day in due_days)
