"""Reads the lines of `arpdesk play` and of the command box. docs/play.md lists them."""

import re
from collections.abc import Iterator

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, look_up, nearest, whole_number
from arpdesk.engine import circumstances
from arpdesk.engine import sheet_commands as sheet
from arpdesk.engine.actions import AnyAction
from arpdesk.engine.commands import Command, Rest, Revive
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.positions import Place
from arpdesk.engine.rules import AnyRules

MAX_STACK = 99
MAX_TARGETS = 20
WORDS = (
    "turn", "end", "use", "gain", "lose", "roll", "reroll", "money", "counter", "rest", "revive",
    "new fight", "note", "get", "buy", "sell", "drop", "give",
)  # fmt: skip
# What players often type in place of a line's first word, and what to tell them.
_ADVICE = {
    "heal healing": "To heal, type “+20”.",
    "take damage hurt": "To take damage, type “-20”.",
    "attack cast drink move": "Type “use” and the name on a card, as in “use {first}”.",
    "undo redo": "The window undoes a step with Ctrl+Z.",
    "start next": "Did you mean “turn”?",
    "short long sleep": "Did you mean “rest”?",
}
_GAIN = re.compile(
    r"(?P<what>.*?)(?: (?:for )?(?P<number>\d{1,9})(?: turns?| rounds?)?)?(?: from (?P<giver>.+?))?"
    r"(?: (?:for )?(?P<late_number>\d{1,9})(?: turns?| rounds?))?",
    re.IGNORECASE,
)
_SECRET = re.compile(r"(?i),? (?:in )?secret(?:ly)?(?=,? (?:from |for |until |\d)|$)")
_MADE_ON_THE_SPOT = re.compile(r"[-−+].* (?:to hit\b.*|for \d+ (?:turn|round)s?\b.*)", re.I)


def command_for(rules: AnyRules, fight: AnyFight, who: AnyCombatant, line: str) -> Command:
    """Return the command that a line gives to a combatant, or refuse with the word at fault."""
    word, _, rest = line.partition(" ")
    if command := rules.command_for_line(who, line):
        return command
    if _MADE_ON_THE_SPOT.fullmatch(line):
        return _gain(who, line)
    if line[0] in "-−–+":
        return sheet.TypedOnSheet([who.id], line)
    match word.lower(), rest.lower():
        case ("turn", "") | ("start" | "next" | "new", "turn" | "my turn"):
            return sheet.StartMyTurn(who.id)
        case "end", "" | "turn" | "my turn":
            return sheet.EndMyTurn(who.id)
        case "new", "fight":
            return sheet.NewFight(who.id)
        case "revive", "":
            return Revive([who.id])
        case "rest", _:
            return Rest(who.id, _minutes(rest) if rest else None)
        case "use" | "gain" | "lose" | "roll" | "counter", "":
            raise Refusal(
                f"Say what to {word.lower().replace('counter', 'count')}, after “{word}”."
            )
        case "use", _:
            return _use(rules, fight, who, rest)
        case "gain", _:
            return _gain(who, rest)
        case "lose", _:
            return sheet.Lose(who.id, rest)
        case "roll", _:
            return sheet.RollDice(who.id, rest)
        case "counter", _:
            return _counter(who, rest)
    if rules.position_parts.keys() & re.split("[ =]", line.lower())[:2]:
        return Place([who.id], circumstances.read(line, rules.position_parts))
    raise Refusal(_not_understood(rules, fight, who, line))


def without_dice(line: str) -> tuple[str, list[int]]:
    """Split a line from the real dice that it may end with, as in "turn dice 3"."""
    if own := re.fullmatch(r"(?i)(.+?) (?:dice|die) (\d{1,4}(?:[ ,]+\d{1,4})*)", line):
        return own[1], [int(face) for face in re.findall(r"\d+", own[2])]
    return line, []


def note_in(line: str) -> str | None:
    """Return the words of a line that starts with "note", or None for any other line."""
    note = re.fullmatch(r"(?is)\s*note(?:[\s:]+(.*))?", line)
    return (note[1] or "") if note else None


def completions(rules: AnyRules, fight: AnyFight, who: AnyCombatant) -> Iterator[str]:
    """Yield the lines, and the starts of lines, that make sense for a combatant just now."""
    yield from (*WORDS, *rules.own_lines(who))
    yield from (f"use {action.name}" for action in rules.actions(fight, who))
    yield from (f"{'lose' if t.on else 'gain'} {t.name}" for t in rules.toggles(fight, who))
    yield from (f"roll d{rules.usual_die}+{id}" for id in rules.attributes(who))
    yield from () if fight.is_solo else rules.position_parts
    yield from (f"-1 {name}" for name in who.counters)


def _not_understood(rules: AnyRules, fight: AnyFight, who: AnyCombatant, line: str) -> str:
    word, _, rest = line.partition(" ")
    if word.lower() in WORDS:
        advice = f" For a real die, type “{word} dice {rest[:100]}”." if rest.isdecimal() else ""
        return f"“{rest[:100]}” cannot follow “{word}”.{advice}"
    actions = {action.name: f"use {action.name}" for action in rules.actions(fight, who)}
    usual = next((text for words, text in _ADVICE.items() if word.lower() in words.split()), "")
    if word[0].isdecimal() or re.match(r"(?i)d\d", word):
        damage = f"“-{line}”" if rest else f"“-{line}” or “+{line}”"
        advice = f"Did you mean {f'“roll {line}”' if 'd' in word.lower() else damage}?"
    elif action := nearest(line, actions, 0.7):
        advice = f"Did you mean “{actions[action]}”?"
    elif usual:
        advice = usual.format(first=next(iter(actions), "Move"))
    elif guess := nearest(word, (*WORDS, *rules.own_lines(who)), 0.5):
        advice = f"Did you mean “{guess}”?"
    else:
        advice = f"Start with {', '.join(WORDS)}, − or +."
    return f"“{word[:100]}” is not a word that starts a line. {advice}"


