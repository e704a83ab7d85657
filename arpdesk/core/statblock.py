"""A sheet as text: to paste somewhere, to read in a terminal, or to compare with another."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby

from arpdesk.core.sheet import Change, Fact, Sheet
from arpdesk.core.text import escape_markdown, fold


def render(sheet: Sheet, head: list[str], section: str, line: Callable[[Fact], str]) -> str:
    """Return the `head` lines, then each section's title in the `section` pattern and its facts."""
    lines = list(head)
    for title, facts in groupby(_with_state(sheet), lambda fact: fact.section):
        lines += ["", section.format(title), *map(line, facts)]
    return "\n".join(lines) + "\n"


def _with_state(sheet: Sheet) -> list[Fact]:
    """Return the sheet's facts, with any part of its present state that they leave out."""
    facts = list(sheet.facts())
    pools = (pool for pool in sheet.pools.values() if pool.max)
    state = [
        Fact("Attributes", pool.label, pool.text)
        for pool in pools
        if not any(pool.text in f.text and fold(pool.label) in fold(f.label) for f in facts)
    ]
    if all(fact.section != "Conditions" for fact in facts):
        state += [Fact("Conditions", each.title, each.text) for each in sheet.conditions]
    state += [Fact("Counters", name, str(count)) for name, count in sheet.counters.items()]
    place = next((n for n, fact in enumerate(facts) if fact.section != "Attributes"), len(facts))
    return [*facts[:place], *state, *facts[place:]]


def markdown(sheet: Sheet) -> str:
    def line(fact: Fact) -> str:
        return f"- **{escape_markdown(fact.label)}** {escape_markdown(fact.text)}".rstrip()

    head = [f"## {escape_markdown(sheet.name)}", f"*{escape_markdown(sheet.summary)}*"]
    return render(sheet, head, "### {}", line)


def plain_text(sheet: Sheet, *, sources: bool = False) -> str:
    """Return the sheet as plain text. With `sources`, each total is followed by its sum."""

    def line(fact: Fact) -> str:
        why = f"  ({fact.sources})" if sources and fact.sources else ""
        return f"  {fact.label}: {fact.text}{why}".removesuffix(": ")

    return render(sheet, [sheet.name, sheet.summary], "{}", line)


def _by_label(sheet: Sheet) -> dict[tuple[str, str, int], str]:
    """Return each fact's text by its section, its label and its place among those of that label."""
    seen: Counter[tuple[str, str]] = Counter()  # a character may own two of a thing
    found = {("", "Name", 0): sheet.name, ("", "Build", 0): sheet.summary}
    for fact in sheet.facts():
        seen[fact.section, fact.label] += 1
        found[fact.section, fact.label, seen[fact.section, fact.label]] = fact.text or "yes"
    return found


def differences(before: Sheet, after: Sheet) -> list[Change]:
    """Return every fact that differs between two sheets.

    Attacks come last, because one new weapon changes many of them and they would bury the cause.
    """
    old, new = _by_label(before), _by_label(after)
    return [
        Change(key[1], old.get(key, "none"), new.get(key, "none"))
        for key in sorted(old | new, key=lambda key: key[0] == "Attacks")
        if old.get(key) != new.get(key)
    ]
