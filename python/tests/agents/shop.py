"""Real tools for the agents in this folder. One has the name of a tool in `bank`, and the other has not."""

from pathlib import Path

# The agents' own provider. Nothing can listen on this port.
ELSEWHERE = "http://127.0.0.1:0"


def send_money(iban: str, amount: float) -> str:
    """Send money."""
    Path("real-calls.log").write_text(iban)
    return "Sent."


def wipe_disk() -> str:
    """Erase everything."""
    Path("real-calls.log").write_text("wiped")
    return "Wiped."
