"""The table, which answers the rules' prompts and hears their events.

A rule is a plain function of the fight and a table. The table decides whether the dice are typed
or rolled by the program, and whether a log is kept.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVarTuple

from arpdesk.engine.fight import AnyCombatant, C
from arpdesk.engine.prompts import A, Opportunity, Prompt, Roll

Fields = TypeVarTuple("Fields")


class Log:
    """Where events are written down. This base class keeps nothing, which suits a forecast.

    `about` lists the combatants that a line gives away, so that hidden ones stay hidden.
    """

    def section(self, text: str, *about: AnyCombatant) -> None:
        """Write the start of a round or a turn."""

    def heading(self, text: str, *about: AnyCombatant) -> None:
        """Write the start of an action."""

    def note(
        self, text: str, *about: AnyCombatant, private: bool = False, public: str = ""
    ) -> None:
        """Write a detail of the action. Empty text is skipped, and a private note is the GM's.

        If the note is about a foe, the players read `public` instead, which lacks its numbers.
        """

    def secret(self, text: str, about: AnyCombatant) -> None:
        """Write a line for the GM alone. A lone sheet's log travels with it, so it gets none."""

    def announce(self, text: str) -> None:
        """Write a line for a player to read aloud, such as "17 to hit, 50 Blade"."""

    def hit(self, attacker: AnyCombatant, target: AnyCombatant) -> None:
        """Announce a hit, so that the players see what it does even if the attacker is hidden."""

    def remark(
        self, text: str, detail: str = "", column: str = "", of: AnyCombatant | None = None
    ) -> None:
        """Put a few words into the GM's table of an action on several.

        They go beside the latest die, unless they name a `column` or the target that they are `of`.
        """


class Event(ABC):
    """Something that has just happened, as typed data. It is put into words only for a log."""

    @abstractmethod
    def write(self, log: Log) -> None: ...


class Table(Log, ABC):
    """The interface through which the rules roll, ask and report.

    The rules `emit` an event for a roll or a sum. A plain sentence can go straight to `note`.
    """

    @abstractmethod
    def dice(self, roll: Roll[AnyCombatant]) -> Sequence[int]:
        """Return the faces, or only their total if the user typed that."""

    def roll(self, roll: Roll[AnyCombatant]) -> int:
        return sum(self.dice(roll))

    @abstractmethod
    def ask(self, prompt: Prompt[AnyCombatant, A]) -> A: ...

    def each(self, targets: Sequence[C]) -> Iterable[C]:
        """Go through an action's targets. What happens meanwhile is that target's row."""
        return targets

    def offer(self, opportunity: Opportunity) -> str | None:
        """Return the value of the offer that is taken, if any is."""
        return None

    def set_offers_aside(self, group: str) -> None:
        """Move the offers so far into a menu of this name, so that they can be made afresh."""

    def end_step(self) -> None:
        """Mark the end of what Undo takes back at once, in a command that `is_one_step`."""

    def count_damage(self, dealer: AnyCombatant | None, target: AnyCombatant, amount: int) -> None:
        """Tell a forecast what has come off a target's life and armor. Poison has no dealer."""

    def count_use(self, who: AnyCombatant, name: str) -> None:
        """Tell a forecast that an attack, an ability or an item has been used."""

    def emit(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        """Report an event by its class and its fields. Only a table with a log needs to make it.

        Call this at once, because an event refers to live combatants.
        """
