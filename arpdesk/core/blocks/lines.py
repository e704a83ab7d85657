"""Reads and writes a stat block's attacks and powers, each of which is one line of text."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, cast

from arpdesk.core.blocks.model import (
    MAX_LINES,
    BlockAttack,
    DamagePart,
    Limit,
    Power,
    Vocabulary,
)
from arpdesk.core.dice import MAX_SIDES
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.text import fold, look_up, whole_number

T = TypeVar("T")
MAX_LETTERS = 2200  # in a line

NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+"
_HEAD = re.compile(
    r"(?i)(?P<name>\".+\"|.+?)[:,]? ?(?P<hit>[-−–+]\d+)(?: to hit)?[,:]? (?=d?\d|no damage)"
)
_UNDER = re.compile(
    r"(?i)(?P<name>\".+\"|.+?)[:,]? (?P<hit>[-−–]?\d+)(?: to hit)?[,:]? (?=\d*d\d|no damage)"
)
_NAME = re.compile(r"(?i)(?P<name>\".+\"|.+?)[:,]? (?=(?:\d*d)?\d|no damage)")
_PART = re.compile(rf"(?i)({NUMBER}) ?(\D*?)(?: damage)?")
_ROLLED = re.compile(r"(?i)(\d*)d(\d+)(?: ?([-−–+]) ?(\d+))?,? ([^\W\d]\D*?)(?: damage)?")
_LIMIT = r"\b(?:once (?:a|per) |1/)(turn|round|fight)\b"
_AREA = r"\b(?:area|aoe|several)\b"
# After a comma, these go on with the attack before, as in "Gore +3 to hit, 24 piercing, 2 AP".
_GOES_ON = re.compile(
    rf"(?i)\s*(?:[-−–+(]|no damage|\d(?!.*[^\W\d] [-−–+]\d+ \d)|(?:{_LIMIT}|{_AREA})\s*(?:$|[(\d]))"
)


def split_lines(text: str) -> list[str]:
    """Return the lines of a text. Where a line break cannot be typed, | stands for one."""
    lines = [line for part in re.split(r"[\r\n|]", text) if (line := " ".join(part.split()))]
    if any(len(line) > MAX_LETTERS * MAX_LINES for line in lines) or len(lines) > MAX_LINES:
        raise Refusal(f"it has more than the limit of {MAX_LINES} lines.")
    return lines


def read_each(lines: Sequence[str], read: Callable[[str], T]) -> tuple[T, ...]:
    """Read every line, or refuse and quote each one that cannot be read."""
    if len(lines) > MAX_LINES:
        raise Refusal(f"it has more than the limit of {MAX_LINES} lines.")
    found, faults = [], Faults()
    for line in lines:
        with faults.collecting(quoted(line)):
            if len(line) > MAX_LETTERS:
                raise Refusal(f"a line has at most {MAX_LETTERS:,} characters.")
            found.append(read(line))
    faults.refuse()
    return tuple(found)


def quoted(line: str) -> str:
    """Return a line as a message about it quotes it."""
    return f"“{line[:60]}{'…' if line[60:] else ''}”"


def quote_in(fault: str) -> str:
    """Return the start of the line that a message is about, or "" if it quotes none."""
    return fault[1:].partition("”: ")[0].removesuffix("…") if fault.startswith("“") else ""


def refuse_namesakes(named: Iterable[BlockAttack | Power]) -> None:
    seen = set()
    for each in named:
        if fold(each.name) in seen:
            raise Refusal(f"two are named “{each.name}”. Rename one.")
        seen.add(fold(each.name))


def type_named(name: str, words: Vocabulary) -> str:
    """Return the id of a type of damage, or refuse with a suggestion."""
    choices = {key: id for id, label in words.types.items() for key in (label, id)}
    nicknamed = words.nicknames.get(fold(name), "")
    if nicknamed in words.types and fold(name) not in map(fold, choices):
        return nicknamed
    return look_up(name, choices, "damage type")


# Attacks


def split_attacks(text: str, marks: Sequence[str] = ()) -> list[str]:
    """Return the text of each attack. Commas, semicolons and line breaks separate them."""
    attacks: list[str] = []
    for line in split_lines(text):
        first = len(attacks)
        for piece in _pieces(line):
            goes_on = _GOES_ON.match(piece[:MAX_LETTERS]) or piece.strip().lower() in marks
            if len(attacks) > first and goes_on:
                attacks[-1] += f",{piece}"
            elif piece.strip():
                attacks.append(piece.strip())
    return attacks


def _pieces(line: str) -> list[str]:
    """Cut a line at each comma or semicolon that is outside brackets and quotation marks."""
    cuts, depth, is_quoted = [-1], 0, False
    for mark in re.finditer(r'[,;()"]', line):
        if mark[0] == '"':
            is_quoted = not is_quoted and not depth
        elif not is_quoted:
            depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
            cuts += [mark.start()] if mark[0] in ",;" and not depth else []
    return [line[start + 1 : end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def read_attacks(text: str, words: Vocabulary) -> tuple[BlockAttack, ...]:
    attacks = read_each(split_attacks(text, words.marks), lambda line: read_attack(line, words))
    refuse_namesakes(attacks)
    return attacks


def read_attack(line: str, words: Vocabulary) -> BlockAttack:
    """Read a line such as "Trample +0 40 blunt 2 AP area (knocks down)"."""
    head = _head(line, words)
    rest, _, note = line[head.end() :].removesuffix(".").partition("(")
    rest, cost = _taken(rf"\b(\d+) ?{re.escape(words.cost)}s?\b", rest)
    rest, limit = _taken(_LIMIT, rest)
    rest, area = _taken(f"({_AREA})", rest)
    marks = tuple(mark for mark in words.marks if re.search(rf"(?i)\b{mark}\b", rest))
    for mark in marks:
        rest, _ = _taken(rf"\b({mark})\b", rest)
    name = head["name"].strip()
    return BlockAttack(
        name=name[1:-1].replace('""', '"') if re.fullmatch('".+"', name) else name,
        hit=whole_number(head["hit"].replace("–", "-")) if words.rolls_to_hit else 0,
        damage=read_damage(rest, words, words.usual_type),
        cost=whole_number(cost) if cost else words.usual_cost,
        area=bool(area),
        limit=cast("Limit | None", limit or None),
        marks=marks,
        note=note.strip().removesuffix(")").strip(),
    )


def _head(line: str, words: Vocabulary) -> re.Match[str]:
    """Match an attack's name and, in a game that has one, its bonus to hit."""
    if words.rolls_under:
        if head := _UNDER.match(line):
            return head
        lacking = "it needs a name, the number to roll under, and dice"
        raise Refusal(f"{lacking}. Write it like “Gore 10 {_some_damage(words)}”.")
    head = (_HEAD if words.rolls_to_hit else _NAME).match(line)
    if not words.rolls_to_hit:
        if head and not re.search(r" [-−–+]\d+(?: to hit)?$", head["name"]):
            return head
        fault = "this game has no bonus to hit" if head else "it needs a name and its damage"
        raise Refusal(f"{fault}. Write it like “Gore {_some_damage(words)}”.")
    if not head:
        has_bonus = re.search(r"\S ?[-−–+]\d", line)
        lacking = "its damage is missing" if has_bonus else "it needs a name and a bonus to hit"
        raise Refusal(f"{lacking}. Write it like “Gore +3 {_some_damage(words)}”.")
    return head


