"""What the rules can ask for in the middle of a command: dice, a decision or a reaction.

A prompt is typed data. A tactic reads its fields, and a person reads its `question`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from arpdesk.core.errors import Refusal
from arpdesk.core.records import record
from arpdesk.engine.fight import AnyCombatant

Who = TypeVar("Who", bound=AnyCombatant, covariant=True)
A = TypeVar("A", bound=int | str, covariant=True)  # an answer is saved, so it is a number or an id


class Choice(NamedTuple, Generic[A]):
    """One possible answer to a question."""

    value: A
    label: str


class Question(NamedTuple, Generic[A]):
    """A prompt in words, with the answers that it allows."""

    title: str
    detail: str = ""
    choices: Sequence[Choice[A]] = ()
    declines: Choice[A] | None = None
    standing: Mapping[str, A] = {}  # what each standing answer, such as "always", means here

    @property
    def values(self) -> list[A]:
        return [choice.value for choice in (*self.choices, self.declines) if choice]


class Prompt(ABC, Generic[Who, A]):
    """A decision that a combatant must make before the command can go on."""

    id: str  # it is saved with the answer, so it must never change
    name: str  # it names the step in the Undo menu
    who: Who
    column = ""  # its heading in the table of an action on several, if that is not its name

    @abstractmethod
    def question(self) -> Question[A]: ...


AnyPrompt: TypeAlias = Prompt[AnyCombatant, int | str]


class Roll(Prompt[Who, int]):
    """A prompt for dice, which the user can answer with real ones."""

    sides: int
    count: int = 1
    is_automatic: bool = False  # in a GM's fight, the program rolls it without asking
    is_a_surprise: bool = False  # no box for its dice came before, so a sheet always asks for them

    def question(self) -> Question[int]:
        return Question(f"{self.who.name} rolls: {self.name}")


def can_show(count: int, sides: int, faces: Sequence[int]) -> bool:
    """Return whether these are the faces of so many dice, or their total."""
    if len(faces) == 1:
        return count <= faces[0] <= count * sides
    return len(faces) == count and all(1 <= face <= sides for face in faces)


def typed_faces(count: int, sides: int, typed: str) -> list[int]:
    """Read real dice, typed as each face or as their total."""
    faces = [int(n) for n in re.findall(r"\d+", typed)] if len(typed) < 500 else []
    if re.fullmatch(r"\d[\d\s,+]*", typed) and can_show(count, sides, faces):
        return faces
    if count == 1:
        raise Refusal(f"A d{sides} shows 1 to {sides}.")
    raise Refusal(f"Type each die, or the total of {count}d{sides}: {count} to {count * sides}.")


@record
class PlainRoll(Roll[AnyCombatant]):
    """A roll whose words are cheap to make, and whose details no tactic needs."""

    who: AnyCombatant
    id: str
    name: str
    sides: int
    count: int = 1
    title: str = ""
    detail: str = ""
    is_automatic: bool = False

    def question(self) -> Question[int]:
        return Question(self.title or super().question().title, self.detail)


@record
class PlainPrompt(Prompt[AnyCombatant, A]):
    """A decision whose words are cheap to make, and whose details no tactic needs."""

    who: AnyCombatant
    id: str
    name: str
    words: Question[A]

    def question(self) -> Question[A]:
        return self.words


class Offer(NamedTuple):
    """A button for something that may be done at this point, such as a reroll."""

    value: str  # it is saved if the offer is taken, so it is made of ids
    label: str
    group: str = ""  # an unlikely offer goes into a menu of this name
    detail: str = ""
    is_reroll: bool = False
    owner: str = ""  # the id of the combatant that can take it, unless it is the GM's
    word: str = ""  # typing this takes it


class Opportunity(ABC):
    """A point in a command at which someone may react. Play goes on without waiting for them."""

    id: str
    reactor: AnyCombatant | None = None  # whose tactic is consulted in a forecast

    @abstractmethod
    def offers(self) -> Sequence[Offer]: ...


@record
class PlainOffers(Opportunity):
    """Offers whose words are cheap to make, and which no tactic takes."""

    id: str
    listed: Sequence[Offer]

    def offers(self) -> Sequence[Offer]:
        return self.listed
