"""The commands that a character's sheet gives, whether it is alone or in the GM's fight."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from arpdesk.core import dice
from arpdesk.core.character import MAX_COUNTERS
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count, Id
from arpdesk.core.records import record
from arpdesk.core.text import fold, look_up
from arpdesk.engine import turns
from arpdesk.engine.commands import ApplyTyped, Command, Use, refuse_in_a_running_fight
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table


@contextmanager
def noting_points(rules: AnyRules, table: Table, who: AnyCombatant) -> Iterator[None]:
    """After what is done inside, note how the combatant's points, such as AP, have changed."""
    before = None if rules.logs_its_points else rules.summarize(who).points
    yield
    if before and (after := rules.summarize(who).points) and after.current != before.current:
        table.note(
            f"{after.label} {before.current} → {after.current}", private=who.has_secret_numbers
        )


@record
class StartMyTurn(Command, kind="start_my_turn"):
    """End any open turn, and start this combatant's next one."""

    can_interrupt, from_sheet = False, True
    id: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        turns.turn_of(rules, fight, table, fight.combatant(self.id))


@record
class EndMyTurn(Command, kind="end_my_turn"):
    """End this combatant's turn. In the GM's fight, that starts the next combatant's."""

    can_interrupt = False
    id: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        who = fight.combatant(self.id)
        if not (fight.active and fight.active.is_played_by(who.id)):
            table.heading(f"{who.name} has no turn to end", who)
        elif fight.is_solo:
            table.heading(f"{who.name} ends the turn", who)
            rules.end_turn(fight, table, who)
            fight.active_id = ""
        else:
            turns.next_turn(rules, fight, table)


@record
class NewFight(Command, kind="new_fight"):
    """Reset a lone sheet's turn, and its limits for each turn, round and fight."""

    id: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        refuse_in_a_running_fight(fight)
        fight.active_id = ""
        for each in (each for each in fight.combatants if each.is_played_by(self.id)):
            rules.new_fight(table, each)
        table.section("A new fight")


@record
class UseFromSheet(Use, kind="use_from_sheet"):
    """Take an action whose targets are at the table, and say its result aloud."""

    can_interrupt = from_sheet = True

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        with noting_points(rules, table, fight.combatant(self.actor)):
            super().run(rules, fight, table)


@record
class TypedOnSheet(ApplyTyped, kind="typed_on_sheet"):
    """Apply typed damage or healing, for which the player may roll real dice."""

    from_sheet = True


@record
class RollDice(Command, kind="roll_dice"):
    """Roll a sum such as "d20+strength"."""

    from_sheet = True
    id: str
    notation: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        who = fight.combatant(self.id)
        named = rules.attributes(who).items()
        names = {key: each for id, each in named for key in (each[0], id)}
        terms = dice.parse_with_names(self.notation, names)
        table.heading(title := f"{who.name} rolls {self.notation}", who)

        def roll(count: int, sides: int) -> Sequence[int]:
            return rules.own_dice(table, PlainRoll(who, "roll", "roll", sides, count, title))

        _, written = dice.total_of(terms, roll)
        if who.has_secret_numbers:
            table.note(written, private=True)
        else:
            table.announce(written)


@record
class Gain(Command, kind="gain"):
    """Gain a condition by its name or, if `effect` is given, one that is made on the spot."""

    id: str
    name: str
    number: Count = 0  # of turns, or whatever else the game counts on a condition
    giver: str = ""  # a name
    effect: str | None = None  # such as "+2 to hit"
    giver_id: str = ""  # the combatant that the GM names as the giver, which may be hidden
    is_secret: bool = False  # from the players

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        rules.gain(fight, table, fight.combatant(self.id), self)


@record
class Lose(Command, kind="lose"):
    """End a condition, which is given by its name or its id."""

    id: str
    name: str

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        who = fight.combatant(self.id)
        if not (toggle := rules.toggle_named(fight, who, self.name)).on:
            raise Refusal(f"{who.name} does not have {toggle.name}.")
        is_secret = toggle.name in rules.summarize(who).secret_conditions
        rules.toggle(fight, who, toggle.id, False)
        (table.secret if is_secret else table.heading)(f"{who.name} loses {toggle.name}", who)


@record
class SetCounter(Command, kind="set_counter"):
    """Make or set a counter of the user's own, such as arrows. A value of None removes it."""

    id: str
    name: Id
    value: Count | None

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        who = fight.combatant(self.id)
        tell = table.secret if who.has_secret_numbers else table.heading
        if self.value is None:
            del who.counters[name := look_up(self.name, {n: n for n in who.counters}, "counter")]
            tell(f"{who.name} no longer counts {name}", who)
            return
        name = next((name for name in who.counters if fold(name) == fold(self.name)), self.name)
        if any(fold(name) in (fold(id), fold(p.label)) for id, p in rules.pools(who).items()):
            raise Refusal(f"“{name}” is one of {who.name}'s pools. Give the counter another name.")
        if name not in who.counters and len(who.counters) >= MAX_COUNTERS:
            raise Refusal(f"A character has at most {MAX_COUNTERS} counters.")
        who.counters[name] = self.value
        tell(f"{who.name} has {self.value} {name}", who)
