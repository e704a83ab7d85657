"""The log of a fight, and the part of a fight that the players may see."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from arpdesk.core.character import MAX_LOG_LINES
from arpdesk.core.sheet import Pool
from arpdesk.core.text import escape_markdown
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.naming import with_present_names
from arpdesk.engine.table import Log

PUBLIC_TITLE = "The fight"  # an encounter's own name may give the plot away
LineKind = Literal["section", "head", "note", "say"]
_MARKS: dict[LineKind, str] = {"section": "=", "head": "#", "note": "-", "say": ">"}
_TURN = "*"  # the mark of a section that starts a turn


class Line(NamedTuple):
    """A line of the log, in the GM's words and the players'. Forum posts are made from these."""

    kind: LineKind
    text: str
    about: tuple[str, ...] = ()  # the combatants that it gives away
    private: bool = False
    public: str = ""  # the players' wording, if the text shows a foe's numbers


class LogWriter(Log):
    """Keeps the lines of one command, and works out whom each line gives away."""

    def __init__(self, fight: AnyFight, lines: list[Line]) -> None:
        self._fight, self._lines = fight, lines
        self.topic: tuple[AnyCombatant, ...] = ()  # whom the latest heading is about
        self._ambushed: AnyCombatant | None = None  # whom a hidden attacker has just hit

    def section(self, text: str, *about: AnyCombatant) -> None:
        self.topic, self._ambushed = about, None
        self._add("section", text, about)

    def heading(self, text: str, *about: AnyCombatant) -> None:
        self.topic, self._ambushed = about, None
        self._add("head", text, about)

    def note(
        self, text: str, *about: AnyCombatant, private: bool = False, public: str = ""
    ) -> None:
        public = public if any(each.has_secret_numbers for each in about) else ""
        is_outcome = about and all(each is self._ambushed for each in about)
        self._add("note", text, about if is_outcome else (*self.topic, *about), private, public)

    def secret(self, text: str, about: AnyCombatant) -> None:
        if not self._fight.is_solo:
            self._add("note", text, [about], private=True)

    def announce(self, text: str) -> None:
        self._add("say", text, self.topic)

    def hit(self, attacker: AnyCombatant, target: AnyCombatant) -> None:
        if attacker.hidden and not target.hidden and target is not self._ambushed:
            self._ambushed = target
            self._add("head", f"Something unseen hits {target.name}", [target])

    def _add(
        self,
        kind: LineKind,
        text: str,
        about: Sequence[AnyCombatant],
        private: bool = False,
        public: str = "",
    ) -> None:
        if text:
            about = [each for each in about if not each.is_stand_in]
            ids, is_prepared = dict.fromkeys(c.id for c in about), self._fight.status == "prepared"
            private = private or any(c.hidden or (is_prepared and c.side == "foes") for c in about)
            if names := [n for c in self._fight.combatants for n in c.secrets_about(ids)]:
                public = _without(names, public or text)
                text = _without(names, text) if self._fight.is_solo else text
            self._lines.append(Line(kind, text, tuple(ids), private, public))


def _without(names: Iterable[str], text: str) -> str:
    """Return the text with the names of secret conditions masked."""
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{any_name})(?!\w)",
        lambda match: "something unseen" if match.start() else "Something unseen",
        text,
    )


def public(lines: Iterable[Line], fight: AnyFight) -> list[Line]:
    """Return the log as the players may read it.

    It lacks the GM's lines, and any about someone who was hidden then, is now, or was removed.
    """
    seen = {combatant.id for combatant in fight.combatants if not combatant.hidden}
    renamed = {combatant.id for combatant in fight.combatants if combatant.former_names}

    def reworded(line: Line) -> Line:
        text = line.public or line.text
        if not renamed.isdisjoint(line.about):
            text = with_present_names(text, map(fight.combatant, line.about))
        return line if text is line.text else Line(line.kind, text, line.about)

    kept = [reworded(line) for line in lines if not line.private and seen.issuperset(line.about)]
    # A turn in which nothing public happened needs no heading.
    return [
        line
        for line, after in zip_longest(kept, kept[1:])
        if not (line.kind == "section" and line.about and after and after.kind == "section")
    ]


def as_stored(earlier: Sequence[str], lines: Sequence[Line]) -> list[str]:
    """Return a character's log with these lines added, and its oldest lines dropped."""
    return [*earlier, *map(_marked, lines[-MAX_LOG_LINES:])][-MAX_LOG_LINES:]


@lru_cache(2 * MAX_LOG_LINES)  # each step on a sheet stores its latest lines again
def _marked(line: Line) -> str:
    mark = _TURN if line.kind == "section" and line.about else _MARKS[line.kind]
    return f"{mark} {line.text}"[:500]


def from_stored(stored: Iterable[str]) -> list[Line]:
    kinds = {mark: kind for kind, mark in _MARKS.items()}
    return [
        Line("section", text[2:], ("self",))
        if text[:1] == _TURN
        else Line(kinds.get(text[:1], "note"), text[2:])
        for text in stored
    ]


def health_in_words(life: Pool) -> str:
    if life.current >= life.max:
        return "unhurt"
    return "hurt" if life.share > 0.5 else "badly hurt" if life.share > 0.25 else "barely standing"


def markdown(title: str, lines: Iterable[Line]) -> str:
    def written() -> Iterator[str]:
        if title:
            yield f"# {escape_markdown(title)}"
        for line in lines:
            text = escape_markdown(line.text)
            if line.kind == "section":
                yield f"\n{'###' if line.about else '##'} {text}"
            else:
                yield f"\n**{text}**" if line.kind == "head" else f"- {text}"

    return "\n".join(written()).lstrip() + "\n"


def latest_turn(lines: Sequence[Line]) -> Sequence[Line]:
    """Return this turn's lines if anything has been done in it, or else the last turn's."""
    starts = [0, *(n for n, line in enumerate(lines) if line.kind == "section" and line.about)]
    if len(starts) < 3 or any(line.kind == "head" for line in lines[starts[-1] :]):
        return lines[starts[-1] :]
    return [line for line in lines[starts[-2] : starts[-1]] if line.kind != "section" or line.about]
