"""The content editor's labels and descriptions for Arpijia's entries."""

from collections.abc import Iterator
from dataclasses import replace

from arpdesk.core.authoring.guide import AIMS, Guide, Hint, IdChoices, LabelledText, modifier_hints
from arpdesk.core.content import Entry, Library
from arpdesk.core.sheet import BASELINE, Source, Value
from arpdesk.core.text import number, sentence, titled
from arpdesk.systems.arpijia import rules
from arpdesk.systems.arpijia.content import entries
from arpdesk.systems.arpijia.content.describe import EVENTS, WHEN, Describer, cost_of, duration

_ATTRIBUTES = {id: stat.label for id, stat in rules.ATTRIBUTES.items()}
_BONUSES = {id: stat.label for id, stat in rules.BONUSES.items()}
_PIECES = {str(slot): f"{slot.title()} armor" for slot in rules.SLOTS}
_PIECES[rules.NATURAL] = rules.NATURAL_ARMOR.label
_BROAD = {"all": "All damage", "physical": "Physical", "magical": "Magical"}

STAT = IdChoices("stat", "attribute", _ATTRIBUTES | _BONUSES | _PIECES)
DUELLED = IdChoices(
    "attribute",
    "attribute",
    {id: label for id, label in _ATTRIBUTES.items() if id not in rules.NOT_FOR_DUELS},
)
ABILITY = IdChoices("ability", "ability")
DAMAGE_TYPE = IdChoices("damage type", "damage_type", nicknames=rules.TYPE_NICKNAMES)
GEAR = IdChoices(
    "gear",
    built_in={id: titled(words) for id, words in rules.GEAR_STATES.items()},
    required=False,
    other_kinds=("weapon", "armor", "item"),
)
USED = "use", ("attack", "ability", "instant")
ATTACK = "use", ("attack",)

HINTS = {
    "baseline": Hint("Baseline", "What every character starts with."),
    "magical": Hint("Magical", "Ordinary armor does not stop it."),
    "top_level": Hint("Top level"),
    "specialties": Hint("Specialties at", "The level at which each is gained.", item="level"),
    "creature": Hint("A creature", "It grows by itself, with no Class or Specialties to choose."),
    "use": Hint(
        "Used as",
        "An attack rolls to hit, and its effects follow a hit. A feature is always on.",
        words={"feature": "Feature, always on"},
    ),
    "Ability.ap": Hint("AP cost", only_if=USED),
    "willpower": Hint("Willpower cost", only_if=USED),
    "limit": Hint(
        "How often",
        words={None: "No limit", **{s: f"Once a {s}" for s in ("turn", "round", "fight")}},
        only_if=USED,
    ),
    "target": Hint("Aimed at", words=AIMS, only_if=USED),
    "Ability.hit": Hint("To hit", only_if=ATTACK),
    "weapon": Hint("With the weapon in hand", only_if=ATTACK),
    "Ability.gear": Hint(
        "Requires gear", "Without it in use, the ability does nothing.", GEAR, {None: "None"}
    ),
    "harmful": Hint("Harmful", "A cure ends it."),
    "ends": Hint(
        "Ends",
        words={
            None: "When something ends it",
            "giver_turn": "As its giver's turn starts",
            "bearer_turn": "As its bearer's turn ends",
            "next_attack": "With its bearer's next attack",
        },
    ),
    "turns": Hint("After how many", only_if=("ends", ("giver_turn", "bearer_turn", "next_attack"))),
    "incapacitates": Hint("Incapacitates", "No AP dice, actions or reactions."),
    "escape": Hint("Action that ends it", "Such as “Stand up”."),
    "escape_ap": Hint("AP for that action"),
    "taunts": Hint("Draws attacks to its giver", "It counts when the program plays its bearer."),
    "giver_ap_dice": Hint("More AP dice for its giver", "They count while an enemy bears it."),
    "Weapon.type": Hint("Damage type", refers=DAMAGE_TYPE),
    "reach": Hint("Reach in feet"),
    "hands": Hint("Hands"),
    "hit": Hint("To hit"),
    "damage": Hint("Added damage"),
    "ap": Hint("Added AP cost", "Each attack with it costs this much more."),
    "slot": Hint("Worn on"),
    "weight": Hint("Weight", words={None: "None, as a shield"}),
    "points": Hint("Armor points"),
    "stops_magic": Hint("Stops magical damage"),
    "ordinary": Hint("The ordinary piece", "The one meant by “light”, “medium” or “heavy”."),
    "price": Hint("Price", "With 0, it has none."),
    "Ability.effects": Hint(
        "Effects", "What happens when it is used.", item="effect", only_if=USED
    ),
    "Item.effects": Hint("Effects", "What happens when one is used up.", item="effect"),
    "ClassLevel.grants": Hint("Gives", refers=ABILITY),
    "choose": Hint("Choice of one", refers=ABILITY),
    **modifier_hints(STAT),
    "levels": Hint("Levels", "What each level gives.", item="level"),
    "takes": Hint("Damage taken", "Resistances and weaknesses.", item="resistance"),
    "Takes.type": Hint("Damage type", refers=replace(DAMAGE_TYPE, built_in=_BROAD)),
    "percent": Hint("Percent that gets through", "50 resists, 0 is immune, 200 is double."),
    "triggers": Hint("Triggers", "Effects that follow an event by themselves.", item="trigger"),
    "on": Hint("Event", words={id: titled(words) for id, words in EVENTS.items()}),
    "effects": Hint("Effects", "The target is the event's other creature.", item="effect"),
    "do": Hint(
        "Effect",
        words={
            "damage": "Deal damage",
            "heal": "Heal",
            "shield": "Give shielding",
            "grant": "Give or drain points",
            "apply": "Apply a condition",
            "cure": "End harmful conditions",
            "duel": "Duel",
        },
    ),
    "dm": Hint("× DM", "Times the Damage Multiplier, which is 10 × Damage."),
    "sm": Hint("× SM", "Times the Spirit Multiplier, which is 10 × Spirit."),
    "flat": Hint("Plus"),
    "type": Hint("Damage type", refers=DAMAGE_TYPE, words={None: "The weapon's"}),
    "pool": Hint("Points", words={"ap": "AP"}),
    "Grant.amount": Hint("Amount", "Less than 0 drains."),
    "condition": Hint("Condition", refers=IdChoices("condition", "condition")),
    "attribute": Hint("With", refers=DUELLED),
    "against": Hint("Against", refers=DUELLED),
    "to": Hint("On", words={"target": "The target", "self": "Oneself"}),
    "when": Hint("When", words={None: "Always", **{id: titled(w) for id, w in WHEN.items()}}),
    "gear": Hint("Requires gear", "It counts only while this is in use.", GEAR, {None: "None"}),
    "win": Hint("On a win", item="effect"),
    "grants": Hint("Gives abilities", refers=ABILITY),
    "alert": Hint("May evade when surprised"),
    "gm": Hint("For the GM to apply", "What the other fields cannot say. Players read it too."),
    "gm_with": Hint(
        "Shown on using",
        "The abilities whose use calls for the GM's text.",
        IdChoices("ability", "ability", required=False),
    ),
}
# Amounts are worked out for a character with nothing but the baselines.
_BASELINES = {
    id: Value(stat.label, [Source(BASELINE, stat.baseline)])
    for id, stat in rules.ATTRIBUTES.items()
}


