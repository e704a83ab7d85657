"""What a creature could do next on its turn, and what each would gain over its price."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TypeAlias

from arpdesk.engine.actions import AT_ENEMIES
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.play import abilities, hitting, strike
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.tactics.repertoire import Guard, Move, Repertoire
from arpdesk.systems.arpijia.tactics.situation import Situation, durability
from arpdesk.systems.arpijia.tactics.worth import relief

# The gain, the AP in all, the action's id, its targets and the stack. A forecast makes too many
# of these for a class. One without targets only keeps its AP back.
Option: TypeAlias = tuple[float, int, str, Sequence[Creature], int]
gain_of = itemgetter(0)
STACKS = range(rules.MAX_AP + 1)
IN_DANGER = 1 / 3  # of its Health, below which a friend is worth an item


def can_use(actor: Creature, move: Move) -> bool:
    return move.id not in actor.used and move.willpower <= actor.willpower


def attack_options(now: Situation, own: Repertoire) -> list[Option]:
    """Return each attack with each stack that gains more than the smaller ones."""
    actor, price = now.actor, now.price
    options: list[Option] = []
    sized_up: list[_Target] = []
    # A turn's first attack is never worth saving, so what the cheapest would cost is not counted.
    free = 0 if actor.attacks else own.cheapest_attack
    for move in own.attacks:
        attack = move.technique
        if (cost := abilities.price(actor, attack)) > now.ap or not can_use(actor, move):
            continue
        targets, spare, lines = now.foes[: move.reach], now.ap - cost, []
        while len(sized_up) < len(targets):
            sized_up.append(_size_up(actor, targets[len(sized_up)]))
        for target, known, evasion, whole, magic in sized_up[: move.reach]:
            blow = strike.blow_of(known, actor, attack, target, 0)
            chances, growths = _chances(evasion - blow.bonus), _growths(blow.dealt)
            rider = move.worth(now, actor, target) if move.has_effects else 0
            lines.append((chances, growths, blow.physical + blow.magical * magic, whole, rider))
        paid, best = price * (cost - free if cost > free else 0), 0.0
        for stack in range(spare + 1):
            gain, chance = -paid - price * stack, 0.0
            for chances, growths, harm, whole, rider in lines:
                chance = chances[stack]
                harm *= growths[stack]
                gain += chance * ((harm if harm < whole else whole) + rider)
            if gain > best:
                best = gain
                options.append((gain, cost + stack, attack.id, targets, stack))
            elif stack and chance > 0.5:  # each further AP adds less
                break
    return options


# A target, the known attacks on it, its Evasion less what exposes it, the damage that drops it,
# and how much more magical damage counts, since it skips armor.
_Target: TypeAlias = tuple[Creature, strike.Blows, int, int, float]


def _size_up(actor: Creature, target: Creature) -> _Target:
    to_beat = target.stat("evasion") - target.stat("exposed")
    whole = durability(target)
    magic = whole / (target.body.health + target.body.shielding or 1)
    return target, strike.known_blows(actor, target), to_beat, whole, magic


@lru_cache(maxsize=256)
def _chances(to_beat: int) -> list[float]:
    """Return the chance to hit with each stack."""
    return [hitting.faces_to_reach(to_beat + 1, rules.stack_bonus(each)) / 20 for each in STACKS]


@lru_cache(maxsize=1024)
def _growths(damage: int) -> list[float]:
    """Return the factor by which each stack makes the damage grow."""
    return [rules.stack_damage(damage, each) / max(1, damage) for each in STACKS]


def option_of(now: Situation, move: Move, allies: Sequence[Creature]) -> Option:
    """Return an ability, aimed at those of its possible targets on whom it does most."""
    if type(move) is Guard:
        return _keeping(now, move)
    actor, worth, technique, aim = now.actor, move.worth, move.technique, move.aim
    among = now.foes[: move.reach] if aim in AT_ENEMIES else [actor] if aim == "self" else allies
    cost = now.price * (technique.ap + move.willpower)
    if len(among) == 1:
        return worth(now, actor, among[0]) - cost, technique.ap, technique.id, among, 0
    ranked = [(gain, each) for each in among if (gain := worth(now, actor, each)) > 0]
    ranked.sort(key=gain_of, reverse=True)
    gain, targets = -cost, []
    for each, target in ranked[: move.reach]:
        gain += each
        targets.append(target)
    return gain, technique.ap, technique.id, targets, 0


def _keeping(now: Situation, guard: Guard) -> Option:
    """Return the option of keeping AP back for an Instant."""
    ap, helped = guard.technique.ap, min(guard.reach, len(now.friends))
    gain = guard.worth(now, now.actor, now.actor) * helped if ap else 0
    return gain - now.price * ap, ap, guard.technique.id, (), 0


def escapes(now: Situation) -> Iterator[Option]:
    """Yield the ways to get free that are worth their AP."""
    actor = now.actor
    for active in actor.conditions:
        condition, ap = active.condition, active.condition.escape_ap
        is_possible = condition.escape and condition.harmful and ap <= now.ap
        if is_possible and (gain := relief(now, condition, actor) - now.price * ap) > 0:
            yield gain, ap, f"escape {condition.id}", [actor], 0


def item_options(now: Situation, known: Repertoire, allies: Sequence[Creature]) -> Iterator[Option]:
    """Yield the uses of an item. It is gone afterwards, so it is kept for real danger."""
    actor = now.actor
    for friend in allies:
        if friend.body.health <= friend.body.max_health * now.care * IN_DANGER:
            for id, worth in known.items.items():
                is_left = actor.stats.items[id][1] > actor.consumed.get(id, 0)
                if is_left and (gain := worth(now, actor, friend)) > 0:
                    yield gain, 0, f"use {id}", [friend], 0
