"""Reads circumstances as they are typed, such as "cover light distance 16" or "flimsy=yes"."""

import re
from collections.abc import Collection, Mapping

from arpdesk.core.errors import Refusal
from arpdesk.core.text import fold, look_up, whole_number
from arpdesk.engine.actions import Circumstance

YES_OR_NO = {"no": "No", "yes": "Yes"}
MODIFIER = "modifier"  # the id of the circumstance that a number with a sign sets by itself


def read(text: str, asked: Mapping[str, Circumstance]) -> dict[str, str]:
    """Return the values by id. A value may come first, and a yes or no that is left out is yes."""
    words, found = re.sub(r"(?<=\d) ?m\b|[=,]", " ", text.lower()).split(), {}
    while words:
        if MODIFIER in asked and _is_signed(words[0]):
            words.insert(0, MODIFIER)
        if words[0] not in asked and words[1:] and words[1] in asked:
            words[:2] = words[1], words[0]
        id = look_up(words.pop(0), {id: id for id in asked}, "word")
        if asked[id].choices == YES_OR_NO and not (words and words[0] in YES_OR_NO):
            words.insert(0, "yes")
        if not words:
            raise Refusal(f"After “{id}”, type {_examples(asked[id])}.")
        found[id] = checked(asked[id], words.pop(0))
    return found


def split(
    text: str, asked: Mapping[str, Circumstance], names: Collection[str]
) -> tuple[str, dict[str, str]]:
    """Split an action's name from the circumstances after it. `names` holds the folded names."""
    words = text.split()
    named = max((n for n in range(len(words)) if fold(" ".join(words[:n])) in names), default=1)
    for n, word in enumerate(words[named:], named):
        word, following = word.lower().partition("=")[0], " ".join(words[n + 1 : n + 2]).lower()
        is_a_value = following in asked and word in asked[following].choices
        if word in asked or is_a_value or (MODIFIER in asked and _is_signed(word)):
            return " ".join(words[:n]).rstrip(","), read(" ".join(words[n:]), asked)
    return text, {}


def _is_signed(word: str) -> bool:
    return bool(re.fullmatch(r"[-−+]\d+", word))


def checked(asked: Circumstance, typed: str) -> str:
    """Return the value that a text names, or refuse and say what is allowed."""
    if isinstance(choices := asked.choices, range):
        if re.fullmatch(r"[-−+]?\d{1,9}", typed) and whole_number(typed) in choices:
            return str(whole_number(typed))
    elif typed in choices:
        return typed
    raise Refusal(f"{asked.label} cannot be “{typed[:100]}”. Type {_examples(asked)}.")


def changed(
    asked: Mapping[str, Circumstance], old: Mapping[str, str], typed: Mapping[str, str]
) -> dict[str, str]:
    """Return the old values with the typed ones set, and without any that is the usual one."""
    new = {id: checked(look_up(id, asked, "word"), text) for id, text in {**old, **typed}.items()}
    return {id: value for id, value in new.items() if value != usual(asked[id])}


def usual(asked: Circumstance) -> str:
    """Return the value that it has until someone sets it."""
    return str(asked.usual) if isinstance(asked.choices, range) else next(iter(asked.choices))


def _examples(asked: Circumstance) -> str:
    if isinstance(choices := asked.choices, range):
        return f"a number from {choices[0]} to {choices[-1]}"
    *most, last = choices
    return f"{', '.join(most)} or {last}" if most else last
