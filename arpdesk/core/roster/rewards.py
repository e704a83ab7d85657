"""What a GM can award after a fight, in any game."""

from collections.abc import Sequence
from functools import partial

from arpdesk.core.roster.bulk_edits import levelling, paying
from arpdesk.core.roster.upkeep_rules import Reward, upkeep_of
from arpdesk.core.system import C, System


def rewards_for(game: System[C], party: Sequence[C], beaten: Sequence[C]) -> list[Reward]:
    """Return advancement, each currency but the purse's, and the game's own rewards."""
    upkeep = upkeep_of(game)

    def advance(who: C, amount: int) -> None:
        levelling({upkeep.unit.name: amount}, 1, choose=False, seed=0)(game, who)

    def pay(label: str, who: C, amount: int) -> None:
        paying(label, amount)(game, who)

    purses = {who.currency for who in party}
    others = (label for id, label in upkeep.currencies.items() if party and id not in purses)
    usual = [Reward(upkeep.unit.name, advance), *(Reward(x, partial(pay, x)) for x in others)]
    return list({each.label: each for each in (*usual, *upkeep.rewards(party, beaten))}.values())