def read_damage(text: str, words: Vocabulary, usual_type: str = "") -> tuple[DamagePart, ...]:
    """Read "24 piercing", "30 blade and 12 necrotic" or "no damage"."""
    text = " ".join(text.split()).strip(" ,")
    if text.lower() == "no damage":
        return ()
    if words.rolls_damage:
        return (_rolled_damage(text, words, usual_type),)
    if dice := re.search(r"(?i)\b\d*d\d+", text):
        raise Refusal(f"damage is one final number, so give the average in place of {dice[0]}.")
    parts = []
    for each in re.split(r"(?i),? ?(?:\+|\band\b|\bplus\b|, ) ?(?=\d)", text):
        if not (part := _PART.fullmatch(each)):
            raise Refusal(f"“{each}” is not an amount and a type, like “24 {_some_type(words)}”.")
        if not (name := part[2].strip(" ,")) and not usual_type:
            raise Refusal(f"its damage needs a type, as in “{part[1]} {_some_type(words)}”.")
        type_ = type_named(name, words) if name else usual_type
        parts.append(DamagePart(amount=whole_number(part[1]), type=type_))
    return tuple(parts)


def _rolled_damage(text: str, words: Vocabulary, usual_type: str) -> DamagePart:
    """Read "1d12+4 sharp"."""
    part = _ROLLED.fullmatch(text) or _ROLLED.fullmatch(f"{text} {usual_type}")
    if not part or not 0 < (dice := whole_number(part[1] or "1")) <= words.max_dice:
        how_many = f"up to {words.max_dice} dice" if words.max_dice > 1 else "one die"
        raise Refusal(f"damage is {how_many}, any bonus and a type, like “{_some_damage(words)}”.")
    if not 0 < (die := whole_number(part[2])) <= MAX_SIDES:
        raise Refusal(f"a die has from 1 to {MAX_SIDES:,} sides.")
    bonus = whole_number(part[4] or "0") * (1 if part[3] == "+" else -1)
    return DamagePart(dice=dice, die=die, amount=bonus, type=type_named(part[5].strip(" ,"), words))


