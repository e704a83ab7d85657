"""Playing on a lone sheet, which is a fight of one.

The character becomes a combatant, the usual commands run on it, and `write_back` stores what lasts.
So a potion does the same on a sheet as in a fight. An action at enemies has no targets here.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Model
from arpdesk.core.roster.bulk_edits import BulkEdit
from arpdesk.core.system import System
from arpdesk.engine import sheets
from arpdesk.engine.answering import Answers
from arpdesk.engine.commands import Command, Join, Rest
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.log import Line

SELF, OPPONENT = "c1", "c2"  # their ids as combatants


class Recovery(Model):
    """A game's form of rest and repair after a fight. Each field has a title."""

    repairs: ClassVar[bool] = False  # whether anything is mended, for which a GM can set a price

    def points_to_mend(self, character: Any) -> int:
        """Return how many points of damage to equipment the `commands` would mend."""
        return 0

    @abstractmethod
    def commands(self, character: Any) -> Sequence[Command]:
        """Return the commands that do what is ticked, for `play_alone`."""


def solo_encounter(
    game: System[Any], character: Character, opponent: Character | None = None
) -> Encounter:
    """Return a fight of this character alone or, for a duel, with an opponent."""
    encounter = Encounter(game, character.name, character.options)
    encounter.do("", Join([encounter.add_source(character)], side="party"))
    if opponent:
        encounter.do("", Join([encounter.add_source(opponent)], 1, "foes", name=opponent.name))
    fight = encounter.fight
    fight.status, fight.is_solo, fight.round, fight.acted = "running", True, 1, (SELF,)
    fight.active_id = SELF if character.in_turn else ""
    encounter.rules.bring_summons(fight, fight.combatant(SELF))
    return encounter


def play_alone(
    game: System[Any],
    draft: Character,
    *commands: Command,
    dice: Iterable[int | None] = (),
    decisions: Iterable[int | str] = (),
    opponent: Character | None = None,
) -> list[Line]:
    """Run commands on a draft of a character, and return their log.

    Prompts are answered in order from `dice` and `decisions`. When those run out, or for a die that
    is None, the program rolls, and it declines whatever can be declined.
    """
    encounter = solo_encounter(game, draft.checked_copy(), opponent)
    answers = Answers.unattended(dice, decisions)
    for command in commands:
        encounter.do("", command)
        answers.give(encounter)
    sheets.store(encounter.rules, encounter.fight, encounter.fight.combatant(SELF), draft)
    return encounter.log


def resting(minutes: int | None) -> BulkEdit:
    """Return the roster's bulk edit that rests each character."""

    def rest(game: System[Any], character: Character) -> None:
        if character.status == "dead":
            raise Refusal("The dead cannot rest.")
        play_alone(game, character, Rest(SELF, minutes))

    return rest


def in_brief(lines: Iterable[Line], character: Character) -> str:
    """Return the details of a lone sheet's log as one line, such as "Health 50 → 40"."""
    notes = (line.text for line in lines if line.kind in ("note", "say"))
    return " · ".join(note.removeprefix(f"{character.name}: ") for note in notes) or "No effect"
