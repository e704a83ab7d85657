"""Groups: NPCs whose turns follow one another, and which the GM handles as one.

Numbered namesakes are a group while they are neighbours in the order, so that changes no rule.
The GM can also tie any NPCs together, which keeps them neighbours.
"""

from collections.abc import Sequence
from itertools import groupby

from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.naming import stem


def runs(fight: AnyFight) -> list[list[AnyCombatant]]:
    """Split the order of turns into its groups. Anyone who is in none makes a run of one."""

    def kin(who: AnyCombatant) -> object:
        if who.is_pc:
            return who.id
        return who.group or stem(who.name), who.side, who.hidden

    return [list(members) for _, members in groupby(fight.combatants, kin)]


def title(members: Sequence[AnyCombatant]) -> str:
    """Name some members of a group, as in "Goblin ×4" or "Chief and 3 more"."""
    first, kinds = members[0], {stem(member.name) for member in members}
    if len(members) == 1:
        return first.name
    if len(kinds) == 1:
        return f"{kinds.pop()} ×{len(members)}"
    return f"{first.name} and {len(members) - 1} more"


def gather(fight: AnyFight) -> None:
    """Move those whom the GM has tied together up to the first of them."""
    if any(who.group for who in fight.combatants):
        ties: dict[str, list[AnyCombatant]] = {}
        for who in fight.combatants:
            ties.setdefault(who.group or who.id, []).append(who)
        fight.combatants[:] = [who for members in ties.values() for who in members]
