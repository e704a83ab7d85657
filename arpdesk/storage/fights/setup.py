"""Setting encounters up from a campaign's characters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.roster.bestiary import Template
from arpdesk.core.roster.thing_names import with_count
from arpdesk.core.system import System
from arpdesk.core.text import look_up, named_or_counted
from arpdesk.engine.answering import Answers
from arpdesk.engine.commands import Join, Refresh, Start
from arpdesk.engine.encounter import Encounter, HistoryStep
from arpdesk.engine.fight import SIDES, Side
from arpdesk.engine.joining import MAX_COMBATANTS
from arpdesk.engine.positions import Place
from arpdesk.engine.rules import rules_of
from arpdesk.engine.sheets import scaling
from arpdesk.engine.waves import AddToWave
from arpdesk.storage.campaign import Campaign


class EncounterSetup:
    """Makes encounters, brings a campaign's characters into them, and starts them."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def new(self, game: System[Any], name: str = "") -> Encounter:
        """Make an empty encounter. It gets a file once the store is told to `touch` it."""
        taken = {summary.name for summary in self.campaign.encounters.summaries.values()}
        names = (f"Encounter {n}" for n in range(1, len(taken) + 2))
        name = name or next(name for name in names if name not in taken)
        return Encounter(game, name, self.campaign.options(game))

    def gather(self, ids: Sequence[str]) -> tuple[System[Any], list[Character]]:
        """Return these characters and their game, or refuse if they cannot be in one fight."""
        if len(ids) > MAX_COMBATANTS:
            raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")
        characters = [self.campaign.character(id) for id in ids]
        if len({character.system for character in characters}) > 1:
            raise Refusal("A fight is of one game. Select the characters of one.")
        return self.campaign.game(characters[0].system), characters

    def duel(self, first: str, second: str, mode: str, answers: Answers) -> Encounter:
        """Start a fight of one character against another, in one of the game's `duel_modes`."""
        game, (one, other) = self.gather([first, second])
        if first == second and not one.template:
            raise Refusal(f"{one.name} needs an opponent. Choose two different characters.")
        modes = rules_of(game).duel_modes
        if mode and not modes:
            raise Refusal(f"{game.name} has only one kind of duel.")
        mode = look_up(mode, {id: id for id in modes}, "mode") if mode else next(iter(modes), "")
        name = self.campaign.encounters.free_name(f"{one.name[:60]} against {other.name[:60]}")
        duel = self.new(game, name)
        for side, who in zip(SIDES, (one, other), strict=True):
            join = Join(_keys(duel, [who]), int(who.template), side, in_duel=True)
            duel.do(f"add {who.name}", join)
        for combatant in (each for each in duel.fight.combatants if not duel.rules.is_up(each)):
            raise Refusal(f"{combatant.name} is in no state to fight. Heal or revive them first.")

        def start(encounter: Encounter) -> None:
            self.start(encounter, mode)
            answers.give(encounter)

        self.campaign.fights.step(duel, start)
        return duel

    def again(self, old: Encounter) -> Encounter:
        """Duplicate an encounter with its notes. If it has started, everyone is unhurt again.

        Those who were in it as themselves come as their sheets stand.
        """
        is_prepared = old.fight.status == "prepared"
        name = f"{old.name} ({'copy' if is_prepared else 'again'})"
        encounter = self.new(old.game, self.campaign.encounters.free_name(name))
        encounter.notes = old.notes
        if is_prepared:
            encounter.sources |= old.sources
            fight = old.step.before if old.state.open else old.fight
            encounter.start_from(replace(fight.copy(), sources=encounter.sources))
            self.catch_up(encounter)
        else:
            self._line_up_again(old, encounter)
        return encounter

    def _line_up_again(self, old: Encounter, encounter: Encounter) -> None:
        """Add the combatants, waves and treasure of a fight, without the edits made during it."""
        first = (each for each in old.fight.combatants if not (each.wave or each.is_summoned))
        for who in sorted(first, key=lambda combatant: combatant.joined):
            sheet = self.campaign.get(who.character_id) if who.character_id else None
            source = sheet or old.sources.get(who.original_key) or old.sources[who.source_key]
            how = who.side, who.hidden, who.name, who.standing_answers, who.in_duel, who.group
            encounter.do("", Join([encounter.add_source(source)], 0 if sheet else 1, *how))
            if who.first_position:
                encounter.do("", Place([f"c{encounter.fight.joined}"], who.first_position))
        waves = tuple(replace(wave, has_arrived=False) for wave in old.fight.waves)
        encounter.sources |= {
            m.source_key: old.sources[m.source_key] for w in waves for m in w.members
        }
        encounter.start_from(replace(encounter.fight, waves=waves, treasure=old.fight.treasure))

    def from_bestiary(
        self, game: System[Any], template: Template, count: int, span: tuple[int, int], seed: int
    ) -> list[Character]:
        """Make varied NPCs for one encounter. They bear the template's name, and join no roster."""
        if count > MAX_COMBATANTS:
            raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")
        made = npcs.generate(game, template, count, *span, seed, self.campaign.options(game))
        return [npc.model_copy(update={"name": template.name}) for npc in made]

    def join(
        self,
        encounter: Encounter,
        characters: Iterable[Character],
        copies: int = 0,
        side: Side | None = None,
        hidden: bool = False,
        group: str = "",
    ) -> None:
        joining = list(characters)
        if not copies and encounter.fight.status == "running":
            self.check_free(encounter, joining)
        command = Join(_keys(encounter, joining), copies, side, hidden, group=group)
        encounter.do(_adding(joining), command)

    def scale(self, encounter: Encounter, original_id: str, scaled: Character) -> None:
        """Give a scaled stat block to the foes that were made from the original."""
        command = scaling(encounter.fight, original_id, encounter.add_source(scaled))
        encounter.do(f"scale {scaled.name}", command)

    def add_to_wave(
        self,
        encounter: Encounter,
        characters: Sequence[Character],
        round: int = 0,
        number: int = 0,
        side: Side = "foes",
        hidden: bool = False,
        group: str = "",
    ) -> None:
        """Add a copy of each character to a wave. With no `number`, they make a new wave."""
        command = AddToWave(_keys(encounter, characters), round, number, side, hidden, group)
        encounter.do(f"{_adding(characters)} to a wave", command)

    def catch_up(self, encounter: Encounter) -> bool:
        """Take later edits of its sheets into a prepared encounter, and say if there were any.

        It waits while there is something to redo, so that Undo can go back past such a step.
        """
        if encounter.fight.status != "prepared" or encounter.redoable or encounter.state.open:
            return False
        if new_sources := self._new_sources(encounter):
            encounter.do("the changes to sheets", Refresh(new_sources))
        return bool(new_sources)

    def start(self, encounter: Encounter, opening: str = "") -> None:
        """Start the fight, with everyone from the roster as their sheets stand now."""
        sheets = (
            self.campaign.get(f.character_id) for f in encounter.fight.combatants if f.character_id
        )
        self.check_free(encounter, filter(None, sheets))
        encounter.do("start the fight", Start(opening, self._new_sources(encounter)))

    def preview(self, encounter: Encounter) -> Encounter:
        """Return an unsaved copy, with the options and sheets that it would be played with now."""
        sources, step = dict(encounter.sources), encounter.step
        step = step._replace(before=replace(step.before, sources=sources))
        if step.outcome:
            step = HistoryStep.starting_with(replace(step.outcome.fight, sources=sources))
        options = self.campaign.options(encounter.game)
        copy = Encounter(encounter.game, "", options, "", encounter.seed, sources, history=[step])
        if copy.fight.status == "prepared" and not copy.state.open:
            copy.do("", Refresh(self._new_sources(copy)))
        return copy

    def _new_sources(self, encounter: Encounter) -> dict[str, str]:
        """Return the keys of the roster's sheets that have changed since they were added."""
        fight, game, newer = encounter.fight, encounter.game, {}
        for key in fight.source_keys:
            old = encounter.sources[key]
            new = self.campaign.get(old.id)
            if new and new is not old and new.system == game.id and _differs(game, old, new):
                newer[key] = encounter.add_source(new)
        return newer | {
            c.id: newer[c.source_key] for c in fight.combatants if c.source_key in newer
        }

    def check_free(self, encounter: Encounter, characters: Iterable[Character]) -> None:
        """Refuse if any of these is in another running fight as itself."""
        for character in characters:
            other = self.campaign.encounters.running_with(character.id)
            if other and other.id != encounter.id:
                raise Refusal(
                    f"{character.name} is still fighting in “{other.name}”. End that first."
                )


def _differs(game: System[Any], old: Character, new: Character) -> bool:
    """Return whether two versions of a character differ in anything that a fight shows."""
    shown = attrgetter("name", "kind", "notes", "gm_notes", "counters", "secrets")
    return shown(old) != shown(new) or game.sheet(old) != game.sheet(new)


def _keys(encounter: Encounter, characters: Sequence[Character]) -> list[str]:
    for other in (each for each in characters if each.system != encounter.game.id):
        raise Refusal(f"{other.name} is not for {encounter.game.name}, as this fight is.")
    return [encounter.add_source(character) for character in characters]


def _adding(characters: Sequence[Character]) -> str:
    names = [with_count(*each) for each in Counter(each.name for each in characters).items()]
    return f"add {named_or_counted(names, 'combatant', max_named=4)}"
