"""What the order of turns says of each combatant and each group."""

from typing import NamedTuple

from arpdesk.core.sheet import Pool
from arpdesk.engine import groups
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.log import health_in_words
from arpdesk.engine.naming import with_present_names
from arpdesk.engine.rules import AnyRules


class Group(NamedTuple):
    """The group that a row belongs to."""

    title: str
    ids: tuple[str, ...]  # of its members, in the order of turns


class OrderRow(NamedTuple):
    """What the order of turns shows of one combatant."""

    id: str
    name: str
    is_foe: bool
    is_active: bool
    is_down: bool
    tags: tuple[str, ...]
    initiative: str = ""
    words: str = ""  # in place of the pools
    pools: tuple[Pool | None, ...] = ()  # life, armor, points
    group: Group | None = None
    names_its_bars: bool = False  # or else a heart and a shield mark them

    @property
    def text(self) -> str:
        pools = (f"{pool.label} {pool.text}" for pool in self.pools if pool)
        return ", ".join(filter(None, [self.name, self.words, *pools, *self.tags]))


def order_rows(rules: AnyRules, fight: AnyFight, *, public: bool = False) -> list[OrderRow]:
    """Return the rows. The players' rows leave out the hidden, groups and foes' numbers."""
    renamed = [combatant for combatant in fight.combatants if combatant.former_names]

    group_of: dict[str, Group] = {}
    for members in () if public else (run for run in groups.runs(fight) if len(run) > 1):
        group = Group(groups.title(members), tuple(member.id for member in members))
        group_of |= dict.fromkeys(group.ids, group)

    def entry(combatant: AnyCombatant) -> OrderRow:
        summary = rules.summarize(combatant)
        secrets = () if public and combatant.has_secret_numbers else summary.secrets
        flags = ["Fled" if combatant.fled else "", "Hidden" if combatant.hidden else ""]
        tags = [summary.state, *flags, *summary.conditions, *secrets]
        tags += [] if public else [f"{name} (secret)" for name in summary.secret_conditions]
        if public:
            tags = [with_present_names(tag, renamed) for tag in tags]
        is_foe, is_down = combatant.side == "foes", bool(summary.state) or combatant.fled
        is_active = combatant.id == fight.active_id
        shown = combatant.id, combatant.name, is_foe, is_active, is_down, tuple(filter(None, tags))
        if public and combatant.has_secret_numbers:
            return OrderRow(*shown, words="" if summary.state else health_in_words(summary.life))
        return OrderRow(
            *shown,
            initiative="" if public else summary.initiative,
            pools=(*summary.bars, summary.points),
            group=group_of.get(combatant.id),
            names_its_bars=bool(summary.layers),
        )

    return [entry(combatant) for combatant in fight.combatants if not (public and combatant.hidden)]
