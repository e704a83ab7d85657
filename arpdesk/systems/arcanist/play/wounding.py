"""Damage, wound checks, and the wounds that follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from arpdesk.core.errors import Refusal
from arpdesk.engine.prompts import PlainRoll
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.character import MAX_WOUNDS
from arpdesk.systems.arcanist.build.state import DYING, GRAPPLED, UNHARMED, WOUND_IDS
from arpdesk.systems.arcanist.play import numbers, stat_block
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.rolling import Attempt, roll_under, spends_points


def take_damage(
    fight: ArcanistFight,
    table: Table,
    target: Fighter,
    damage: int,
    skill: str,
    blocked: bool,
    dealer: Fighter | None = None,
) -> None:
    """Send damage through the block, the energy shield and the armor, and then to Health."""
    is_secret = target.has_secret_numbers
    if (taken := numbers.resisted(target, damage, skill)) != damage:
        table.note(f"Against {skill} attacks, {damage} becomes {taken}", target, private=is_secret)
    if UNHARMED not in target.statuses:
        layers = numbers.stopped(target, taken, skill, blocked)
        stops = (f"{id.replace('_', ' ').capitalize()} stops {n}" for id, n in layers.items() if n)
        table.note(" · ".join(stops), target, private=is_secret)
        target.change(table, "energy", -layers["energy_shield"])
        taken -= sum(layers.values())
    lose_health(fight, table, target, taken, dealer)


def lose_health(
    fight: ArcanistFight, table: Table, target: Fighter, damage: int, dealer: Fighter | None = None
) -> None:
    """Take damage from Health, unless points cancel it, and make the wound checks that are due."""
    if damage and (UNHARMED in target.statuses or spends_points(fight, table, target, "cancel")):
        table.note(f"The {damage} damage is cancelled", target, public="The damage is cancelled")
        return
    before, maximum = target.left["health"], target.maximum("health")
    target.change(table, "health", -damage)
    table.count_damage(dealer, target, damage)  # at 0 Health, damage still causes wounds
    if damage and not target.dead:
        for place in range(rules.wound_checks(before, target.left["health"], maximum)):
            attempt = to_resist_a_wound(target)._replace(is_a_surprise=not place)
            if roll_under(fight, table, "wound_check", attempt) is None:
                roll_a_wound(fight, table, target)
        stat_block.begin_phases(table, target)


def to_resist_a_wound(who: Fighter) -> Attempt:
    return Attempt(who, who.stats.sheet.attributes["wound_check"], ("wound_check",))


def roll_a_wound(fight: ArcanistFight, table: Table, who: Fighter) -> None:
    face = table.roll(PlainRoll(who, "wound", "wound", 10, title=f"{who.name}'s wound"))
    table.note(f"Wound {face}, {rules.WOUNDS[face].name}: {rules.WOUNDS[face].text}", who)
    table.remark("", rules.WOUNDS[face].name)
    if len(who.wounds) < MAX_WOUNDS:  # or else the damage could never be taken
        suffer(fight, who, face)


def suffer(fight: ArcanistFight, who: Fighter, face: int) -> None:
    """Give someone the wound with this number on the table."""
    if face in rules.PASSING:
        who.statuses.setdefault(WOUND_IDS[face], 0)
    elif len(who.wounds) >= MAX_WOUNDS:
        raise Refusal(f"A character has at most {MAX_WOUNDS} wounds.")
    else:
        who.wounds.append(face)
        follow_wounds(fight, who)


def heal(fight: ArcanistFight, who: Fighter, face: int, every_one: bool = False) -> None:
    """End one wound of a kind, or every one."""
    for _ in range(who.wounds.count(face) if every_one else face in who.wounds):
        who.wounds.remove(face)
    follow_wounds(fight, who)


def follow_wounds(fight: ArcanistFight, who: Fighter) -> None:
    """Do what follows from a change of someone's wounds, or from their death."""
    who.derive_again()
    count_towards_death(who)
    if not who.is_up:  # it takes no turns, at which these would end
        who.moved, who.penalties = 0, []
        who.end_status(UNHARMED)
        let_go(fight, who)


def count_towards_death(who: Fighter) -> None:
    """Start the count if there is a mortal injury, and stop it otherwise."""
    if rules.MORTAL in who.wounds and not who.dead:
        who.statuses.setdefault(DYING, rules.TURNS_TO_LIVE)
    else:
        who.end_status(DYING)


def let_go(fight: ArcanistFight, holder: Fighter) -> None:
    for held in (each for each in fight.combatants if each.held_by == holder.id):
        set_free(held)


def set_free(who: Fighter) -> None:
    who.held_by = ""
    who.end_status(GRAPPLED)


@contextmanager
def straining(
    fight: ArcanistFight, table: Table, who: Fighter, acts: bool = True
) -> Iterator[None]:
    """After an action, a move or a defence, take the damage of ribs that were broken before it."""
    damage = who.wounds.count(rules.BROKEN_RIBS) * acts
    yield
    if damage:
        table.note(f"{who.name}'s broken ribs: {damage} damage", who)
        lose_health(fight, table, who, damage)
