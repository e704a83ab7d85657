"""What a stat block's numbers and lines are on the sheet."""

from collections.abc import Iterator, Mapping
from itertools import islice

from arpdesk.core.blocks.lines import power_line
from arpdesk.core.blocks.model import MAX_DICE, Phase, StatBlock, Vocabulary
from arpdesk.core.blocks.phases import Phased, phase_title
from arpdesk.core.sheet import BASELINE, Fact, Source, Value
from arpdesk.core.text import fold
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.attacks import Attack
from arpdesk.systems.arcanist.build.character import Arcanist
from arpdesk.toolkit.ledger import base_stats

# The numbers of the form, in its order. Melee is for parries and grapples.
NUMBERS = (
    "health", "dr", "energy", "recharge", "speed", "range",
    "dodge", "block", "block_dr", "melee", "repulse", "wound_check",
    *rules.SIX, "critical_range",
)  # fmt: skip
IN_ITS_LINES = ("ranged", "cast", "attacks")  # each attack line has a number of its own
VOCABULARY = Vocabulary(
    "action",
    {skill: skill.title() for skill in ("melee", "ranged", "cast")},
    {"spell": "cast", "magic": "cast", "shot": "ranged"},
    {  # a phase can change any number but the two maxima
        id: (rules.LABELS[id], "{} m" if id in ("speed", "range") else "{}")
        for id in NUMBERS
        if id not in ("health", "energy")
    },
    rolls_damage=True,
    rolls_under=True,
    max_dice=MAX_DICE,
    marks=("reach", "penetrating", "ethi", "unblockable", "unrepulsable"),
)


def phases_of(who: Arcanist) -> Iterator[tuple[Phase, Phased]]:
    """Yield each phase in order, with how things stand once it has begun."""
    if block := who.block:
        state = Phased(block, who.resistances, VOCABULARY)
        for phase in block.phases_in_order(block.numbers.get("health", 0)):
            yield phase, (state := state.then(phase))


def in_its_phase(who: Arcanist) -> Arcanist:
    """Return a view of a character with the changes of the phases that have begun."""
    for _, state in list(islice(phases_of(who), who.play.phase))[-1:]:
        return who.model_copy(update={"block": state.block, "resistances": state.resistances})
    return who


def stats_of(block: StatBlock) -> dict[str, Value]:
    return base_stats(rules.LABELS, block.numbers)


def attacks_of(who: Arcanist, stats: Mapping[str, Value]) -> Iterator[Attack]:
    """Yield an attack for each line. Wounds and sickness lower its number as if a skill."""
    for line in who.block.attacks if who.block else ():
        part = line.damage[0] if line.damage else None
        skill = part.type if part and part.type in VOCABULARY.types else "melee"
        hindrances = (
            s for id in (skill, "attacks") for s in stats[id].sources if s.name != BASELINE
        )
        yield Attack(
            f"attack {fold(line.name)}"[:80],
            line.name,
            skill,
            Value("", [Source(skill.title(), line.hit), *hindrances]),
            *((part.dice, part.die or 1, part.amount) if part else (0, 0, 0)),
            marks=(*line.marks, "area") if line.area else line.marks,
            origin="homebrew",
            limit=line.limit or "",
            is_free=not line.cost,
            note=line.note,
        )


def facts(who: Arcanist) -> Iterator[Fact]:
    """Yield the lines for resistances, which anyone can have, and for powers and phases."""
    for degree, skills in in_its_phase(who).resistances.items():
        if skills:
            yield Fact("Abilities", degree.title(), ", ".join(skills))
    for power in who.block.powers if who.block else ():
        title = power_line(power.model_copy(update={"text": ""}), VOCABULARY)
        yield Fact("Abilities", title, power.text)
    for phase, state in phases_of(who):
        yield Fact("Phases", phase_title(phase), phase.text, ", ".join(state.changes))
