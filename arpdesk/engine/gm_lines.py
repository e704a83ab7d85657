"""Runs the lines of the Combat page's command box: a sheet's lines, for any combatants."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from arpdesk.core import dice
from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, nearest
from arpdesk.engine import lines
from arpdesk.engine.answering import Answers, answer_typed, is_answer, offer_named
from arpdesk.engine.commands import AddNote, ApplyTyped, Command, Together, Use
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import SIDES, AnyCombatant, AnyFight
from arpdesk.engine.sheet_commands import Gain, TypedOnSheet
from arpdesk.engine.typed import MAX_LETTERS

MAX_NOTE = 2000
_ONLY_ON_A_SHEET = ("money", "get", "buy", "sell", "drop", "give")
# These are for whoever's turn it is, and the selection is the target.
_OF_THE_TURN = ("use", "attack", "move", "end")
_PLAIN_DICE = re.compile(r"(?i)(?:roll )?((?=.*d)(?:[-+−\d ]|d[\d%])+)")


def run(encounter: Encounter, selected: Sequence[str], line: str) -> None:
    """Run a line for the combatants that it starts with, or else for the selected ones."""
    if (note := lines.note_in(line)) is not None:
        if not 0 < len(note.strip()) <= MAX_NOTE:
            raise Refusal(f"After “note”, type from 1 to {MAX_NOTE:,} characters for your log.")
        encounter.do("a note", AddNote(f"Note: {note.strip()}"))
    elif is_answer(encounter.state.open, line):
        answer_typed(line, encounter)
    elif not 0 < len(line := " ".join(line.split())) <= MAX_LETTERS:
        raise Refusal(f"A line has from 1 to {MAX_LETTERS} characters.")
    elif line[0] not in "-−+" and (roll := _PLAIN_DICE.fullmatch(line)):
        encounter.do(f"roll {roll[1]}", AddNote(f"Rolled {dice.roll(roll[1])[1]}"))
    elif offer := offer_named(encounter.state.offers, line):
        encounter.take(offer)
    elif line.lower() == "reroll":
        if not (rerolls := [each for each in encounter.state.offers if each.offer.is_reroll]):
            raise Refusal("No die can be rerolled just now.")
        encounter.take(rerolls[-1])
    else:
        line, faces = lines.without_dice(line)
        waiting = encounter.state.open
        encounter.do(line, _command(encounter, selected, line, has_real_dice=bool(faces)))
        if faces:
            Answers.in_person(faces).give(encounter, until=waiting.key if waiting else None)


def completions(encounter: Encounter, selected: Sequence[str], typed: str) -> Iterator[str]:
    """Yield lines that make sense just now, among which are those that go on from `typed`."""
    fight = encounter.fight
    named, rest = _named_first(fight, typed)
    start, names = typed.removesuffix(rest), [each.name for each in fight.combatants]
    if giver := re.match(r"(?i)gain .* from ", rest):
        yield from (start + giver[0] + name for name in names)
        return
    yield from (start + name for name in names if not named or start.endswith(", "))
    yield "note"
    for who in (named or _unnamed(fight, selected, rest))[:1]:
        known = lines.completions(encounter.rules, fight, who)
        yield from (start + line for line in known if line not in _ONLY_ON_A_SHEET)


def _named_first(fight: AnyFight, line: str) -> tuple[list[AnyCombatant], str]:
    """Split a line such as "Wren, Goblin 2 -30" or "foes +5" into who is named and the rest."""
    known: dict[str, list[AnyCombatant]] = {}
    for combatant in fight.combatants:
        known.setdefault(fold(combatant.name), []).append(combatant)
    known = {side: [c for c in fight.combatants if c.side == side] for side in SIDES} | known
    named: dict[str, AnyCombatant] = {}
    while True:
        # The longest name wins. A sign starts an amount, so "Goblin -2" is not "Goblin 2".
        head = re.split(r" [-−–+]\d", line)[0]
        gaps = reversed(list(re.finditer(r"[,:]? (?:and )?|$", line)))
        fits = (g for g in gaps if g.start() <= len(head) and known.get(fold(line[: g.start()])))
        if not (gap := next(fits, None)):
            return list(named.values()), line
        named |= {each.id: each for each in known[fold(line[: gap.start()])]}
        line = line[gap.end() :]


def _unnamed(fight: AnyFight, selected: Sequence[str], line: str) -> list[AnyCombatant]:
    """Return whom a line is for if it names nobody."""
    if fight.active and (line.partition(" ")[0].lower() in _OF_THE_TURN or not selected):
        return [fight.active]
    return [*map(fight.combatant, selected)]


def _command(
    encounter: Encounter, selected: Sequence[str], line: str, has_real_dice: bool
) -> Command:
    fight = encounter.fight
    named, rest = _named_first(fight, line)
    if not rest:
        raise Refusal(f"Say what happens after the name, as in “{line} -5”.")
    if rest.isdecimal():
        raise Refusal(f"Type −{rest} for damage, or +{rest} to heal.")
    if (word := rest.split()[0].lower()) in _ONLY_ON_A_SHEET:
        raise Refusal(f"“{word}” works on a character's Play tab, and not in the fight.")
    if not named:
        _refuse_a_misspelt_name(fight, rest)
    if not (everyone := named or _unnamed(fight, selected, rest)):
        raise Refusal("Select who it is for, or start with a name. A note starts with “note”.")
    commands = [lines.command_for(encounter.rules, fight, who, rest) for who in everyone]
    if isinstance(first := commands[0], ApplyTyped):  # its dice are rolled once for them all
        return (TypedOnSheet if has_real_dice else ApplyTyped)([c.id for c in everyone], rest)
    if isinstance(first, Use) or not first.can_interrupt or has_real_dice:
        if commands[1:]:
            raise Refusal(f"That line is for one combatant, and not for {len(commands)}.")
        commands = [_aimed(encounter, first, selected) if isinstance(first, Use) else first]
        return _with_giver(fight, commands[0])
    return Together([_with_giver(fight, command) for command in commands])


def _refuse_a_misspelt_name(fight: AnyFight, line: str) -> None:
    start = re.match(r"(?i)([^\W\d].*?) (?:[-−–+]\d|(?:gain|lose|use|roll|counter) )", line)
    if start and start[1].split()[0].lower() not in lines.WORDS:
        guess = nearest(start[1], (combatant.name for combatant in fight.combatants))
        advice = f"Did you mean {guess}?" if guess else "A note starts with “note”."
        raise Refusal(f"Nobody in this fight is called “{start[1]}”. {advice}")


def _aimed(encounter: Encounter, use: Use, selected: Sequence[str]) -> Use:
    """Aim an action at the selection, where a sheet would aim it at someone at the table."""
    actions = encounter.rules.actions(encounter.fight, encounter.fight.combatant(use.actor))
    is_aimed = any(action.id == use.action and action.aim != "self" for action in actions)
    targets = list(use.targets or selected) if is_aimed else []
    return Use(use.actor, use.action, targets, use.boost, use.circumstances, use.allowed_by_gm)


def _with_giver(fight: AnyFight, command: Command) -> Command:
    """Let the GM name a hidden giver too, without the players reading its name."""
    if isinstance(command, Gain):
        for giver in (c for c in fight.combatants if fold(c.name) == fold(command.giver)):
            return replace(command, giver="", giver_id=giver.id)
    return command
