"""The rows of an action on several: one for each target, made of what the rules ask and report."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arpdesk.engine.fight import AnyCombatant, C
from arpdesk.engine.prompts import (
    A,
    AnyPrompt,
    Offer,
    Opportunity,
    Prompt,
    Question,
    Roll,
    can_show,
)
from arpdesk.engine.table import Event, Fields, Log, Table

SHARED = ""  # the id of the row for what concerns every target, such as one roll for all
Given = int | str | list[int]  # a choice's value, the value of an offer, or typed dice


class Dice(NamedTuple):
    """A roll in a row, which can be typed over."""

    key: str
    question: Question[int]
    number: int
    sides: int
    faces: Sequence[int]
    is_typed: bool
    wants_real_dice: bool  # its roller usually rolls at the table


class Decision(NamedTuple):
    """A question in a row, with its answer so far."""

    key: str
    question: Question[int | str]
    name: str
    value: int | str


class Remark(NamedTuple):
    """A few words on how a step of the row turned out."""

    text: str
    detail: str = ""


class RowOffer(NamedTuple):
    """An offer that is made in a row, such as a reroll. One that is taken can be given back."""

    key: str
    offer: Offer
    is_taken: bool


Part = Dice | Decision | Remark


@dataclass
class Row:
    """What an action does to one target."""

    name: str
    cells: dict[str, list[Part]] = field(default_factory=dict)  # by the column's heading
    offers: list[RowOffer] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # its part of the GM's log
    changes: list[str] = field(default_factory=list)  # to the target, such as "Health 50 → 20"


class RowTable(Table):
    """A table that never waits. What the user has not given, it rolls or declines.

    Each die is seeded by its row and its purpose, so no change to one row moves another's dice.
    """

    def __init__(
        self, log: Log, targets: Iterable[AnyCombatant], given: Mapping[str, Given], seed: str
    ) -> None:
        self.rows = {SHARED: Row("All")} | {target.id: Row(target.name) for target in targets}
        self._log, self._given, self._seed = log, given, seed
        self._id, self._column, self._last_roll = SHARED, "", ""
        self._seen = Counter[str]()

    def each(self, targets: Sequence[C]) -> Iterator[C]:
        if self._id != SHARED:  # a reaction's own targets belong to the row that it interrupts
            yield from targets
            return
        for target in targets:
            self._id, self._last_roll = target.id, ""
            self.rows.setdefault(target.id, Row(target.name))
            yield target
        self._id = SHARED

    def dice(self, roll: Roll[AnyCombatant]) -> Sequence[int]:
        who, count, sides = roll.who, roll.count, roll.sides
        key = self._key(f"{who.id} {roll.id} {count}d{sides}")
        chance = random.Random(f"{self._seed} {key}")
        faces, typed = [chance.randint(1, sides) for _ in range(count)], self._given.get(key)
        if isinstance(typed, list) and can_show(count, sides, typed):
            faces = typed
        if not (self._last_roll and roll.id.startswith(f"{self._last_roll}_")):
            self._column, self._last_roll = _heading(roll), roll.id  # a reroll stays beside it
        is_real = not roll.is_automatic and who.standing_answers.get("dice") != "program"
        self._add(Dice(key, roll.question(), count, sides, faces, faces is typed, is_real))
        return faces

    def ask(self, prompt: Prompt[AnyCombatant, A]) -> A:
        key, question = self._key(f"{prompt.who.id} {prompt.id}"), prompt.question()
        standing = question.standing.get(prompt.who.standing_answers.get(prompt.id, ""))
        wanted = self._given.get(key), standing, (question.declines or question.choices[0]).value
        value = next(each for wish in wanted for each in question.values if each == wish)
        if len(question.values) > 1:
            self._column = _heading(prompt)
            self._add(Decision(key, question, prompt.name, value))
        return value

    def offer(self, opportunity: Opportunity) -> str | None:
        listed = self.rows[self._id].offers
        # Of the same offer made twice, the earlier one stands, since it comes in time for more.
        known = {each.offer.value for each in listed if not each.is_taken}
        keyed = {self._key(f"{opportunity.id} {o.value}"): o for o in opportunity.offers()}
        if taken := next((key for key in keyed if key in self._given), None):
            listed.append(RowOffer(taken, keyed[taken], True))
            return keyed[taken].value
        listed += [RowOffer(key, o, False) for key, o in keyed.items() if o.value not in known]
        return None

    def remark(
        self, text: str, detail: str = "", column: str = "", of: AnyCombatant | None = None
    ) -> None:
        if row := self.rows.get(of.id if of else self._id):
            row.cells.setdefault(column or self._column, []).append(Remark(text, detail))

    def emit(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        event(*fields).write(self)

    def section(self, text: str, *about: AnyCombatant) -> None:
        self._log.section(text, *about)

    def heading(self, text: str, *about: AnyCombatant) -> None:
        self.rows[self._id].lines.append(text)
        self._log.heading(text, *about)

    def note(
        self, text: str, *about: AnyCombatant, private: bool = False, public: str = ""
    ) -> None:
        self.rows[self._id].lines += [text] if text else []
        self._log.note(text, *about, private=private, public=public)

    def secret(self, text: str, about: AnyCombatant) -> None:
        self._log.secret(text, about)

    def announce(self, text: str) -> None:
        self._log.announce(text)

    def hit(self, attacker: AnyCombatant, target: AnyCombatant) -> None:
        self._log.hit(attacker, target)

    def _key(self, what: str) -> str:
        """Name something that is asked by its row, and by how often that row has asked it."""
        self._seen[key := f"{self._id}: {what}"] += 1
        return f"{key} {self._seen[key]}"

    def _add(self, part: Part) -> None:
        self.rows[self._id].cells.setdefault(self._column, []).append(part)


def _heading(prompt: AnyPrompt) -> str:
    return prompt.column or prompt.name.capitalize()
