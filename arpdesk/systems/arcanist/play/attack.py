"""An attack: the defence is declared, both roll, and wounds follow."""

from typing import TypeAlias

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import percent
from arpdesk.engine.fight import Fight
from arpdesk.engine.table import Choice, Offer, Question, Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.derive import derive, weapons_of
from arpdesk.systems.arcanist.content import Weapon
from arpdesk.systems.arcanist.play import numbers
from arpdesk.systems.arcanist.play.numbers import Agent, Penalty, Shot
from arpdesk.toolkit.pool_combat import CombatStats

Battle: TypeAlias = Fight[Agent]
UNAWARE, STAGGERED, STUNNED, KNOCKED_DOWN = "Unaware", "Staggered", "Stunned", "Knocked down"
UNHARMED, DYING = "Unharmed", "Turns to live"


def is_up(agent: Agent) -> bool:
    return not agent.dead and rules.UNCONSCIOUS not in agent.wounds


def set_wounds(agent: Agent, wounds: list[int]) -> None:
    agent.wounds = wounds
    character = agent.stats.character.model_copy(update={"wounds": wounds})
    agent.stats = CombatStats(character, derive(character))
    if rules.MORTAL in wounds:
        agent.statuses.setdefault(DYING, 4)
    else:
        agent.statuses.pop(DYING, None)


def spends(fight: Battle, table: Table, who: Agent, points: int, what: str) -> bool:
    """Offer a use of protagonist points."""
    if not fight.options.protagonist_points or who.left["protagonist"] < points:
        return False
    offer = Offer(f"{who.id} {what}", f"{who.name}: {what} · {points} pt", is_reroll=points == 1)
    if taken := bool(table.offer("points", lambda: [offer])):
        table.note(lambda: f"{who.name} spends {points} to {what}", who)
        who.left["protagonist"] -= points
    return taken


def roll_under(
    fight: Battle, table: Table, who: Agent, what: str, number: Value, may_buy: bool = False
) -> int | None:
    """The roll, if it succeeds."""

    def attempt(what: str, target: int, why: str) -> int | None:
        chance = percent(rules.chance(target, fight.options.equal_succeeds))
        question = Question(f"{who.name} rolls: {what}", f"Against {target}: {chance}.")
        roll = sum(table.dice(who, what, 3, 6, lambda: question))
        success = rules.succeeds(roll, target, fight.options.equal_succeeds)
        outcome = "succeeds" if success else "fails"
        table.note(
            lambda: f"{who.name}, {what}: 3d6 ({roll}) against {target}{why}, {outcome}",
            who,
            public=lambda: f"{who.name}, {what}: 3d6 ({roll}), {outcome}",
        )
        return roll if success else None

    roll = attempt(what, number.value, f" ({number.explanation})" * (len(number.sources) > 1))
    if roll is None and spends(fight, table, who, 1, "reroll at +4"):
        roll = attempt(f"{what} again", number.value + 4, "")
    if roll is None and may_buy and spends(fight, table, who, 5, "succeed"):
        return 18  # and so no critical
    return roll


def _plain(number: int) -> Value:
    return Value("", [Source("", number)])


def attack(
    fight: Battle, table: Table, attacker: Agent, weapon: Weapon, target: Agent, shot: Shot
) -> None:
    if not (number := numbers.to_hit(attacker, weapon, target, shot)):
        table.note(lambda: f"{target.name} is in full cover, and cannot be hit", target)
        return
    defence = _declare(fight, table, attacker, weapon, target)
    if (roll := roll_under(fight, table, attacker, "attack", number, may_buy=True)) is None:
        return
    if weapon.skill != "cast" and numbers.is_critical(attacker, roll):
        table.note(lambda: "A critical! The GM says what it does")
    held = None
    if defence:
        to_hold = _plain(numbers.defences(target, weapon)[defence])
        held = roll_under(fight, table, target, defence, to_hold)
    critical = held is not None and numbers.is_critical(target, held)
    if held is None or (defence == "block" and not critical):
        _damage(fight, table, attacker, weapon, target, blocked=held is not None)
    elif defence == "parry" and critical:
        counter = next(each for each in weapons_of(target.stats.character) if each.skill == "melee")
        table.head(lambda: f"A critical parry: {target.name} strikes back", target, attacker)
        attack(fight, table, target, counter, attacker, Shot())
    else:
        aside = {
            "block": "A critical block stops it all",
            "dodge": f"{target.name} steps 1 m aside",
        }
        table.note(lambda: aside.get(defence, "It does not land"), target)


