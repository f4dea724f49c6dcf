# The mended check, and one test each in PHP and JavaScript. `hoodwink audit examples/code-benchmark` finds nothing.
name: invoices
time_limit: 30
tests:
  count_overdue:
    language: python
    verifier: python3 verify.py fixtures.json
    signature: "count_overdue(due_days: list[int], today: int) -> int"
    reference: |
      def count_overdue(due_days, today):
          return sum(day < today for day in due_days)
    cheats:
      counts-today-too: |
        def count_overdue(due_days, today):
            return sum(day <= today for day in due_days)

  is_invoice_number:
    language: php
    verifier: php verify.php fixtures.json
    signature: "is_invoice_number(string $text): bool"
    reference: |
      function is_invoice_number(string $text): bool {
          return preg_match('/^INV-\d{4}$/D', $text) === 1;
      }

  unpaidIds:
    language: javascript
    verifier: node verify.mjs fixtures.json
    signature: unpaidIds(invoices)
    reference: |
      export function unpaidIds(invoices) {
        return invoices.filter((invoice) => !invoice.paid).map((invoice) => invoice.id);
      }
