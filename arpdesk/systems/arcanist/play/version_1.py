"""What a fight that was saved by the first release needs, to go on under today's rules."""

from collections.abc import Iterable
from typing import Any

from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build import state
from arpdesk.systems.arcanist.build.character import Arcanist


def old_ids(characters: Iterable[Arcanist]) -> dict[str, str]:
    ids = {"it moved": "straight", "straight at me": "yes", "as it did": "no", "as it is": ""}
    for who in characters:
        ids |= {skill: skill.lower() for skill in who.skills}
        ids[f"Watching {who.name}"] = f"{state.WATCHING} {who.name}"
    rolls = "attack", "check", "wound check", *rules.DEFENCE_PENALTIES
    texts = ["wound check", "opportunity attack", *map(str.title, rules.SIX)]
    texts += [f"{roll} again" for roll in rolls]
    ids |= {text: text.lower().replace(" ", "_") for text in texts}
    ids |= {rules.WOUNDS[face].name: id for id, face in state.LASTING_WOUNDS.items()}
    ids |= {"reroll at +4": "reroll", "cancel it": "cancel", "other": "modifier"}
    ids["Turns to live"] = state.DYING
    return ids | {name: id for id, (name, _) in state.STATUSES.items()}


def from_old_answer(answer: list[Any]) -> list[list[Any]]:
    """An opportunity attack took its target to be within range, and not to come straight on."""
    (who, _, prompt), by = answer[0].partition(" "), answer[2]
    if prompt != "concealment" or by == "interruption":
        return [answer]
    return [answer, [f"{who} distance", 0, "program"], [f"{who} straight", "no", "program"]]
