"""Everything that can be done to a fight, each as a record that can be saved.

To add a command, subclass `Command` with a new `kind`, give it fields of plain data, and write
`run`. Saving, undo and resuming then work without further code.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from itertools import count
from typing import Any, ClassVar

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count
from arpdesk.core.records import record
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine import groups, joining, naming, turns, typed
from arpdesk.engine.acting import take_action
from arpdesk.engine.actions import Plan
from arpdesk.engine.fight import AnyCombatant, AnyFight, C, Fight, Opts, Side
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table

KINDS: dict[str, type["Command"]] = {}


class Command(ABC):
    """One thing that the user does in play. `Encounter.do` runs it on a copy of the fight."""

    kind: ClassVar[str]  # it is saved with the fields, so it must never change
    can_interrupt: ClassVar[bool] = True  # it may run while another command waits for an answer
    # A sheet gave it. Each of its dice is asked for, so that real ones can be given for any.
    from_sheet: ClassVar[bool] = False
    # Once it has called `table.end_step`, Undo takes back all its answers so far at once.
    is_one_step: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str) -> None:
        assert kind not in KINDS, f"two commands are of the kind {kind}"
        cls.kind, KINDS[kind] = kind, cls

    @abstractmethod
    def run(self, rules: AnyRules, fight: Any, table: Table) -> None:
        """Change the fight, or raise a Refusal. A subclass annotates `fight` with its own type."""


@record
class Start(Command, kind="start"):
    """Start the fight, after taking up the sheets that changed since it was prepared."""

    can_interrupt = False
    opening: str = ""
    new_sources: Mapping[str, str] = field(default_factory=dict)  # by combatant

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        Refresh(self.new_sources).run(rules, fight, table)
        turns.start(rules, fight, table, self.opening)


@record
class Refresh(Command, kind="refresh"):
    """Make some combatants afresh from newer copies of their sheets."""

    new_sources: Mapping[str, str]  # by a combatant's id or, for the waves, by the old source's key

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for place, old in enumerate(fight.combatants):
            if not (key := self.new_sources.get(old.id)):
                continue
            if _without_notes(fight.sources[key]) == _without_notes(fight.sources[old.source_key]):
                old.source_key = key  # so what the GM has prepared on it stays
            else:
                new = joining.make_combatant(rules, fight, key, old.joined)
                fight.combatants[place] = new
                new.character_id, new.side, new.hidden = old.character_id, old.side, old.hidden
                new.standing_answers, new.former_names = old.standing_answers, old.former_names
                new.group, new.in_duel = old.group, old.in_duel
                new.position, new.first_position = old.position, old.first_position
                new.name = naming.following(old.name, fight.sources[old.source_key].name, new.name)
                text = f"{old.name} starts afresh from the sheet, which has changed."
                table.note(text, private=True)
        newer = self.new_sources.get
        for wave in fight.waves_to_come:
            members = (
                replace(m, source_key=newer(m.source_key, m.source_key)) for m in wave.members
            )
            fight.put_wave(replace(wave, members=tuple(members)))


@record
class EndTurn(Command, kind="end_turn"):
    """End the active combatant's turn, and start the next one's."""

    can_interrupt = False

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        turns.next_turn(rules, fight, table)


@record
class PlayOutDying(Command, kind="play_out_dying"):
    """Let the rules decide whether these dying combatants live."""

    can_interrupt = False
    ids: Sequence[str]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for combatant in map(fight.combatant, self.ids):
            table.heading(f"{combatant.name} fights for life", combatant)
            turns.play_out_dying(rules, fight, table, combatant)


@record
class Finish(Command, kind="finish"):
    """End the fight."""

    can_interrupt = False

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        fight.status, fight.active_id = "ended", ""
        for combatant in fight.combatants:
            rules.end_fight(table, combatant)
        table.section("The fight ends")


@record
class Resume(Command, kind="resume"):
    """Go on with an ended fight, in the turn in which it ended."""

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        fight.status = "running" if fight.acted else "prepared"
        fight.active_id = fight.acted[-1] if fight.acted else ""
        table.section("The fight goes on")
        for combatant in fight.combatants:
            rules.react_to_edit(table, combatant)  # so a boss is in its phase again


@record
class Use(Command, kind="use"):
    """Take one of the game's actions. The fields are those of a `Plan`, with ids for combatants."""

    can_interrupt = False
    actor: str
    action: str
    targets: Sequence[str] = ()
    boost: Count = 0
    circumstances: Mapping[str, str] = field(default_factory=dict)
    allowed_by_gm: bool = False

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        actor, targets = fight.combatant(self.actor), [*map(fight.combatant, self.targets)]
        plan = Plan(actor, self.action, targets, self.boost, self.circumstances, self.allowed_by_gm)
        take_action(rules, fight, table, plan._replace(from_sheet=self.from_sheet or fight.is_solo))


