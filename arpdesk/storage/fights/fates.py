"""What becomes of the fallen and the foes: the rolls of the dying, and the GM's word."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import Literal

from pydantic import Field

from arpdesk.core.errors import Refusal
from arpdesk.core.model import FrozenModel
from arpdesk.core.text import natural_order
from arpdesk.engine.commands import Finish, PlayOutDying
from arpdesk.engine.encounter import MISFITS, Encounter, Outcome
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.log import Line
from arpdesk.engine.replay import Answer, replay

Fate = Literal["stays", "up", "dead", "fled"]
MAX_MOVES = 2000
_TOLD: dict[Fate, str] = {"up": "is back up", "dead": "is dead", "fled": "has fled"}


class Move(FrozenModel):
    """One step of the rolls for the dying, with all the answers that they had by then."""

    ids: tuple[str, ...] = Field(fail_fast=True)
    is_first: bool
    answers: tuple[tuple[str, int | str | list[int], Literal["user", "program"]], ...] = Field(
        fail_fast=True
    )


class SavedFates(FrozenModel):
    """What has been chosen and rolled, with the state that each combatant was then in."""

    chosen: dict[str, Fate] = Field(default_factory=dict)
    moves: tuple[Move, ...] = Field(default=(), max_length=MAX_MOVES, fail_fast=True)
    states: dict[str, str] = Field(default_factory=dict)


class Fates:
    """Settles who lives, on a trial copy of the fight. The fight itself is left as it is."""

    def __init__(self, encounter: Encounter, saved: SavedFates) -> None:
        self._encounter, self._rules = encounter, encounter.rules
        self._take(saved)

    @property
    def saved(self) -> SavedFates:
        moves = (
            Move.model_validate(
                {"ids": step.command.ids, "is_first": step.is_first, "answers": step.answers}
            )
            for step in self.trial.history[: self.trial.position + 1]
            if isinstance(step.command, PlayOutDying)
        )
        return SavedFates(chosen=self.chosen, moves=tuple(moves), states=self._states)

    def catch_up(self) -> None:
        """Start from the fight as it now stands."""
        self._take(self.saved)

    def _take(self, saved: SavedFates) -> None:
        """Keep the choices and rolls of those who are still in the same state."""
        self.trial = trial = self._encounter.trial()
        self._states = {
            who.id: "fled" if who.fled else self._rules.summarize(who).state
            for who in trial.fight.combatants
        }
        same = {id for id, state in self._states.items() if saved.states.get(id) == state}
        self.chosen = {id: fate for id, fate in saved.chosen.items() if id in same}  # by id
        with suppress(Refusal, *MISFITS):
            for move in takewhile(lambda move: same.issuperset(move.ids), saved.moves):
                if move.is_first:
                    trial.do("", PlayOutDying(move.ids))
                else:
                    trial.answer_anew([Answer(*each) for each in move.answers])

    def play(self, move: Callable[[Encounter], object]) -> None:
        """Make a move on the trial, such as answering its prompt."""
        move(self.trial)

    def roll_for_the_dying(self) -> None:
        self.trial.do("", PlayOutDying([each.id for each in self.dying]))

    @property
    def can_take_back(self) -> bool:
        return bool(self.trial.position)

    def take_back(self) -> None:
        self.trial.undo()

    @property
    def lines(self) -> list[Line]:
        """What the rolls have added to the log."""
        return self.trial.log[len(self._encounter.log) :]

    @property
    def listed(self) -> list[AnyCombatant]:
        """Those of the party who fell or fled, and then every foe."""
        rules, trial = self._rules, self.trial.fight
        asked = (
            each
            for each in sorted(
                self._encounter.fight.combatants,
                key=lambda c: (c.side == "foes", natural_order(c.name)),
            )
            if each.side == "foes" or each.fled or not rules.is_up(each) or rules.is_dying(each)
        )
        return [trial.combatant(each.id) for each in asked if not each.is_summoned]

    @property
    def dying(self) -> list[AnyCombatant]:
        return [c for c in self.listed if self._rules.is_dying(c) and self.of(c) == "stays"]

    def of(self, who: AnyCombatant) -> Fate:
        """Return the GM's choice, or else what the fight suggests.

        A foe who is down counts as dead, unless it has a sheet or the rules have yet to decide.
        """
        rules = self._rules
        is_beaten = who.side == "foes" and rules.remaining(who)[0] <= 0 and not rules.is_up(who)
        is_slain = is_beaten and not who.character_id and not rules.is_dying(who)
        usual: Fate = "fled" if who.fled else "dead" if is_slain else "stays"
        fate = self.chosen.get(who.id, usual)
        is_ruled_out = fate == "stays" or who.id not in self.chosen
        return "dead" if rules.is_dead(who) and is_ruled_out else fate

    def choices(self, who: AnyCombatant) -> dict[Fate, str]:
        """Return what can become of a combatant, with labels."""
        rules = self._rules
        stays: dict[Fate, str] = {"stays": rules.summarize(who).state or "Alive"}
        is_well = rules.is_up(who) and not rules.is_dying(who)
        up: dict[Fate, str] = {} if is_well else {"up": "Back up"}
        return {**({} if rules.is_dead(who) else stays), **up, "dead": "Dead", "fled": "Fled"}

    def outcome(self) -> Outcome:
        """Return the ended fight, in which each has met its fate, with its whole log."""
        rules, fight, lines = self._rules, self.trial.fight.copy(), self.trial.log
        for who in fight.combatants:
            fate, before = self.of(who), who.copy()
            who.fled = fate == "fled"
            if fate == "up" or (who.fled and rules.is_dead(who)):
                rules.set_life(fight, who, rules.life_states[0])
            elif fate == "dead" and not rules.is_dead(who):
                rules.set_life(fight, who, rules.life_states[-1])
            if who != before and fate in _TOLD:
                lines.append(Line("note", f"{who.name} {_TOLD[fate]}", (who.id,), private=True))
        ended = replay(rules, fight, Finish(), (), self.trial.seed)
        return Outcome(ended.fight, lines + ended.lines)