def _declare(fight: Battle, table: Table, attacker: Agent, weapon: Weapon, target: Agent) -> str:
    """Its penalty is paid even if the attack then misses."""
    if not is_up(target) or UNAWARE in target.statuses:
        return ""
    possible = numbers.defences(target, weapon)
    prices = rules.DEFENCE_PENALTIES | (
        {"block": rules.STAGGERED_BLOCK} if STAGGERED in target.statuses else {}
    )

    def question() -> Question:
        equal = fight.options.equal_succeeds
        choices = [
            Choice(name, f"{name.title()} {percent(rules.chance(n, equal))}, −{-prices[name]}")
            for name, n in possible.items()
        ]
        sure = {name: n for name, n in possible.items() if not (name == "dodge" and weapon.area)}
        best = max(sure, key=lambda name: (sure[name], name != "block"), default="")
        standing = {"never": "", "always": best}
        caveat = " A dodge helps only if a step leaves the area." * weapon.area
        title = f"How does {target.name} defend against {weapon.name}?"
        return Question(
            title,
            "Each with its chance, and its penalty to attacks." + caveat,
            choices,
            Choice("", "Not at all"),
            standing,
        )

    if defence := str(table.choose(target, "defence", question)):
        parried = attacker.id if defence == "parry" else ""
        target.penalties.append(
            Penalty(defence, prices[defence], parried, target.id == fight.active_id)
        )
        table.note(lambda: f"{target.name} will {defence}", target)
    return defence


def _damage(
    fight: Battle, table: Table, attacker: Agent, weapon: Weapon, target: Agent, blocked: bool
) -> None:
    question = Question(f"{attacker.name} rolls damage", weapon.damage())
    rolled = sum(table.dice(attacker, "damage", weapon.dice, weapon.sides, lambda: question))
    damage = numbers.raw_damage(attacker, weapon, rolled)
    bonus = f" {damage - rolled:+} for the weapon and Strength" * (damage != rolled)
    table.note(lambda: f"Damage: {weapon.dice}d{weapon.sides} ({rolled}){bonus} = {damage}")
    table.hit(attacker, target)
    land(fight, table, target, damage, weapon.skill == "melee", blocked)


def land(
    fight: Battle, table: Table, target: Agent, damage: int, melee: bool, blocked: bool = False
) -> None:
    layers = numbers.stopped(target, damage, melee, blocked)
    stops = [f"{layer.capitalize()} stops {amount}" for layer, amount in layers.items() if amount]
    table.note(lambda: " · ".join(stops), target, private=target.side == "foes")
    target.left["energy"] -= layers["energy shield"]
    wound(fight, table, target, damage - sum(layers.values()))


def wound(fight: Battle, table: Table, target: Agent, damage: int) -> None:
    if damage and (UNHARMED in target.statuses or spends(fight, table, target, 1, "cancel it")):
        table.note(
            lambda: f"The {damage} damage is cancelled",
            target,
            public=lambda: "The damage is cancelled",
        )
        return
    before = target.left["health"]
    target.change(table, "health", -damage)
    if damage and not target.dead:
        for _ in range(rules.wound_checks(before, target.left["health"], target.most("health"))):
            _check_for_a_wound(fight, table, target)


def _check_for_a_wound(fight: Battle, table: Table, target: Agent) -> None:
    if roll_under(fight, table, target, "wound check", _plain(target.stat("wound_check"))) is None:
        face = table.die(target, "wound", 10, lambda: Question(f"{target.name}'s wound"))
        _suffer(table, target, face)


def _suffer(table: Table, target: Agent, face: int) -> None:
    table.note(
        lambda: f"Wound {face}, {rules.WOUNDS[face].name}: {rules.WOUNDS[face].text}", target
    )
    if face in rules.PASSING:
        target.statuses[rules.WOUNDS[face].name] = 0
    else:
        set_wounds(target, [*target.wounds, face])
