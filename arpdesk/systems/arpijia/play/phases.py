"""A stat block's phases in play. `core/blocks/phases.py` reads what each one changes."""

from arpdesk.core.blocks.phases import phase_line
from arpdesk.engine.table import Table
from arpdesk.systems.arpijia.play.creature import Creature
from arpdesk.systems.arpijia.rules import NATURAL


def begin_due(table: Table, creature: Creature) -> None:
    """Begin each phase that the creature's Health has reached, if it is still up."""
    body = creature.body
    for phase, state in creature.stats.phases[creature.phase :]:
        if not creature.is_up or body.health > phase.threshold(body.max_health):
            return
        set_phase(creature, creature.phase + 1)
        body.heal(state.healing)
        table.note(f"{creature.name} enters phase {creature.phase + 1}", creature)
        table.note(phase_line(phase), private=True)
        table.note(" · ".join(state.changes), private=True)


def set_phase(creature: Creature, phase: int) -> None:
    """Give it the numbers that it has once so many phases have begun."""
    if phase != creature.phase:
        before, armor = creature.stats.natural_armor, creature.body.armor
        creature.phase = phase
        creature.set_stats(creature.stats.in_phase(phase))
        if maximum := creature.stats.natural_armor:
            armor[NATURAL] = max(0, min(armor.get(NATURAL, 0) + max(0, maximum - before), maximum))
        else:
            armor.pop(NATURAL, None)
        creature.keep_within_limits()
