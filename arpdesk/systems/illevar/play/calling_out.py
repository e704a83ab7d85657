"""Play from a sheet, whose targets are at the table. It rolls, and gives a line to say aloud."""

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import number, sentence
from arpdesk.engine.actions import AT_ENEMIES, Plan
from arpdesk.engine.lines import MAX_TARGETS
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.derive import to_hit
from arpdesk.systems.illevar.content import Playable
from arpdesk.systems.illevar.play import playing
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight


def play(fight: IllevarFight, table: Table, card: Playable, plan: Plan[Creature]) -> None:
    """Apply a card to its holder if it is meant for them, and call out what it does to others."""
    actor, how = plan.actor, plan.circumstances
    is_for_another = card.aim == "ally" and how.get("on") == "other"
    if card.aim not in AT_ENEMIES and not is_for_another:
        playing.play(fight, table, actor, card, actor)
        if card.aim != "allies":
            return
    typed = how.get("targets", "") if card.damage is not None else ""
    count = max(1, min(int(typed), MAX_TARGETS)) if typed.isdecimal() else 1
    whom = {"ally": "The ally: ", "allies": "Each ally: "}.get(card.aim, "")
    for place in range(1, count + 1):
        lead = f"Enemy {place}: " if count > 1 else whom
        _say(table, actor, lead + _result(table, actor, card, how.get("outcome") == "miss"))


def check(table: Table, who: Creature, stat: str, against: int | None) -> None:
    """Roll a check. Without the Storyteller's number, only a 1 is known to fail."""
    die, value = _d10(table, who, "check"), who.stats.sheet.attributes[stat]
    (total := Value("", [Source("on the d10", die)])).add(value.label, value.value)
    verdict = ": it fails, as the die is a 1" if die == 1 else ""
    if against is not None:
        passed = rules.passes(die, value.value, against)
        verdict = f" against {against}{verdict or (': passes' if passed else ': fails')}"
    table.note(f"{total.explanation} = {total.text}", private=who.has_secret_numbers)
    _say(table, who, f"{value.label} check {total.text}{verdict}")


def _result(table: Table, actor: Creature, card: Playable, is_miss: bool) -> str:
    """Roll whatever a card needs against one target, and return the outcome in words."""
    said, is_foe = [], actor.has_secret_numbers
    if card.damage is not None:
        die = _d10(table, actor, "attack")
        bonus = to_hit(card, actor.stats.sheet.attributes)
        total = Value("", [Source("on the d10", die), *bonus.sources])
        table.note(f"To hit: {total.explanation} = {total.text}", private=is_foe)
        if die == 1 or is_miss:
            return "It misses, as the die is a 1" if die == 1 else f"{total.text} to hit: it misses"
        roll = PlainRoll(actor, "damage", "damage", card.die)
        dealt = playing.damage_dealt(table.roll(roll), card, actor)
        table.note(f"Damage: {dealt.explanation} = {dealt.text}", private=is_foe)
        said = [f"{total.text} to hit", f"{number(dealt.value)} damage"]
    said += [
        f"regains {card.heals} HP" if card.heals else "",
        f"regains {card.restores} ability points" if card.restores else "",
        f"ends {'/'.join(card.cures)}" if card.cures else "",
        f"gives {', '.join(status.typed for status in card.statuses)}" if card.statuses else "",
    ]
    return ", ".join(filter(None, said)) or "the Storyteller says what it does"


def _d10(table: Table, who: Creature, id: str) -> int:
    return table.roll(PlainRoll(who, id, id, 10, detail="A 1 fails."))


def _say(table: Table, who: Creature, text: str) -> None:
    """Give a line to read aloud. A foe's is for the Storyteller alone."""
    if who.has_secret_numbers:
        table.note(sentence(text), private=True)
    else:
        table.announce(sentence(text).removesuffix("."))
