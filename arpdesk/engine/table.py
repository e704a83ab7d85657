"""The table, which answers an action's questions and hears what happens.

An action is a plain function of the fight and a table. Whether its dice are typed, rolled by the
program or scripted depends only on which table it gets. Every text is passed as a function, so that
it is made only if someone reads it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from arpdesk.engine.fight import Combatant

Text = Callable[[], str]


class Choice(NamedTuple):
    value: Any
    label: str


class Question(NamedTuple):
    title: str
    detail: str = ""
    choices: Sequence[Choice] = ()
    declines: Choice | None = None
    standing: Mapping[str, Any] = {}  # what a habit, such as "always", answers
    dice: int = 0  # how many, if it asks for a roll
    sides: int = 0


class Offer(NamedTuple):
    """Something that may be done at a point of an action. Nobody is asked; it is a button."""

    value: str
    label: str
    group: str = ""  # offers that are out of the way in a menu of this name
    detail: str = ""
    is_reroll: bool = False


class Table(ABC):
    # Whether people sit at it, who read the log and may cut in. A forecast skips what is for them.
    is_watched = True

    @abstractmethod
    def dice(
        self, who: Combatant, what: str, count: int, sides: int, ask: Callable[[], Question] | None
    ) -> Sequence[int]:
        """The faces, or only their total if that is what was called out.

        With no `ask`, the program rolls whoever's dice they are.
        """

    @abstractmethod
    def choose(self, who: Combatant, what: str, ask: Callable[[], Question], at: Any = None) -> Any:
        """`at` is what is happening, for a tactic, which has no use for words."""

    def die(self, who: Combatant, what: str, sides: int, ask: Callable[[], Question] | None) -> int:
        return self.dice(who, what, 1, sides, ask)[0]

    def offer(
        self,
        what: str,
        offers: Callable[[], Sequence[Offer]],
        who: Combatant | None = None,
        at: Any = None,
    ) -> str | None:
        """`who` is the one whose tactic may take it."""
        return None

    def section(self, text: Text, *about: Combatant) -> None:  # noqa: B027
        """Log the start of a round or a turn."""

    def head(self, text: Text, *about: Combatant) -> None:  # noqa: B027
        """Log the start of an action."""

    def note(  # noqa: B027
        self, text: Text, *about: Combatant, private: bool = False, public: Text | None = None
    ) -> None:
        """Log a detail. A private one is for the GM alone.

        If it is about a foe, the players read `public` in its place, without the foe's numbers.
        """

    def hit(self, attacker: Combatant, target: Combatant) -> None:  # noqa: B027
        """Announce a hit. The players see what it does even if the attacker is hidden."""
