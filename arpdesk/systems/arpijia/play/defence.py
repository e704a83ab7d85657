"""The defender's part in an attack: the Evasion Roll and the shield block."""

from collections.abc import Sequence
from fractions import Fraction

from arpdesk.core.sheet import Source
from arpdesk.core.text import number, percent, signed
from arpdesk.engine.table import Choice, Question, Table, Text
from arpdesk.systems.arpijia.play import rolls
from arpdesk.systems.arpijia.play.body import Harm
from arpdesk.systems.arpijia.play.creature import Battle, Creature
from arpdesk.systems.arpijia.play.hitting import chance_to_reach, to_evade, total_of


def evade(
    table: Table, defender: Creature, attack_total: int, at_stake: Text, strike: object
) -> int | None:
    """The total of the Evasion Roll, if the defender makes one."""
    if not defender.ap or not defender.can_evade:
        return None

    def question() -> Question:
        title = f"{defender.name} is hit by {number(attack_total)}. Evade?"
        detail = f"Holds {defender.ap} AP. Otherwise takes {at_stake()}."
        return _how_much(title, detail, defender, attack_total, [], "Take the hit")

    if not (ap := table.choose(defender, "evade", question, strike)):
        return None
    return _roll(table, defender, "Evasion Roll", ap, [], attack_total)


def block(
    fight: Battle,
    table: Table,
    defender: Creature,
    attack_total: int,
    harms: Sequence[Harm],
    strike: object,
) -> bool:
    """Under advanced rules, 1 AP takes the hit on the shield."""
    body = defender.body
    if not body.armor.get("shield"):
        return False
    stoppable = sum(h.amount for h in harms if not h.magical or "shield" in body.stops_magic)
    if not (stoppable and defender.ap and defender.can_react):
        return False
    rolled, bonus = fight.options.block_roll, defender.sources("block")

    def question() -> Question:
        title = f"Does {defender.name} block {stoppable} damage?"
        detail = f"The shield has {body.armor['shield']} points. Holds {defender.ap} AP."
        if rolled:
            return _how_much(title, detail, defender, attack_total, bonus, "No block")
        choices = [Choice(1, "Block · 1 AP")] if defender.ap and defender.can_act else []
        standing = {"never": 0, "always": len(choices)}
        return Question(title, detail, choices, Choice(0, "No block"), standing)

    if not (ap := table.choose(defender, "block", question, strike)):
        return False
    if rolled:
        return _roll(table, defender, "block", ap, bonus, attack_total) >= attack_total
    defender.ap -= 1
    table.note(lambda: f"{defender.name} blocks with the shield · 1 AP", defender)
    return True


def _how_much(
    title: str, detail: str, defender: Creature, total: int, bonus: Sequence[Source], no: str
) -> Question:
    chances: dict[int, Fraction] = {}
    for ap in range(1, defender.ap * defender.can_act + 1):
        chances[ap] = chance_to_reach(total, total_of([*to_evade(defender, ap - 1), *bonus]))
        if chances[ap] == 1:
            break
    # "Always" spends the least that gives an even chance, or else the least that gives any.
    even = [ap for ap in chances if chances[ap] * 2 >= 1]
    worth_it = even or [ap for ap in chances if chances[ap]]
    choices = [Choice(ap, f"{ap} AP · {percent(chance)}") for ap, chance in chances.items()]
    standing = {"never": 0, "always": min(worth_it, default=0)}
    return Question(title, detail, choices, Choice(0, no), standing)


def _roll(
    table: Table, defender: Creature, what: str, ap: int, bonus: Sequence[Source], total: int
) -> int:
    defender.ap -= ap
    sources = [*to_evade(defender, ap - 1), *bonus]
    added = total_of(sources)

    def question() -> Question:
        detail = f"d20 {signed(added)} against {total}: {rolls.needs(total - added)}."
        return Question(f"{defender.name}'s {what}", detail)

    natural = rolls.d20(table, defender, what, question)
    outcome = "succeeds" if natural + added >= total else "fails"
    if table.is_watched:
        start = f"{defender.name}'s {what} · {ap} AP"
        text = f"{start}: {rolls.summed(natural, sources)}, {outcome}"
        table.note(lambda: text, defender, public=lambda: f"{start}: {outcome}")
    return natural + added
