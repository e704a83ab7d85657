"""How a fight looks to a tactic. Everything is counted in points of damage."""

from arpdesk.systems.arpijia.play.creature import Creature

AP_IN_A_DIE = 2.5
SPILLING = 1 / 3  # of an AP's worth is left, if the next roll may bring more than can be held


def ap_worth(creature: Creature) -> float:
    """Estimate the damage that one more AP brings a creature."""
    stats = creature.stats
    worth = 0.28 * (stats.damage_per_ap if stats.damage_per_ap > 20 else 20)
    may_spill = creature.ap + AP_IN_A_DIE * stats.totals["ap_dice"] > stats.ap_limit
    return worth * SPILLING if may_spill else worth


def durability(creature: Creature) -> int:
    """Return how much physical damage it takes to drop a creature."""
    body = creature.body
    return body.health + body.shielding + sum(body.armor.values())


def harm_to(target: Creature, physical: float, magical: float) -> float:
    """Magic skips armor, and so counts for more. Nothing counts past dropping the target."""
    whole, body = durability(target), target.body
    harm = physical + magical * whole / (body.health + body.shielding or 1)
    return harm if harm < whole else whole


class Situation:
    """What a tactic knows as it weighs one creature's options."""

    __slots__ = ("actor", "ap", "care", "foes", "friends", "on_a_foe", "on_a_friend", "price")

    def __init__(
        self,
        actor: Creature,
        friends: list[Creature],
        foes: list[Creature],
        price: float,
        care: float,
    ) -> None:
        self.actor = actor
        self.ap = actor.ap  # less what it has decided to keep back
        self.friends = friends  # those who stand, with the actor among them
        self.foes = foes  # those within reach, in the order in which it goes for them
        self.price = price  # of one of the actor's AP
        self.care = care  # how much its own side's wounds count, against the enemy's
        # The damage that each member of a side can expect in a round.
        ours = theirs = 0.0
        for friend in friends:
            ours += friend.stats.damage_per_turn
        for foe in foes:
            theirs += foe.stats.damage_per_turn
        if len(foes) < len(friends):  # they may not last the round
            theirs *= min(1, sum(map(durability, foes)) / (ours or 1))
        self.on_a_friend, self.on_a_foe = theirs / (len(friends) or 1), ours / len(foes)