def attack_line(attack: BlockAttack, words: Vocabulary) -> str:
    """Return the line that `read_attack` reads back."""
    name = attack.name
    is_cut_short = (words.rolls_under or not words.rolls_to_hit) and _NAME.match(name)
    if is_cut_short or re.search(r'[,;:"()]|^[-−–+\d]|[-−–+]\d', name):
        name = '"{}"'.format(name.replace('"', '""'))
    parts = [
        f"{name} {words.to_hit(attack.hit)}" if words.rolls_to_hit else name,
        damage_text(attack.damage, words),
        *attack.marks,
        words.costing(attack.cost) if attack.cost != words.usual_cost else "",
        "area" if attack.area else "",
        f"once a {attack.limit}" if attack.limit else "",
        f"({attack.note})" if attack.note else "",
    ]
    return " ".join(filter(None, parts))


def damage_text(damage: Iterable[DamagePart], words: Vocabulary) -> str:
    def written(part: DamagePart) -> str:
        amount = f"{part.dice}d{part.die}{part.amount:+}" if part.die else str(part.amount)
        amount = amount.removesuffix("+0") if words.max_dice > 1 else amount
        if part.type == words.usual_type:
            return amount
        return f"{amount} {words.types.get(part.type, part.type).lower()}"

    return " and ".join(map(written, damage)) or "no damage"


def _some_damage(words: Vocabulary) -> str:
    return f"{'1d12+4' if words.rolls_damage else 24} {_some_type(words)}"


def _some_type(words: Vocabulary) -> str:
    return next(iter(words.types.values()), "").lower()


def _taken(pattern: str, text: str) -> tuple[str, str]:
    """Return the text without the first match, and that match's group or else ""."""
    match = re.search(pattern, text, re.IGNORECASE)
    return (text[: match.start()] + text[match.end() :], match[1].lower()) if match else (text, "")


# Powers


def read_powers(text: str, words: Vocabulary) -> tuple[Power, ...]:
    powers = read_each(split_lines(text), lambda line: read_power(line, words))
    refuse_namesakes(powers)
    return powers


def read_power(line: str, words: Vocabulary) -> Power:
    """Read a line such as "Call the Ash (2 AP, once a fight): Heal 60"."""
    head, _, text = line.partition(":")
    name, cost, limit = head, "", ""
    if terms := re.fullmatch(r"(.+)\((.+)\) ?", head):
        rest, paid = _taken(rf"\b(\d+) ?{re.escape(words.cost)}s?\b", terms[2])
        rest, once = _taken(_LIMIT, rest)
        if not rest.strip(" ,;"):  # or else the brackets are part of the name
            name, cost, limit = terms[1], paid, once
    if not 0 < len(name.strip()) <= 80:
        raise Refusal("start it with a short name and a colon, like “Keen nose: Smells fear”.")
    return Power(
        name=name.strip(),
        text=text.strip(),
        cost=whole_number(cost) if cost else None,
        limit=cast("Limit | None", limit or None),
    )


def power_line(power: Power, words: Vocabulary) -> str:
    """Return the line that `read_power` reads back."""
    cost = "" if power.cost is None else words.costing(power.cost)
    terms = ", ".join(filter(None, [cost, f"once a {power.limit}" if power.limit else ""]))
    return power.name + (f" ({terms})" if terms else "") + (f": {power.text}" if power.text else "")


def healing_in(text: str) -> int:
    """Return the Health that a clause such as "heals 60" restores, or else 0."""
    pattern = rf"(?i)(?:it |he |she )?(?:heals?|regains?) ({NUMBER})(?: health| hp| ep)?"
    match = re.fullmatch(pattern, text.strip())
    return whole_number(match[1]) if match and len(match[1]) < 7 else 0
