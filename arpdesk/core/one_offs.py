"""Entries that are only a name, which stand in for what a list names and no pack has."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import get_args

from arpdesk.core.character import Character
from arpdesk.core.content import CUSTOM_PREFIX, E, Entry, Thing
from arpdesk.core.sheet import Problem
from arpdesk.core.text import fold, titled

MAX_NAME = 100
ONLY_A_NAME = "Only its name is known."  # its text, until somebody edits it


def one_off(kinds: Iterable[type[Entry]], kind: type[E], name: str, **fields: object) -> E | None:
    """Return an entry that has only this name, or None if one of its kind needs more than that.

    `kinds` are the game's. The same name always gives the same entry, so that things pile up.
    """
    fitting = {_kind_of(each): each for each in kinds if issubclass(each, kind)}
    if not fitting or len(name) > MAX_NAME or not any(map(str.isalpha, name)):
        return None
    word = "item" if "item" in fitting else next(iter(fitting))
    data = {"kind": word, **fitting[word].unstated, **fields}
    digest = hashlib.sha256(ascii([data, fold(name)]).encode()).hexdigest()[:12]
    data |= {"id": CUSTOM_PREFIX + digest, "name": name[0].upper() + name[1:]}
    data |= {"origin": "homebrew", "text": ONLY_A_NAME}
    required = (id for id, field in fitting[word].model_fields.items() if field.is_required())
    return fitting[word].model_validate(data) if all(id in data for id in required) else None


def _kind_of(model: type[Entry]) -> str:
    return str(get_args(model.model_fields["kind"].annotation)[0])


def one_off_problems(character: Character) -> Iterator[Problem]:
    """Yield a problem for each entry that is only a name. A plain item needs nothing more."""
    for entry in character.content.values():
        if entry.text == ONLY_A_NAME and entry.kind != "item":
            chosen = (n for n, _ in character.chosen_fields if getattr(character, n) == entry.id)
            text = f"{titled(entry.kind)} “{entry.name}” is only a name, and has no rules."
            remedy = "Replace it" if isinstance(entry, Thing) else "Choose one from a pack"
            yield Problem(f"{text} {remedy}.", next(chosen, "gear").rstrip("_"))
