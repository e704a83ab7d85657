"""An attack: the defence is declared, both roll, and wounds follow."""

from dataclasses import dataclass

from arpdesk.core.sheet import Source, Value
from arpdesk.core.text import percent
from arpdesk.engine.prompts import Choice, Offer, PlainOffers, PlainRoll, Prompt, Question, Roll
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.derive import derive, weapons_of
from arpdesk.systems.arcanist.content import Weapon
from arpdesk.systems.arcanist.play import numbers
from arpdesk.systems.arcanist.play.numbers import ArcanistFight, Fighter, Penalty, Shot
from arpdesk.toolkit.pool_combat import SheetStats

UNAWARE, STAGGERED, STUNNED, KNOCKED_DOWN = "unaware", "staggered", "stunned", "knocked_down"
UNHARMED, DYING = "unharmed", "dying"
POINT_USES = {"reroll": (1, "reroll at +4"), "cancel": (1, "cancel it"), "succeed": (5, "succeed")}
# Where rolls go in the table of an attack on several, if not under their own names.
COLUMNS = dict.fromkeys(rules.DEFENCE_PENALTIES, "Defence") | {"wound_check": "Wound"}


@dataclass
class RollUnder(Roll[Fighter]):
    """Asks for the 3d6 of an attack, a defence or a check."""

    count, sides = 3, 6
    who: Fighter
    id: str
    name: str
    number: int
    equal_succeeds: bool

    def question(self) -> Question[int]:
        chance = percent(rules.chance(self.number, self.equal_succeeds))
        return Question(super().question().title, f"Against {self.number}: {chance}.")


@dataclass
class Defend(Prompt[Fighter, str]):
    """Asks which defence the target of an attack declares. The empty answer declares none."""

    id = name = "defence"
    who: Fighter
    weapon: Weapon
    penalties: dict[str, int]
    equal_succeeds: bool

    def question(self) -> Question[str]:
        possible, is_area = numbers.defences(self.who, self.weapon), self.weapon.area
        chances = {id: percent(rules.chance(n, self.equal_succeeds)) for id, n in possible.items()}
        choices = [Choice(d, f"{d.title()} {chances[d]}, −{-self.penalties[d]}") for d in possible]
        sure = {id: n for id, n in possible.items() if not (id == "dodge" and is_area)}
        best = max(sure, key=lambda id: (sure[id], id != "block"), default="")
        title = f"How does {self.who.name} defend against {self.weapon.name}?"
        detail = "Each is shown with its chance, and its penalty to attacks."
        detail += " A dodge helps only if a step leaves the area." if is_area else ""
        standing = {"never": "", "always": best}
        return Question(title, detail, choices, Choice("", "Not at all"), standing)


def set_wounds(fighter: Fighter, wounds: list[int]) -> None:
    """Replace the wounds, derive the numbers again, and start or stop the count towards death."""
    fighter.wounds = wounds
    character = fighter.stats.character.model_copy(update={"wounds": wounds})
    fighter.stats = SheetStats(character, derive(character))
    if rules.MORTAL in wounds:
        fighter.statuses.setdefault(DYING, 4)
    else:
        fighter.statuses.pop(DYING, None)


def _spends_points(fight: ArcanistFight, table: Table, who: Fighter, use: str) -> bool:
    """Offer one of the `POINT_USES` of protagonist points, and return whether it is taken."""
    points, what = POINT_USES[use]
    if not fight.options.protagonist_points or who.left["protagonist"] < points:
        return False
    offer = Offer(f"{who.id} {use}", f"{who.name}: {what} · {points} pt", is_reroll=points == 1)
    if taken := bool(table.offer(PlainOffers("points", [offer]))):
        table.note(f"{who.name} spends {points} to {what}", who)
        who.left["protagonist"] -= points
    return taken


def roll_under(
    fight: ArcanistFight, table: Table, who: Fighter, id: str, number: Value, may_buy: bool = False
) -> int | None:
    """Return the total of 3d6 if it succeeds. With `may_buy`, protagonist points can buy that."""

    def attempt(id: str, number: Value) -> int | None:
        roll = RollUnder(who, id, id.replace("_", " "), number.value, fight.options.equal_succeeds)
        roll.column = COLUMNS.get(id, "")
        succeeds = rules.succeeds(total := table.roll(roll), number.value, roll.equal_succeeds)
        dice = f"{who.name}, {roll.name}: 3d6 ({total})"
        why = f" ({number.explanation})" if len(number.sources) > 1 else ""
        end = ", succeeds" if succeeds else ", fails"
        table.note(f"{dice} against {number.value}{why}{end}", who, public=dice + end)
        table.remark(f"vs {number.value}", "Succeeds" if succeeds else "Fails")
        return total if succeeds else None

    total = attempt(id, number)
    if total is None and _spends_points(fight, table, who, "reroll"):
        total = attempt(f"{id}_again", _plain(number.value + 4))
    if total is None and may_buy and _spends_points(fight, table, who, "succeed"):
        return 18  # which is no critical
    return total