@record
class Join(Command, kind="join"):
    """Add copies of some characters or, with no `copies`, the characters themselves."""

    source_keys: Sequence[str]
    copies: Count = 0
    side: Side | None = None
    hidden: bool = False
    name: str = ""
    standing_answers: Mapping[str, str] = field(default_factory=dict)
    in_duel: bool = False
    group: str = ""  # those who share one act together

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        joining.check_room(fight, len(self.source_keys) * max(1, self.copies))
        how = self.side, self.hidden, bool(self.copies), self.name, self.standing_answers
        keys = (key for key in self.source_keys for _ in range(self.copies or 1))
        newcomers = [
            joining.Newcomer(key, *how, in_duel=self.in_duel, group=self.group) for key in keys
        ]
        joining.enter(rules, fight, table, newcomers)


@record
class Remove(Command, kind="remove"):
    """Take combatants out of the fight, as if they had never been in it."""

    ids: Sequence[str]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for combatant in map(fight.combatant, self.ids):
            if combatant.character_id and fight.status == "running":
                raise Refusal(f"{combatant.name}'s wounds go back to a sheet. Use Flee, or Undo.")
            _announce(fight, table, combatant, "is taken out of the fight")
            fight.combatants.remove(combatant)
            combatant.fled = True  # for an action that is under way, and still holds it


@record
class Reorder(Command, kind="reorder"):
    """Move a combatant to another place in this round's order of turns."""

    id: str
    place: int

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        fight.combatants.remove(combatant := fight.combatant(self.id))
        fight.combatants.insert(max(0, self.place), combatant)
        fight.reordered = True


@record
class Tie(Command, kind="tie"):
    """Make NPCs a group that acts at the place of its first, or make each of them act alone."""

    ids: Sequence[str]
    on: bool

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        members = [*map(fight.combatant, self.ids)]
        if any(member.is_pc for member in members):
            raise Refusal("A player's character cannot be in a group.")
        if self.on and (len(members) < 2 or len({member.side for member in members}) > 1):
            raise Refusal("Select two or more NPCs of one side.")
        taken = {combatant.group for combatant in fight.combatants}
        unused = (name for n in count(1) if (name := f"group {n}") not in taken)
        shared = next(unused)
        for member in members:
            member.group = shared if self.on else next(unused)
        groups.gather(fight)


@record
class KeepOrder(Command, kind="keep_order"):
    """Keep the present order of turns in every round, or go back to sorting it."""

    on: bool

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        fight.keeps_order = self.on


@record
class Hide(Command, kind="hide"):
    """Hide combatants from the players, or reveal them."""

    ids: Sequence[str]
    on: bool

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for combatant in map(fight.combatant, self.ids):
            combatant.was_seen |= not combatant.hidden and fight.status == "running"
            combatant.hidden = self.on
        naming.renumber(fight, table, self.ids)


@record
class Flee(Command, kind="flee"):
    """Mark combatants as having fled, or as having returned."""

    ids: Sequence[str]
    on: bool

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for combatant in map(fight.combatant, self.ids):
            combatant.fled = self.on
            _announce(fight, table, combatant, "flees" if self.on else "returns")


@record
class Revive(Command, kind="revive"):
    """Put combatants back on their feet, even dead ones."""

    ids: Sequence[str]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for combatant in map(fight.combatant, self.ids):
            rules.set_life(fight, combatant, rules.life_states[0])
            _announce(fight, table, combatant, "is back up")


