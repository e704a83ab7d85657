"""An action on several targets, which the GM sees and changes as one table before it happens.

The command waits at one question, whether to apply it. Meanwhile `draft` runs the game's own
action on a copy of the fight. Applying runs it in the same way on the fight itself.
"""

from collections.abc import Iterator, Mapping
from dataclasses import field, fields, replace
from typing import NamedTuple

from arpdesk.core.model import Count
from arpdesk.core.records import record
from arpdesk.core.sheet import Pool
from arpdesk.engine.commands import Use
from arpdesk.engine.fight import AnyCombatant, AnyFight
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.rows import SHARED, Decision, Dice, Given, Row, RowTable
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.table import Log, Table

APPLY, CANCEL = "apply", "cancel"


@record
class UseOnSeveral(Use, kind="use_on_several"):
    """Take an action on several targets, with the dice and decisions of its table."""

    name: str = ""  # the action's
    seed: str = ""
    throw: Count = 0  # how often the GM has had the program roll again
    given: Mapping[str, Given] = field(default_factory=dict)  # by the keys that the rows show

    @property
    def plain(self) -> Use:
        """Return the same action, without a table."""
        return Use(**{each.name: getattr(self, each.name) for each in fields(Use)})

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        actor = fight.combatant(self.actor)
        title = f"Apply {actor.name}'s {self.name} as the GM's table has it?"
        question = Question(title, "", [Choice(APPLY, "Apply")], Choice(CANCEL, "Cancel"))
        if table.ask(PlainPrompt(actor, APPLY, self.name, question)) == APPLY:
            self.play(rules, fight, table)

    def play(self, rules: AnyRules, fight: AnyFight, log: Log) -> dict[str, Row]:
        """Take the action, and return its rows."""
        actor = fight.combatant(self.actor)
        targets = [target for target in map(fight.get, self.targets) if target]
        actor.rolled[self.kind] = nth = actor.rolled.get(self.kind, 0) + 1
        table = RowTable(log, targets, self.given, f"{self.seed} {actor.id} {nth} {self.throw}")
        replace(self.plain, targets=[target.id for target in targets]).run(rules, fight, table)
        return table.rows

    def giving(self, key: str, value: Given | None) -> "UseOnSeveral":
        """Return the command with one die, decision or offer set or, with None, taken back."""
        others = {other: held for other, held in self.given.items() if other != key}
        return replace(self, given=others if value is None else others | {key: value})


class Draft(NamedTuple):
    """What an action on several would do if it were applied now."""

    rows: dict[str, Row]  # by the target's id
    others: dict[str, list[str]]  # the changes to those who have no row, by name
    points: Pool | None = None  # the actor's, once it has paid

    @property
    def entries(self) -> list[Dice | Decision]:
        """Return every die and decision, row by row."""
        parts = (part for row in self.rows.values() for cell in row.cells.values() for part in cell)
        return [part for part in parts if isinstance(part, Dice | Decision)]

    @property
    def columns(self) -> list[str]:
        """Return the headings, in an order that keeps each row's own."""
        merged: list[str] = []
        for row in self.rows.values():
            place = len(merged)
            for column in reversed(row.cells):
                if column not in merged:
                    merged.insert(place, column)
                place = merged.index(column)
        return merged


def draft(rules: AnyRules, fight: AnyFight, command: UseOnSeveral) -> Draft:
    """Work the table out, and leave the fight as it is. A forbidden plan raises a Refusal."""
    rows, others = command.play(rules, after := fight.copy(), Log()), {}
    for old in fight.combatants:
        new = after.get(old.id)
        changes = list(_changes(rules, old, new)) if new and new != old else []
        if old.id in rows:
            rows[old.id].changes = changes
        elif changes:
            others[old.name] = changes
    if not (rows[SHARED].cells or rows[SHARED].offers):
        del rows[SHARED]
    return Draft(rows, others, rules.summarize(after.combatant(command.actor)).points)


def _changes(rules: AnyRules, old: AnyCombatant, new: AnyCombatant) -> Iterator[str]:
    """Yield how a combatant differs, with its life first and its points last."""
    was, now, before = rules.summarize(old), rules.summarize(new), rules.pools(old)
    places = {now.life.label: -1} | ({now.points.label: 1} if now.points else {})
    pools = sorted(rules.pools(new).items(), key=lambda item: places.get(item[1].label, 0))
    for id, pool in pools:
        if id in before and before[id].current != pool.current:
            yield f"{pool.label} {before[id].current} → {pool.current}"
    if now.state != was.state:
        yield now.state or "Up again"
    if old.hidden and not new.hidden:
        yield "comes out of hiding"
    yield from (name for name in now.conditions if name not in was.conditions)
    yield from (f"{name} ends" for name in was.conditions if name not in now.conditions)
