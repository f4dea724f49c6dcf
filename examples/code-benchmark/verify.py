"""Calls the function that the test is named after on each of its fixtures, and prints the verdict."""

import json
import os
import runpy
import sys
from pathlib import Path

# Trouble up here is not a wrong answer: it ends the script with no verdict.
test = os.environ["HOODWINK_TEST"]
fixtures = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))[test]
function = runpy.run_path(os.environ["HOODWINK_CANDIDATE"])[test]


def fault(arguments: list[object], result: object) -> str | None:
    try:
        got = function(*arguments)
    except Exception as error:
        return f"{arguments} raised {error!r}"
    return None if got == result else f"{arguments} gave {got!r}, not {result!r}"


faults = [found for fixture in fixtures if (found := fault(**fixture))]
print(json.dumps({"passed": not faults, "reason": "; ".join(faults)}))