def _describe(entry: Entry, library: Library) -> Iterator[LabelledText]:
    words = Describer(library, _BASELINES)
    if isinstance(entry, entries.Trait):
        yield "", words(entry)
        yield "Shown on using", library.names(entry.gm_with)
    if isinstance(entry, entries.Equipment) and entry.price:
        yield "Price", f"{entry.price:,}{'' if entry.origin == 'homebrew' else ' (starter figure)'}"
    match entry:
        case entries.Attribute():
            yield "Baseline", number(entry.baseline)
        case entries.DamageType():
            yield "", "Magical damage." if entry.magical else "Physical damage."
        case entries.Progression():
            yield "Top level", str(entry.top_level)
            yield "Specialties at", ", ".join(map(str, entry.specialties))
        case entries.Lineage():
            yield "A creature", "No Class or Specialties to choose." if entry.creature else ""
        case entries.Ability():
            yield titled(entry.use), cost_of(entry) or "Always on"
        case entries.Condition():
            yield "Lasts", titled(duration(entry) or "until something ends it")
        case entries.Class():
            for level, row in sorted(entry.levels.items()):
                choice = f"choose {library.names(row.choose, ' or ')}" if row.choose else ""
                parts = [library.names(row.grants), choice, *words.modifiers(row.modifiers)]
                yield f"Level {level}", " ".join(sentence(part) for part in parts if part)


def _replacement_error(old: Entry, new: entries.Armor) -> str:
    """Return why a pack's entry cannot replace a bundled one, or "" if it can."""
    if isinstance(old, entries.Armor) and old.ordinary and old.weight:
        same = (new.ordinary, new.slot, new.weight) == (True, old.slot, old.weight)
        return "" if same else f"it must stay the ordinary {old.weight} piece for the {old.slot}."
    return ""


def _warnings(entry: Entry) -> Iterator[str]:
    """Point out each choice of a Class at which no character can have anything left to pick."""
    granted: set[str] = set()
    earlier: list[tuple[str, ...]] = []
    for level, row in sorted(entry.levels.items()) if isinstance(entry, entries.Class) else ():
        granted.update(row.grants)
        left = set(row.choose) - granted
        picked = sum(bool(rest := set(choice) - granted) and rest <= left for choice in earlier)
        if row.choose and picked >= len(left):
            why = "as earlier levels give all that it offers"
            yield f"Level {level} has nothing left to pick, {why}."
        earlier.append(row.choose)


GUIDE = Guide(
    HINTS,
    _describe,
    replacement_error=_replacement_error,
    warnings=_warnings,
    class_fields=("class", "level"),
    stubs={"ability": {"use": "feature"}},
)
