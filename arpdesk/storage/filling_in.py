"""What the fields of a sheet that was filled in do to its character."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from arpdesk import systems
from arpdesk.core.character import Character
from arpdesk.core.errors import Faults, Refusal
from arpdesk.core.ledger import MONEY
from arpdesk.core.merging import stamping
from arpdesk.core.merging.parts import digest, stamps_of
from arpdesk.core.purse import typed_change
from arpdesk.core.sheet import Pool
from arpdesk.core.system import System
from arpdesk.core.text import number, sum_or_change, titled
from arpdesk.engine import commands, solo
from arpdesk.engine.rules import rules_of
from arpdesk.storage.pdf_form import NOTES, Remark, fields_of

MAX_LETTERS = 200  # in a field for a number
REASON = "Filled in on the sheet"
_DASHES = re.compile("[‐-―−]")  # a phone's keyboard may type any of these for a minus
_CLOCK_TIMES = range(10**12, 10**13)  # in milliseconds. Any other stamp is a mere count


def filled_in(attached: Character, typed: Mapping[str, str], remark: Remark) -> Character:
    """Return a PDF's character with its fields' values, and remark on each that is not taken.

    The result depends on nothing else, so importing the same file again changes nothing more.
    """
    game, remarks = systems.system(attached.system), Faults()
    fields = fields_of(attached)
    changed = {
        id: text
        for id, text in typed.items()
        if id in fields and text.split() != fields[id].text.split() and text.strip()
    }
    filled = _with_pools(game, attached, changed, remarks)
    if MONEY in changed:
        with remarks.collecting(f"{fields[MONEY].label} stays at {attached.money:,}"):
            filled = game.edited(filled, lambda draft: _set_money(draft, attached, changed[MONEY]))
    notes = _mended(typed.get(NOTES, attached.notes), attached.notes)
    if _lines(notes) != _lines(attached.notes):
        with remarks.collecting("The notes stay as they were"):
            filled = game.edited(filled, lambda draft: setattr(draft, NOTES, notes))
    if filled != attached:
        # To a merge, each filling is an edit at a place of its own.
        place = digest([attached.for_players(), filled.for_players()])
        filled.stamps = stamping.after_edit(attached, filled, place, _last_edit(attached) + 1)
    for text in remarks:
        remark(f"{attached.name}: {text}")
    return filled


def _mended(notes: str, before: str) -> str:
    """Return notes with plain line ends, and with each emoji that Chrome has cut to 16 bits."""
    cut = {ord(c) & 0xFFFF: c for c in set(before) if 0x1F000 <= ord(c) < 0x1FB00}
    whole = notes.translate({code: c for code, c in cut.items() if chr(code) not in before})
    return "\n".join(whole.splitlines()).rstrip()


def _lines(text: str) -> list[list[str]]:
    """Return a text without what viewers change by themselves: its line ends and its spacing."""
    return [line.split() for line in text.strip().splitlines()]


def _plain(text: str) -> str:
    if len(text := " ".join(text.split())) > MAX_LETTERS:
        raise Refusal(f"“{text[:40]}…” is longer than {MAX_LETTERS} characters.")
    return _DASHES.sub("-", unicodedata.normalize("NFKC", text))


def _with_pools(
    game: System[Any], attached: Character, changed: Mapping[str, str], remarks: Faults
) -> Character:
    """Set the pools as an edit by hand does, so that Health 0 brings what the rules say."""
    pools, wanted = game.sheet(attached).pools, dict[str, int]()
    lowest = rules_of(game).min_pool_value if changed.keys() & pools else 0
    for id in filter(changed.__contains__, pools):
        with remarks.collecting(f"{pools[id].label} stays at {number(pools[id].current)}"):
            wanted[id] = _pool_value(_plain(changed[id]), id, pools[id], lowest)
    values = {id: max(lowest, n) for id, n in wanted.items() if n != pools[id].current}
    if not values:
        return attached
    edit = commands.Edit(solo.SELF, values)
    filled: Character = game.edited(attached, lambda draft: solo.play_alone(game, draft, edit))
    for id, pool in game.sheet(filled).pools.items():
        if wanted.get(id, pool.current) != pool.current:
            cause = _why_not(wanted[id], pool)
            remarks.append(
                f"{pool.label} is {number(pool.current)} and not {number(wanted[id])}, as {cause}."
            )
    return filled


def _pool_value(text: str, id: str, pool: Pool, lowest: int) -> int:
    """Return the value that is meant by "35", "35/60", "35 hp", "60-25" or "+10"."""
    names = "|".join(map(re.escape, (id, titled(id), pool.label)))
    typed = re.sub(rf"(?i)\s*(?:(?:/|of)\s*[\d,]*)?\s*(?:{names})?$", "", text)
    try:
        value = sum_or_change(typed, 0 if typed.startswith("-") else pool.current)
    except Refusal:
        raise Refusal(f"“{text}” is not a number. Type what is left, such as 5.") from None
    if typed.startswith("-") and value < 0 <= lowest:
        raise Refusal(
            f"“{text}” could be a loss or a value below zero. "
            f"Type what is left, or a sum such as {pool.current}{value}."
        )
    return value


def _why_not(wanted: int, pool: Pool) -> str:
    if wanted > pool.max:
        return "that is its maximum" if pool.current == pool.max else f"it holds up to {pool.max}"
    return "it goes no lower" if wanted < pool.current <= 0 else "the rules do not let that last"


def _set_money(draft: Character, attached: Character, text: str) -> None:
    """Enter the difference as one line of the ledger.

    Its id and date do not depend on the sum. So if the same PDF comes back with another sum, a
    merge finds two versions of one line, and does not add them up.
    """
    change, reason = typed_change(_plain(text), attached.money)
    if change:
        draft.transact(draft.currency, change, f"{REASON}: {reason}" if reason else REASON)
        fixed = {"id": digest(attached.for_players()), "date": _just_after(attached)}
        draft.ledger = [*draft.ledger[:-1], draft.ledger[-1].model_copy(update=fixed)]


def _last_edit(character: Character) -> int:
    return max(stamps_of(character).seen.values(), default=0)


def _just_after(character: Character) -> datetime | None:
    """Return a moment just after the latest that the character knows of, if it knows any."""
    moments = [line.date for line in character.ledger if line.date and line.date.year < 9999]
    if (edited := _last_edit(character)) in _CLOCK_TIMES:
        moments.append(datetime.fromtimestamp(edited / 1000, UTC))
    return max(moments) + timedelta(milliseconds=1) if moments else None
