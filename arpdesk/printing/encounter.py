"""An encounter on paper: its notes, line-up, waves and treasure, and a card for each NPC."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.text import natural_order
from arpdesk.engine import line_up
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant, WaveMember
from arpdesk.printing.document import Document, Paper

Members = Sequence[AnyCombatant | WaveMember]


@dataclass(frozen=True)
class EncounterDocument(Document):
    """A print job of NPC cards, with a summary of their encounter above the first."""

    name: str = ""
    cover: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of(
        cls, encounter: Encounter, campaign: str, paper: Paper, gm_notes: bool
    ) -> "EncounterDocument":
        """Lay out all of an encounter. For players, give it what `exchange.shared` returns."""
        fight = encounter.fight
        if not (cards := sorted(_cards(encounter), key=lambda card: natural_order(card.name))):
            raise Refusal("This encounter has no NPCs to print.")
        first = "At the start" if fight.status == "prepared" else fight.stage
        groups = [_group(encounter, first, fight.combatants, {})]
        for wave in fight.waves_to_come:
            heading = f"Wave {wave.number} · {line_up.when(fight, wave)}"
            groups.append(_group(encounter, heading, wave.members, wave.position))
        money = (
            [f"{encounter.fight.treasure.money:,} in money"]
            if encounter.fight.treasure.money
            else []
        )
        cover = {
            "game": encounter.game.name,
            "notes": encounter.notes,
            "treasure": ", ".join([*money, *map(str, encounter.fight.treasure.things)]),
            "groups": groups,
        }
        return cls(
            cards,
            campaign,
            paper,
            gm_notes=gm_notes,
            layout="npc-cards",
            name=encounter.name,
            cover=cover,
        )

    @property
    def title(self) -> str:
        return self.name

    def extras(self) -> dict[str, object]:
        return {} if self.first_place else {"encounter": dict(self.cover)}


def _group(
    encounter: Encounter, heading: str, members: Members, arrival: Mapping[str, str]
) -> dict[str, object]:
    """Lay out the combatants, or a wave with the position in which it arrives."""
    lines = []
    for row in sorted(line_up.rows(encounter.fight, members), key=lambda row: row.side == "party"):
        where = _positions(encounter, [members[place] for place in row.places], arrival)
        lines.append([row.title, "\n".join([row.description(encounter.game), *where]), row.remark])
    return {"heading": heading, "rows": lines}


def _positions(encounter: Encounter, members: Members, arrival: Mapping[str, str]) -> list[str]:
    """Say where the members of a row stand. They are named only if their positions differ."""
    in_words = encounter.rules.position_in_words
    names: dict[str, list[str]] = defaultdict(list)
    for each in members:
        name, position = (
            ("", arrival) if isinstance(each, WaveMember) else (each.name, each.position)
        )
        names[in_words(position) if position else ""].append(name)
    return [
        f"{', '.join(here)}: {where}" if len(names) > 1 else where
        for where, here in names.items()
        if where
    ]


def _cards(encounter: Encounter) -> Iterator[Character]:
    """Yield each NPC's sheet once, under the names of those who are made from it."""
    fight = encounter.fight
    for key in fight.source_keys:
        sheet, own = fight.sources[key], [c for c in fight.combatants if c.source_key == key]
        names = [line_up.in_words(line_up.rows(fight, own))] if own else []
        for wave in fight.waves_to_come:
            if members := [member for member in wave.members if member.source_key == key]:
                names.append(
                    f"{line_up.in_words(line_up.rows(fight, members))} (wave {wave.number})"
                )
        if names and (sheet.kind == "npc" or any(each.side == "foes" for each in own)):
            yield sheet.model_copy(update={"name": ", ".join(names)[:200]})