def _minutes(text: str) -> int:
    """Read the length of a rest, such as "10", "10 minutes" or "8 hours"."""
    if not (
        match := re.fullmatch(r"(?:for )?(\d+) ?(?:m|min(?:ute)?s?|(h|hours?))?", text.lower())
    ):
        raise Refusal(f"“{text[:100]}” is not a time such as “10” minutes or “8 hours”.")
    return (
        60 * _number(match[1], "hours", 999) if match[2] else _number(match[1], "minutes", 99_999)
    )


def _number(text: str, what: str, maximum: int, minimum: int = 0) -> int:
    if not minimum <= (value := whole_number(text)) <= maximum:
        raise Refusal(f"The number for {what} must be from {minimum} to {maximum:,}.")
    return value


def _use(rules: AnyRules, fight: AnyFight, who: AnyCombatant, text: str) -> Command:
    actions: dict[str, AnyAction] = {}
    for action in reversed(rules.actions(fight, who)):  # of two with one name, the first counts
        actions |= {action.id: action, action.name: action}
    words = {"miss": ("outcome", "miss"), "hit": ("outcome", "hit"), **rules.use_words}
    ending = re.compile(rf"(?i)(.+?) (?:(stack|targets) (\S+)|({'|'.join(words)}|anyway))")
    known, stack, how, is_allowed = set(map(fold, actions)), 0, dict[str, str](), False
    text, targets = (text, []) if fold(text) in known else _without_target(fight, text)
    while fold(text) not in known:
        if not (match := ending.fullmatch(text)):
            text, typed = circumstances.split(text, rules.typed_circumstances, known)
            how |= typed
            if typed:
                continue
            break
        text, word = match[1], (match[2] or match[4]).lower()
        if word == "stack":
            stack = _number(match[3], word, MAX_STACK)
        elif word == "targets":
            how[word] = str(_number(match[3], word, MAX_TARGETS, 1))
        elif word == "anyway":
            is_allowed = True
        else:
            how.update([words[word]])
    action = _action_named(text, actions, ["stack", "targets", "anyway", *words])
    if stack and action.max_boost is None:
        raise Refusal(f"{action.name} cannot be stacked.")
    if how.get("targets", "1") != "1" and action.aim not in ("enemies", "allies"):
        raise Refusal(f"{action.name} is not aimed at several targets.")
    return sheet.UseFromSheet(who.id, action.id, targets or (), stack, how, is_allowed)


def _without_target(fight: AnyFight, text: str) -> tuple[str, list[str]]:
    """In a duel, take "at NAME" or "on NAME" out of a line, and return that combatant's id too."""
    seen = [each for each in fight.combatants if not each.hidden] if fight.is_duel else []
    for each in sorted(seen, key=lambda each: -len(each.name)):
        if match := re.search(rf"(?i) (?:at|on) {re.escape(each.name)}(?= |$)", text):
            return text[: match.start()] + text[match.end() :], [each.id]
    return text, []


def _action_named(text: str, actions: dict[str, AnyAction], words: list[str]) -> AnyAction:
    """Find an action by its name, or by a start or a word of its name that no other has."""
    wanted, names = fold(text), {action.name: action for action in actions.values()}
    if found := next((a for name, a in actions.items() if fold(name) == wanted), None):
        return found
    if len(starting := [name for name in names if fold(name).startswith(wanted)]) == 1:
        return actions[starting[0]]
    # Only what has a target is found by a later word, since "use dagger" must not drop the dagger.
    aimed = (name for name, action in names.items() if action.aim != "self")
    fitting = starting or [name for name in aimed if f" {wanted} " in f" {fold(name)} "]
    if len(fitting) == 1:
        return actions[fitting[0]]
    if fitting:
        raise Refusal(f"“{text[:100]}” could be {' or '.join(fitting[:6])}.")
    for name in (name for name in names if wanted.startswith(fold(name) + " ")):
        word = wanted.removeprefix(fold(name)).split()[0]
        advice = f"“{guess}”" if (guess := nearest(word, words)) else ""
        advice = (
            f"Did you mean {advice}?" if advice and guess != word else "Try “stack 2” or “miss”."
        )
        raise Refusal(f"“{word}” is not understood after {name}. {advice}")
    return look_up(text, names, "attack, ability or item")


def _gain(who: AnyCombatant, text: str) -> Command:
    """Read "Marked 2", "+2 to hit for 3 turns" or "Blessed: +1 evasion from Mira, secret"."""
    text, is_secret = _SECRET.subn("", text)
    parts = _GAIN.fullmatch(text)
    assert parts  # every part of the pattern is optional
    typed = parts["number"] or parts["late_number"]
    number = _number(typed, "a condition", 99, 1) if typed else 0
    name, colon, effect = parts["what"].partition(":")
    if not colon and name[:1] in "-−+":
        colon, effect = ":", name
    giver = (parts["giver"] or "")[:100]
    made = effect.strip() if colon else None
    return sheet.Gain(who.id, name.strip(), number, giver, made, is_secret=bool(is_secret))


def _counter(who: AnyCombatant, text: str) -> Command:
    name, _, last = text.rpartition(" ")
    if not re.fullmatch(r"[^\W\d].{0,39}", name) or not re.fullmatch(r"(?i)\d+|remove", last):
        raise Refusal("Type a short name and a number, as in “counter arrows 20”, or “remove”.")
    value = None if last.lower() == "remove" else _number(last, "a counter", 999_999)
    return sheet.SetCounter(who.id, name, value)
