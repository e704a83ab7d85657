"""Running an act with the answers given so far, as far as they go."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from arpdesk.engine.commands import Act, Acts
from arpdesk.engine.fight import Combatant, Fight
from arpdesk.engine.log import Line
from arpdesk.engine.rules import CombatRules
from arpdesk.engine.table import Offer, Question, Table, Text


class Answer(NamedTuple):
    key: str  # of its question: who, what, which die
    value: Any
    # An "interruption" is an act done while the question stood open.
    by: Literal["user", "habit", "interruption"] = "user"


class Open(NamedTuple):
    """The first question that has no answer."""

    key: str
    who: Combatant
    what: str
    question: Question
    program_roll: Sequence[int] = ()


class Opening(NamedTuple):
    """An offer, and where in the answers taking it would go."""

    key: str
    place: int
    offer: Offer


@dataclass
class ReplayResult:
    """A fight as far as its latest act has got."""

    fight: Fight[Any]
    answers: list[Answer] = field(default_factory=list)  # those that fitted, and the habits'
    lines: list[Line] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)  # since the user last answered
    open: Open | None = None


class _Unanswered(Exception):
    pass


def replay(
    rules: CombatRules[Any],
    fight: Fight[Any],
    act: Act | None,
    answers: Sequence[Answer],
    seed: str,
) -> ReplayResult:
    if not act:
        return ReplayResult(fight)
    table = _Replay(rules, ReplayResult(fight.copy()), answers, seed)
    try:  # noqa: SIM105
        table.run(act)
    except _Unanswered:
        pass
    return table.scene


class _Replay(Table):
    def __init__(
        self, rules: CombatRules[Any], scene: ReplayResult, answers: Sequence[Answer], seed: str
    ) -> None:
        self.scene, self._rules, self._given, self._seed = scene, rules, answers, seed
        self._offers_made = 0
        self._topic: tuple[Combatant, ...] = ()
        self._ambushed: Combatant | None = None  # whom a hidden attacker has just hit

    def run(self, act: Act) -> None:
        topic = self._topic
        Acts(self._rules, self.scene.fight, self).run(act)
        self._topic = topic

    def dice(
        self, who: Combatant, what: str, count: int, sides: int, ask: Callable[[], Question] | None
    ) -> Sequence[int]:
        # A roll depends only on the seed and on which of this combatant's rolls it is. Undoing and
        # trying again, with any target or any stack, therefore meets the same dice.
        who.rolled[what] = nth = who.rolled.get(what, 0) + 1
        chance = random.Random(f"{self._seed} {who.id} {what} {nth}")
        faces = [chance.randint(1, sides) for _ in range(count)]

        key = f"{who.id} {what} {count}d{sides}"
        self._take_interruptions(key)
        if answer := self._next(key):
            if not count <= sum(answer.value) <= count * sides or min(answer.value) < 1:
                raise ValueError(f"{count}d{sides} cannot show {answer.value}")
            return self._accept(answer)  # type: ignore[no-any-return]
        if ask and who.habits.get("dice") != "program":
            raise self._stop(Open(key, who, what, ask()._replace(dice=count, sides=sides), faces))
        self._accept(Answer(key, faces, "habit"))
        return faces

    def choose(self, who: Combatant, what: str, ask: Callable[[], Question], at: Any = None) -> Any:
        key = f"{who.id} {what}"
        self._take_interruptions(key)
        question = ask()
        possible = [c.value for c in (*question.choices, question.declines) if c]
        if (answer := self._next(key)) and answer.value in possible:
            return self._accept(answer)
        self._given = ()  # whatever followed a missing answer is stale
        if len(possible) == 1:  # a question with one possible answer is not asked
            return self._accept(Answer(key, possible[0], "habit"))
        if (habit := who.habits.get(what, "")) in question.standing:
            return self._accept(Answer(key, question.standing[habit], "habit"))
        raise self._stop(Open(key, who, what, question))

    def offer(
        self,
        what: str,
        offers: Callable[[], Sequence[Offer]],
        who: Combatant | None = None,
        at: Any = None,
    ) -> str | None:
        self._offers_made += 1
        key, offered = f"{what} {self._offers_made}", offers()
        answer = self._peek()
        if answer and answer.key == key and any(answer.value == offer.value for offer in offered):
            return str(self._accept(answer))
        # Of the same offer made twice, the earlier stands: it comes in time for more.
        known = {opening.offer.value for opening in self.scene.openings}
        place = len(self.scene.answers)
        self.scene.openings += [Opening(key, place, o) for o in offered if o.value not in known]
        return None

    def section(self, text: Text, *about: Combatant) -> None:
        self._topic, self._ambushed = about, None
        self._log("section", text, about)

    def head(self, text: Text, *about: Combatant) -> None:
        self._topic, self._ambushed = about, None
        self._log("head", text, about)

    def note(
        self, text: Text, *about: Combatant, private: bool = False, public: Text | None = None
    ) -> None:
        wording = public() if public and any(each.side == "foes" for each in about) else ""
        is_outcome = about and all(each is self._ambushed for each in about)
        self._log("note", text, about if is_outcome else (*self._topic, *about), private, wording)

    def hit(self, attacker: Combatant, target: Combatant) -> None:
        if attacker.hidden and not target.hidden and target is not self._ambushed:
            self._ambushed = target
            self._log("head", lambda: f"Something unseen hits {target.name}", [target])

    def _log(
        self,
        kind: Any,
        text: Text,
        about: Sequence[Combatant],
        private: bool = False,
        public: str = "",
    ) -> None:
        if words := text():
            ids = tuple(dict.fromkeys(combatant.id for combatant in about))
            is_prepared = self.scene.fight.status == "prepared"
            private = private or any(f.hidden or (is_prepared and f.side == "foes") for f in about)
            self.scene.lines.append(Line(kind, words, ids, private, public))

    def _peek(self) -> Answer | None:
        place = len(self.scene.answers)
        return self._given[place] if place < len(self._given) else None

    def _next(self, key: str) -> Answer | None:
        """At the first answer that does not fit its question, the rest are dropped."""
        if (answer := self._peek()) and answer.key == key:
            return answer
        self._given = ()
        return None

    def _accept(self, answer: Answer) -> Any:
        self.scene.answers.append(answer)
        if answer.by == "user":
            self.scene.openings.clear()
        return answer.value

    def _take_interruptions(self, key: str) -> None:
        while (answer := self._peek()) and answer.key == key and answer.by == "interruption":
            self.scene.openings.clear()  # taking one would go back to before this
            self.run(Act(*self._accept(answer)))

    def _stop(self, open: Open) -> _Unanswered:
        self.scene.open = open
        return _Unanswered()
