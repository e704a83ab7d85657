"""An attack on a sheet's character by someone at the table, whose numbers the program lacks."""

import re

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Amount
from arpdesk.core.records import record
from arpdesk.core.text import look_up, whole_number
from arpdesk.engine import typed
from arpdesk.engine.commands import Command
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist.build.state import BLOCKING, UNAWARE
from arpdesk.systems.arcanist.play import attack, numbers, wounding
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.numbers import SOMEONE, Shot

# The kinds of attack that a player can name, each with its skill and its marks.
KINDS = {
    "ranged": ("ranged", ()),
    "melee": ("melee", ()),
    "cast": ("cast", ()),
    "ethi": ("ranged", ("ethi",)),
}
DAMAGE = r"\d*d\d+(?:[-−+]\d+)?|\d{1,6}"  # a number, or dice with any bonus
DID_IT_HIT = Question(
    "Did the attack hit?", "", [Choice("hit", "It hit"), Choice("miss", "It missed")]
)


def objection(who: Fighter, defence: str, kind: str) -> str:
    """Return why someone cannot declare this defence against this kind of attack."""
    if not who.is_up or UNAWARE in who.statuses:
        return f"{who.name} is {'unaware' if who.is_up else 'down'}, and declares no defence."
    return numbers.defence_objection(who, defence, *KINDS[kind])


@record
class Attacked(Command, kind="arcanist_attacked"):
    """Declare a defence or none, roll it against a hit, and take any damage that is given."""

    from_sheet = True
    id: str
    defence: str = ""
    against: str = "ranged"  # one of the `KINDS`
    damage: str = ""  # a number or dice, if the GM has already said it
    modifier: Amount = 0
    outcome: str = ""  # "hit" or "miss", if the GM has already said it

    def run(self, rules: AnyRules, fight: ArcanistFight, table: Table) -> None:
        who = fight.combatant(self.id)
        if self.damage and not re.fullmatch(DAMAGE, self.damage.lower()):
            raise Refusal(f"“{self.damage}” is no amount of damage. Type it like 7 or 2d6+1.")
        if self.defence and (why_not := objection(who, self.defence, self.against)):
            raise Refusal(why_not)
        table.heading(f"{who.name} is attacked: {self.against}", who)
        if self.defence:
            who.end_status(BLOCKING)
        attack.declare(fight, table, who, self.defence, SOMEONE)
        with wounding.straining(fight, table, who, acts=bool(self.defence)):
            asked = PlainPrompt(who, "did_it_hit", "answer", DID_IT_HIT)
            if (self.outcome or table.ask(asked)) == "hit":
                self._take_hit(fight, table, who)
            else:
                table.note("It misses")

    def _take_hit(self, fight: ArcanistFight, table: Table, who: Fighter) -> None:
        outcome = attack.defend(fight, table, who, self.defence, self.modifier)
        if outcome == "countered" and (counter := attack.counter_attack(who)):
            table.heading(f"A critical parry: {who.name} strikes back with {counter.name}", who)
            attack.call_out(fight, table, who, counter, Shot(parried=SOMEONE), stopped=False)
        elif outcome in ("avoided", "countered"):
            table.announce(f"The {self.defence} works")
        elif self.damage:
            amount, sums = typed.with_dice_rolled(table, who, self.damage)
            table.note(f"Damage: {sums or amount}")
            damage, skill = whole_number(amount), KINDS[self.against][0]
            _take(fight, table, who, damage, skill, outcome == "blocked")
        elif outcome == "blocked":
            who.statuses[BLOCKING] = 0
            table.announce(f"The block takes {2 * who.stat('block_dr')} off. What is the damage?")
        else:
            table.announce("It lands. What is the damage?")


def hurt(fight: ArcanistFight, table: Table, who: Fighter, amount: int, words: str) -> None:
    """Apply typed damage. It is ranged unless its words give another kind, or say "direct"."""
    known = {word: word for word in (*KINDS, "direct", "blocked")}
    said = [look_up(word, known, "kind of damage") for word in words.replace(",", " ").split()]
    kind, *others = [word for word in said if word != "blocked"] or ["ranged"]
    if others:
        raise Refusal(f"Damage is of one kind, so it cannot be both {kind} and {others[0]}.")
    if kind == "direct":
        wounding.lose_health(fight, table, who, amount)
        return
    _take(fight, table, who, amount, KINDS[kind][0], "blocked" in said)


def _take(
    fight: ArcanistFight, table: Table, who: Fighter, damage: int, skill: str, blocked: bool
) -> None:
    """Take damage, which meets a block that succeeded before the GM had said how much it is."""
    blocked = blocked or BLOCKING in who.statuses
    who.end_status(BLOCKING)
    wounding.take_damage(fight, table, who, damage, skill, blocked)
