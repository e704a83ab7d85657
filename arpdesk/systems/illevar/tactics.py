"""How Illevar is played in a forecast."""

from collections.abc import Iterable, Sequence

from arpdesk.engine.actions import AT_ENEMIES, Action
from arpdesk.forecast.tactic import Tactics
from arpdesk.systems.illevar import rules
from arpdesk.systems.illevar.build.character import IllevarOptions
from arpdesk.systems.illevar.content import Ability, Item, Playable
from arpdesk.systems.illevar.play.actions import CHECK
from arpdesk.systems.illevar.play.combatant import Creature, IllevarFight
from arpdesk.systems.illevar.play.playing import chance_to_hit, damage_of
from arpdesk.toolkit.simple_tactic import HORIZON, SimpleTactic

USUAL_CHANCE = 0.7  # of an attack whose target is not yet known
STILL_MATTERS = 0.6  # the chance that a status counts for one more turn, as its bearer may fall


class IllevarTactic(SimpleTactic[Creature, IllevarOptions]):
    """Rates a card in HP, by its chance to hit, its middling damage and what its statuses do."""

    text = "Heals a friend in danger, or else plays the card that is worth the most."
    reaches_all = True

    def considered(self, fight: IllevarFight, actor: Creature) -> Iterable[Action[Creature]]:
        listed = () if "action" in actor.done else self.rules.actions(fight, actor)
        return (action for action in listed if action.id != CHECK)

    def harm(self, actor: Creature, action: Action[Creature], target: Creature) -> float:
        card, _ = actor.stats.sheet.cards[action.id]
        lasting = -_benefit(card, target, 1) - card.heals
        if card.damage is None:
            return min(lasting, target.left["hp"]) - _price(card, actor)
        damage = sum(damage_of(die, card, actor, target) for die in (1, card.die)) / 2
        lasting = min(lasting, max(0, target.left["hp"] - damage))
        return float(chance_to_hit(actor, card, target)) * (damage + lasting)

    def aid(
        self,
        fight: IllevarFight,
        actor: Creature,
        action: Action[Creature],
        friend: Creature,
        enemies: Sequence[Creature],
    ) -> float:
        card, _ = actor.stats.sheet.cards[action.id]
        if card.damage is not None or not (card.statuses or card.cures):
            return 0
        friends = sum(each.side == actor.side for each in self.rules.standing(fight))
        if (benefit := _benefit(card, friend, len(enemies) / friends)) <= 0:
            return 0
        return benefit - _price(card, actor) / (friends if action.aim == "allies" else 1)

    def heals(self, actor: Creature, action: Action[Creature]) -> bool:
        card, _ = actor.stats.sheet.cards[action.id]
        return bool(card.heals and action.aim not in AT_ENEMIES)


def _price(card: Playable, actor: Creature) -> float:
    """Estimate the HP that a card's points would have been worth, spent on damage or healing."""
    if not _cost(card):
        return 0
    worths = [(_cost(each), _size(each)) for each, _ in actor.stats.sheet.cards.values()]
    free = max((size for cost, size in worths if not cost), default=0)
    rates = ((size - free) / cost for cost, size in worths if cost and size > free)
    return _cost(card) * max(rates, default=0)


def _cost(card: Playable) -> int:
    return card.cost if isinstance(card, Ability) else 0


def _size(card: Playable) -> float:
    """Estimate what a card deals or heals. One that is used up sets no standard."""
    if isinstance(card, Item):
        return 0
    return card.heals if card.damage is None else _usual_damage(card)


def _usual_damage(card: Playable) -> float:
    return 0 if card.damage is None else USUAL_CHANCE * max(0, (card.die + 1) / 2 + card.damage)


def _benefit(card: Playable, bearer: Creature, attacks: float) -> float:
    """Estimate the HP that a card's statuses and cures gain for one attacked so often a round."""
    if not (card.statuses or card.cures):
        return 0
    given = [(s.name, s.n, s.amount) for s in card.statuses if not bearer.has(s.name)]
    held = bearer.statuses
    cured = [(name, held[name], bearer.amounts.get(name)) for name in card.cures if name in held]
    gained, lost = (sum(_over_time(bearer, attacks, *s) for s in each) for each in (given, cured))
    return gained - lost


def _over_time(bearer: Creature, attacks: float, name: str, n: int, amount: int | None) -> float:
    """Add up what a status does as its N falls. With no N it stays, but any damage ends Freeze."""
    steps = [1] if name == "Freeze" else range(n, 0, -1) if n else [0] * HORIZON
    return sum(
        STILL_MATTERS**turn * _in_a_turn(bearer, attacks, name, rules.amount_of(name, left, amount))
        for turn, left in enumerate(steps[:HORIZON])
    )


def _in_a_turn(bearer: Creature, attacks: float, name: str, amount: int) -> float:
    match name:
        case "Poison":
            return -amount
        case "Regen":
            return min(amount, bearer.maximum("hp") - bearer.left["hp"])
        case "Brawn":
            return USUAL_CHANCE * amount
        case "Defense":
            return USUAL_CHANCE * amount * attacks
        case "Weak":
            return -USUAL_CHANCE * amount * (1 + attacks)
        case "Stun":
            return -_threat(bearer) * (1 - (max(0, 10 - amount) / 10) ** amount)
        case "Freeze":
            return -_threat(bearer) * STILL_MATTERS - amount
        case "Silence":
            return _threat(bearer, is_silenced=True) - _threat(bearer)
    return 0


def _threat(who: Creature, is_silenced: bool = False) -> float:
    """Estimate the damage of someone's turn."""
    cards = [card for card, _ in who.stats.sheet.cards.values()]
    if is_silenced:
        cards = [card for card in cards if not (isinstance(card, Ability) and card.can_be_silenced)]
    affordable = (card for card in cards if _cost(card) <= who.left["ability_points"])
    return max(map(_usual_damage, affordable), default=0)


TACTICS = Tactics({"simple": IllevarTactic}, "and cards that only restore points or give Target")
