"""The edits that a GM makes to many characters at once, and the report of who was left out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from arpdesk.core.character import Character
from arpdesk.core.content import Entry
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import C, System

MAX_NAMED = 3

# An edit changes a draft, or refuses with a few words on why that character is left out.
BulkEdit: TypeAlias = Callable[[System[Any], Character], object]


def levelling(amounts: Mapping[str, int], sign: int, choose: bool, seed: int) -> BulkEdit:
    """Return an edit that raises (sign +1), lowers (−1) or sets (0) advancement.

    `amounts` gives the amount for each game's unit, such as "Level" or "XP". With `choose`, an
    NPC's new choices are made at random.
    """

    def level(game: System[C], character: C) -> None:
        upkeep = upkeep_of(game)
        if not (legal := upkeep.limits(character)):
            raise Refusal("does not advance")
        now, amount = upkeep.advancement(character), amounts[upkeep.unit.name]
        wanted = now + sign * amount if sign else amount
        to = min(max(wanted, min(now, legal[0])), max(now, legal[1]))
        if to == now != wanted:
            raise Refusal(f"can go no {'higher' if wanted > now else 'lower'}")
        upkeep.advance(character, to)
        # A player makes their own choices, and a template's stay open for its NPCs to vary.
        if choose and character.kind == "npc" and not character.template:
            chance = Random(f"{seed} {character.id}")
            upkeep.fill(character, character.available_entries(game.library), chance)

    return level


def repairing(game: System[Any], character: Character) -> None:
    upkeep_of(game).repair(character)


def to_stat_block(game: System[C], character: C) -> None:
    if not game.blocks:
        raise Refusal(f"{game.name} has no stat blocks")
    game.blocks.convert(character)


def paying(currency: str, amount: int) -> BulkEdit:
    """Return an edit that gives an amount of a currency, or takes it if it is negative."""

    def pay(game: System[C], character: C) -> None:
        ids = {label: id for id, label in upkeep_of(game).currencies.items()}
        if currency not in ids:
            raise Refusal(f"{game.name} has no “{currency}” to award")
        if amount < 0 and character.balance(ids[currency]) < -amount:
            raise Refusal("too little to pay with")  # without figures, so that the report groups
        character.transact(ids[currency], amount, "From the GM" if amount > 0 else "To the GM")

    return pay


def giving(game_id: str, gift: Entry, count: int) -> BulkEdit:
    """Return an edit that gives `count` of an entry to each character of its game."""

    def give(game: System[C], character: C) -> None:
        if game.id != game_id:
            raise Refusal("of another game")
        # Its own copy of the entry wins, so that a gift changes nothing already owned.
        held = character.content.get(gift.id)
        upkeep_of(game).give(character, held if type(held) is type(gift) else gift, count)

    return give


def applied(bulk_edit: BulkEdit, game: System[C], character: C) -> C:
    """Return the character after the edit, or refuse if the edit changes nothing."""
    after = game.edited(character, lambda draft: bulk_edit(game, draft))
    if after == character:
        raise Refusal("no change")
    return after


@dataclass
class BulkEditReport:
    """Collects the characters that a bulk edit changed, and why it left the others out."""

    changed: list[Character] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=dict)  # names, by the reason

    def apply(self, bulk_edit: BulkEdit, game: System[C], character: C) -> None:
        """Try the edit on one character, and record the outcome."""
        try:
            self.changed.append(applied(bulk_edit, game, character))
        except Refusal as refusal:
            self.left_out.setdefault(reason(refusal, character), []).append(character.name)

    @property
    def who(self) -> str:
        """The name of the one character that was changed, or else how many were."""
        count = len(self.changed)
        return self.changed[0].name if count == 1 else f"{count:,} characters"

    def summary(self, did: str) -> str:
        """Return the outcome in words, as in "Rested 4 characters. Left out: Wren (dead)"."""
        groups = "; ".join(f"{_some(names)} ({why})" for why, names in self.left_out.items())
        outcome = f"{did} {self.who}." if self.changed else "Nothing was changed."
        return f"{outcome} Left out: {groups}." if groups else outcome


def reason(refusal: Refusal, character: Character) -> str:
    """Return a refusal's message without the character's name and the full stop."""
    words = str(refusal).removeprefix(f"{character.name}: ").removesuffix(".")
    return re.sub("^(A|The) ", lambda article: article[0].lower(), words)


def _some(names: list[str]) -> str:
    more = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")
