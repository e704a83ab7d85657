"""The log of a fight, and the part of a fight that the players may see."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from arpdesk.core.combat.fight import Fight
from arpdesk.core.sheet import Pool
from arpdesk.core.text import escape_markdown


class Line(NamedTuple):
    kind: Literal["section", "head", "note"]
    text: str
    about: tuple[str, ...] = ()  # the combatants that it gives away
    private: bool = False


def public(lines: Iterable[Line], fight: Fight[Any]) -> list[Line]:
    """Without the GM's lines, or any about someone who was hidden then or is now."""
    hidden = {fighter.id for fighter in fight.fighters if fighter.hidden}
    return [line for line in lines if not line.private and hidden.isdisjoint(line.about)]


def health_in_words(life: Pool) -> str:
    if life.current >= life.max:
        return "unhurt"
    return "hurt" if life.share > 0.5 else "badly hurt" if life.share > 0.25 else "barely standing"


def markdown(title: str, lines: Iterable[Line]) -> str:
    def written() -> Iterator[str]:
        yield f"# {escape_markdown(title)}"
        for line in lines:
            text = escape_markdown(line.text)
            if line.kind == "section":
                yield f"\n{'###' if line.about else '##'} {text}"
            else:
                yield f"\n**{text}**" if line.kind == "head" else f"- {text}"

    return "\n".join(written()) + "\n"