@record
class Rest(Command, kind="rest"):
    """Rest for so many minutes or, with None, for as long as it takes."""

    id: str
    minutes: Count | None = None

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        refuse_in_a_running_fight(fight)
        _announce(fight, table, combatant := fight.combatant(self.id), "rests")
        rules.rest(table, combatant, self.minutes)
        fight.active_id = ""


def refuse_in_a_running_fight(fight: Fight[C, Opts]) -> None:
    """Refuse what happens only between fights, such as a rest, while the GM's fight runs."""
    if fight.status == "running" and not fight.is_solo:
        raise Refusal("The GM's fight is still running. End it on the Combat page.")


@record
class SetStandingAnswer(Command, kind="standing_answer"):
    """Answer a prompt once and for all, as in "never evade"."""

    ids: Sequence[str]
    prompt: str
    answer: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for combatant in map(fight.combatant, self.ids):
            combatant.standing_answers[self.prompt] = self.answer


@record
class ApplyTyped(Command, kind="typed"):
    """Apply a line such as "-35 blade", "+2d4", "-4 sp" or "-1 arrows"."""

    ids: Sequence[str]
    text: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        if not self.ids:
            raise Refusal("Select who takes it.")
        typed.apply(rules, fight, table, [*map(fight.combatant, self.ids)], self.text)


@record
class Edit(Command, kind="edit"):
    """Set a combatant's pools, conditions, state, name or side by hand."""

    id: str
    pools: Mapping[str, int] = field(default_factory=dict)
    toggles: Mapping[str, bool] = field(default_factory=dict)
    life: str = ""
    name: str = ""
    side: Side | None = None

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        combatant = fight.combatant(self.id)
        before, was_secret = list(_facts(rules, combatant)), combatant.has_secret_numbers
        if self.name and self.name != combatant.name:
            table.note(f"The GM renames {combatant.name} to {self.name}", private=True)
            combatant.former_names += (combatant.name,)
            naming.rename(fight, [(combatant, self.name)])
        self._apply(rules, fight, combatant)
        pairs = zip(before, _facts(rules, combatant), strict=True)
        changes = " · ".join(f"{what} {a} → {b}" for (what, a), (_, b) in pairs if a != b)
        heading = f"{combatant.name} is edited by hand"
        if changes and (was_secret or combatant.has_secret_numbers):
            table.note(f"{heading}: {changes}", private=True)
        elif changes:
            table.heading(heading, combatant)
            table.note(changes)
        rules.react_to_edit(table, combatant)

    def _apply(self, rules: AnyRules, fight: AnyFight, combatant: AnyCombatant) -> None:
        combatant.side = self.side or combatant.side
        for pool, value in self.pools.items():
            rules.set_pool(fight, combatant, pool, value)
        if self.life:
            rules.set_life(fight, combatant, self.life)
        for toggle, on in self.toggles.items():
            rules.toggle(fight, combatant, toggle, on)


@record
class Together(Command, kind="together"):
    """Run several commands as one step. Each must be one that can interrupt."""

    commands: Sequence[Command]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        for command in self.commands:
            command.run(rules, fight, table)


@record
class SetTreasure(Command, kind="treasure"):
    """Replace what the party finds after the fight."""

    treasure: Treasure

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        fight.treasure = self.treasure


@record
class AddNote(Command, kind="note"):
    """Write a line in the log that only the GM sees. A duel has no GM, so there all see it."""

    text: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        table.note(self.text, private=not fight.is_duel)


def _without_notes(character: Character) -> Character:
    """Return the part of a character that can change its numbers in a fight."""
    prose = ("notes", "gm_notes", "tags", "secret_tags", "journal", "log", "portrait", "stamps")
    return character.for_players().model_copy(update=dict.fromkeys(prose))


def _facts(rules: AnyRules, combatant: AnyCombatant) -> Iterator[tuple[str, object]]:
    """Yield the label and value of everything that `Edit` can change."""
    summary = rules.summarize(combatant)
    yield "Side", combatant.side
    yield from ((pool.label, pool.current) for pool in rules.pools(combatant).values())
    yield "State", summary.state or "up"
    yield "Conditions", ", ".join(summary.conditions) or "none"


def _announce(fight: AnyFight, table: Table, combatant: AnyCombatant, what: str) -> None:
    if fight.status == "running":
        table.heading(f"{combatant.name} {what}", combatant)
