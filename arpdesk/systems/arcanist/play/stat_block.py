"""A stat block in play: its phases, its powers, and the limits on its actions."""

import re
from collections.abc import Iterator

from arpdesk.core.blocks.lines import healing_in
from arpdesk.core.blocks.model import Power
from arpdesk.core.blocks.phases import phase_line
from arpdesk.core.text import fold
from arpdesk.engine.actions import Action, Plan
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist.build.stat_block import phases_of
from arpdesk.systems.arcanist.play.fighter import Fighter


def begin_phases(table: Table, who: Fighter) -> None:
    """Begin each phase that someone's Health has reached, if they are still up."""
    for place, (phase, state) in enumerate(phases_of(who.stats.character), 1):
        if place <= who.phase:
            continue
        if not who.is_up or who.left["health"] > phase.threshold(who.maximum("health")):
            return
        who.phase = place
        who.derive_again()
        table.note(f"{who.name} enters phase {place + 1}", who)
        table.note(phase_line(phase), private=True)
        table.note(" · ".join(state.changes), private=True)
        who.change(table, "health", state.healing)


def powers_of(who: Fighter) -> Iterator[Power]:
    """Yield the powers that are actions."""
    block = who.stats.character.block
    return (power for power in block.powers if power.is_action) if block else iter(())


def id_of(power: Power) -> str:
    return f"power {fold(power.name)}"


def healing_of(power: Power) -> int:
    return healing_in(re.split(r"[.;,]| and ", power.text)[0])


def use_power(power: Power, table: Table, plan: Plan[Fighter]) -> None:
    """A power that starts with words like "Heal 8" does that. The rest is for the GM."""
    table.note(power.text, private=True)
    plan.actor.change(table, "health", healing_of(power))


def limited(actor: Fighter, action: Action[Fighter], limit: str) -> Action[Fighter]:
    """Make an action usable once a turn, a round or a fight, if it has such a limit."""
    do = action.perform

    def perform(table: Table, plan: Plan[Fighter]) -> None:
        plan.actor.spent[action.id] = limit
        do(table, plan)

    if limit:
        action.perform, action.is_routine = perform, False
        action.barred = f"That is once a {limit}." if action.id in actor.spent else action.barred
    return action


def renew(who: Fighter, *limits: str) -> None:
    who.spent = {id: limit for id, limit in who.spent.items() if limit not in limits}