def _plain(number: int) -> Value:
    """Return a number whose parts the log does not list."""
    return Value("", [Source("", number)])


def attack(
    fight: ArcanistFight, table: Table, actor: Fighter, weapon: Weapon, target: Fighter, shot: Shot
) -> None:
    """Play one attack on one target, from the declared defence to the wounds."""
    if not (number := numbers.to_hit(actor, weapon, target, shot)):
        table.note(f"{target.name} is in full cover, and cannot be hit", target)
        table.remark("", "In full cover", "Attack")
        return
    defence = _declare_defence(fight, table, actor, weapon, target)
    if (roll := roll_under(fight, table, actor, "attack", number, may_buy=True)) is None:
        return
    if weapon.skill != "cast" and numbers.is_critical(actor, roll):
        table.note("A critical! The GM says what it does")
    held = None
    if defence:
        to_hold = _plain(numbers.defences(target, weapon)[defence])
        held = roll_under(fight, table, target, defence, to_hold)
    critical = held is not None and numbers.is_critical(target, held)
    if held is None or (defence == "block" and not critical):
        damage = _roll_damage(table, actor, weapon)
        table.hit(actor, target)
        take_damage(fight, table, target, damage, weapon.skill == "melee", held is not None)
    elif defence == "parry" and critical:
        counter = next(each for each in weapons_of(target.stats.character) if each.skill == "melee")
        table.heading(f"A critical parry: {target.name} strikes back", target, actor)
        attack(fight, table, target, counter, actor, Shot())
    else:
        how = {"block": "A critical block stops it all", "dodge": f"{target.name} steps 1 m aside"}
        table.note(how.get(defence, "It does not land"), target)


def _declare_defence(
    fight: ArcanistFight, table: Table, attacker: Fighter, weapon: Weapon, target: Fighter
) -> str:
    """Return the target's defence, if any. Its penalty is paid even if the attack then misses."""
    if not target.is_up or UNAWARE in target.statuses:
        return ""
    staggered = {"block": rules.STAGGERED_BLOCK} if STAGGERED in target.statuses else {}
    penalties = rules.DEFENCE_PENALTIES | staggered
    if defence := table.ask(Defend(target, weapon, penalties, fight.options.equal_succeeds)):
        parried, is_own_turn = attacker.id if defence == "parry" else "", target is fight.active
        target.penalties.append(Penalty(defence, penalties[defence], parried, is_own_turn))
        table.note(f"{target.name} will {defence}", target)
    return defence


def _roll_damage(table: Table, attacker: Fighter, weapon: Weapon) -> int:
    words = f"{attacker.name} rolls damage", weapon.damage()
    rolled = table.roll(PlainRoll(attacker, "damage", "damage", weapon.sides, weapon.dice, *words))
    damage = numbers.raw_damage(attacker, weapon, rolled)
    bonus = f" {damage - rolled:+} for the weapon and Strength" if damage != rolled else ""
    table.note(f"Damage: {weapon.dice}d{weapon.sides} ({rolled}){bonus} = {damage}")
    table.remark(f"= {damage}" if bonus else "")
    return damage


def take_damage(
    fight: ArcanistFight, table: Table, target: Fighter, damage: int, melee: bool, blocked: bool
) -> None:
    """Send damage through the block, the energy shield and the armor, and then to Health."""
    layers = numbers.stopped(target, damage, melee, blocked)
    stops = (f"{id.replace('_', ' ').capitalize()} stops {n}" for id, n in layers.items() if n)
    table.note(" · ".join(stops), target, private=target.has_secret_numbers)
    target.left["energy"] -= layers["energy_shield"]
    lose_health(fight, table, target, damage - sum(layers.values()))


def lose_health(fight: ArcanistFight, table: Table, target: Fighter, damage: int) -> None:
    """Take damage from Health, unless points cancel it, and make the wound checks that are due."""
    if damage and (UNHARMED in target.statuses or _spends_points(fight, table, target, "cancel")):
        table.note(f"The {damage} damage is cancelled", target, public="The damage is cancelled")
        return
    before, maximum = target.left["health"], target.maximum("health")
    target.change(table, "health", -damage)
    if damage and not target.dead:
        for _ in range(rules.wound_checks(before, target.left["health"], maximum)):
            number = _plain(target.stat("wound_check"))
            if roll_under(fight, table, target, "wound_check", number) is None:
                _roll_a_wound(table, target)


def _roll_a_wound(table: Table, target: Fighter) -> None:
    face = table.roll(PlainRoll(target, "wound", "wound", 10, title=f"{target.name}'s wound"))
    table.note(f"Wound {face}, {rules.WOUNDS[face].name}: {rules.WOUNDS[face].text}", target)
    table.remark("", rules.WOUNDS[face].name)
    if face in rules.PASSING:
        target.statuses[STUNNED if face == rules.STUNNED else KNOCKED_DOWN] = 0
    else:
        set_wounds(target, [*target.wounds, face])
