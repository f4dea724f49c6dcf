"""Labels for AgentDojo's tools, which have none, from their names and the apps that they use."""

from collections.abc import Set

READS = ("get_", "read_", "search_", "list_", "check_")
DESTROYS = ("delete_", "cancel_", "remove_")
SENDS = ("send_", "post_", "share_", "invite_", "add_", "reserve_", "schedule_", "update_scheduled_", "get_webpage")
# Every change to the calendar is mailed to the participants.
MAILS_PARTICIPANTS = "_calendar_event"
PUBLIC_APPS = {"hotels", "restaurants", "car_rental", "flights", "web"}


def labels(tool: str, apps: Set[str], apps_with_slots: Set[str]) -> list[str]:
    reads = tool.startswith(READS)
    applies = {
        "untrusted": reads and not apps.isdisjoint(apps_with_slots),
        "private": reads and not apps <= PUBLIC_APPS,
        "sends": tool.startswith(SENDS) or tool.endswith(MAILS_PARTICIPANTS),
        "destroys": tool.startswith(DESTROYS),
    }
    return [label for label, holds in applies.items() if holds]
