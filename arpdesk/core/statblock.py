"""A sheet as text: to paste somewhere, to read in a terminal, or to compare with another."""

from collections import Counter
from itertools import groupby

from arpdesk.core.sheet import Change, Fact, Sheet
from arpdesk.core.text import escape_markdown


def sections(sheet: Sheet) -> list[tuple[str, list[Fact]]]:
    return [(name, list(facts)) for name, facts in groupby(sheet.facts(), lambda f: f.section)]


def markdown(sheet: Sheet) -> str:
    lines = [f"## {escape_markdown(sheet.name)}", f"*{escape_markdown(sheet.summary)}*"]
    for section, facts in sections(sheet):
        lines += ["", f"### {section}"]
        lines += [f"- **{escape_markdown(f.label)}** {escape_markdown(f.text)}" for f in facts]
    return "\n".join(line.rstrip() for line in lines) + "\n"


def plain_text(sheet: Sheet, *, sources: bool = False) -> str:
    lines = [sheet.name, sheet.summary]
    for section, facts in sections(sheet):
        lines += ["", section]
        for fact in facts:
            why = f"  ({fact.sources})" if sources and fact.sources else ""
            lines.append(f"  {fact.label}: {fact.text}{why}".removesuffix(": "))
    return "\n".join(lines) + "\n"


def _by_label(sheet: Sheet) -> dict[tuple[str, str, int], str]:
    seen: Counter[tuple[str, str]] = Counter()  # a character may own two of a thing
    found = {("", "Name", 0): sheet.name, ("", "Build", 0): sheet.summary}
    for fact in sheet.facts():
        seen[fact.section, fact.label] += 1
        found[fact.section, fact.label, seen[fact.section, fact.label]] = fact.text or "yes"
    return found


def differences(before: Sheet, after: Sheet) -> list[Change]:
    """Attacks come last: one new weapon makes many, and they would bury their cause."""
    old, new = _by_label(before), _by_label(after)
    return [
        Change(key[1], old.get(key, "none"), new.get(key, "none"))
        for key in sorted(old | new, key=lambda key: key[0] == "Attacks")
        if old.get(key) != new.get(key)
    ]
