"""Everything that can be done to a fight. Arguments are plain data, so an act can be saved."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple

from pydantic import TypeAdapter

from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count
from arpdesk.engine import naming, turns
from arpdesk.engine.fight import F, Fight, Side
from arpdesk.engine.rules import CombatRules, Plan
from arpdesk.engine.table import Table

MAX_COMBATANTS = 200


class Act(NamedTuple):
    name: str
    arguments: Mapping[str, Any]

    @property
    def can_interrupt(self) -> bool:
        """Whether it can be done while another act waits for an answer."""
        return self.name not in ("start", "end_turn", "use", "finish")

    def checked(self) -> "Act":
        """One from a file must be an act, with arguments of the types that it takes."""
        if self.name.startswith("_") or self.name == "run":
            raise LookupError(self.name)
        given = self.arguments.items()
        return Act(self.name, {n: _adapter(self.name, n).validate_python(v) for n, v in given})


@cache
def _adapter(act: str, argument: str) -> TypeAdapter[Any]:
    return TypeAdapter(getattr(Acts, act).__annotations__[argument])


class Acts(Generic[F]):
    def __init__(self, rules: CombatRules[F], fight: Fight[F], table: Table) -> None:
        self._rules, self._fight, self._table = rules, fight, table

    def run(self, act: Act) -> None:
        getattr(self, act.name)(**act.arguments)

    def start(self, opening: str = "", recast: Mapping[str, str] | None = None) -> None:
        self.recast(recast or {})
        turns.start(self._rules, self._fight, self._table, opening)

    def recast(self, recast: Mapping[str, str]) -> None:
        """Take up the fresh sheets of those who changed since the fight was prepared."""
        combatants = self._fight.combatants
        for place, old in enumerate(combatants):
            if cast := recast.get(old.id):
                new = combatants[place] = self._make_combatant(cast, old.joined, old.link, old.side)
                new.hidden, new.habits, new.former_names = old.hidden, old.habits, old.former_names
                if old.name != self._fight.cast[old.cast].name:  # the GM has disguised it
                    new.name = old.name
                self.note(f"{old.name} starts afresh from the sheet, which has changed.")

    def end_turn(self) -> None:
        turns.next_turn(self._rules, self._fight, self._table)

    def finish(self) -> None:
        self._fight.status, self._fight.active_id = "ended", ""
        self._table.section(lambda: "The fight ends")

    def use(
        self,
        actor: str,
        move: str,
        targets: Sequence[str] = (),
        boost: Count = 0,
        overruled: bool = False,
        how: Mapping[str, str] | None = None,
    ) -> None:
        plan = Plan(
            self._fight.combatant(actor), move, self._each(targets), boost, how or {}, overruled
        )
        self._rules.use(self._fight, self._table, plan)

    def join(
        self,
        cast: Sequence[str],
        copies: Count = 0,
        side: Side | None = None,
        hidden: bool = False,
        name: str = "",
        habits: Mapping[str, str] | None = None,
    ) -> None:
        """With no copies, each character joins as itself."""
        fight = self._fight
        if len(fight.combatants) + len(cast) * max(1, copies) > MAX_COMBATANTS:
            raise Refusal(f"A fight holds at most {MAX_COMBATANTS} combatants.")
        for key in (key for key in cast for _ in range(copies or 1)):
            character = fight.cast[key]
            if not copies and any(other.link == character.id for other in fight.combatants):
                raise Refusal(f"{character.name} is already in this fight.")
            fight.joined += 1
            usual: Side = "party" if character.kind == "pc" else "foes"
            combatant = self._make_combatant(
                key, fight.joined, "" if copies else character.id, side or usual
            )
            combatant.hidden = hidden
            if copies:
                combatant.name = name or naming.next_numbered(fight, character.name)
            elif name and not combatant.is_pc:
                combatant.name = name
            combatant.habits.update(habits or {})
            fight.combatants.append(combatant)  # only to be numbered among the others
            self._renumber([combatant.id])
            fight.combatants.pop()
            self._tell(combatant, "joins")
            if fight.status == "running":
                self._rules.joins(fight, self._table, combatant)
            turns.take_place(self._rules, fight, combatant)

    def remove(self, ids: Sequence[str]) -> None:
        for combatant in self._each(ids):
            if combatant.link and self._fight.status == "running":
                raise Refusal(f"{combatant.name}'s wounds go back to a sheet. Use Flee, or Undo.")
            self._tell(combatant, "is taken out of the fight")
            self._fight.combatants.remove(combatant)

    def reorder(self, id: str, place: int) -> None:
        combatant = self._fight.combatant(id)
        self._fight.combatants.remove(combatant)
        self._fight.combatants.insert(max(0, place), combatant)
        self._fight.reordered = True

    def keep_order(self, on: bool) -> None:
        self._fight.keeps_order = on

    def hide(self, ids: Sequence[str], on: bool) -> None:
        for combatant in self._each(ids):
            combatant.was_seen |= not combatant.hidden and self._fight.status == "running"
            combatant.hidden = on
        self._renumber(ids)

    def flee(self, ids: Sequence[str], on: bool) -> None:
        for combatant in self._each(ids):
            combatant.fled = on
            self._tell(combatant, "flees" if on else "returns")

    def revive(self, ids: Sequence[str]) -> None:
        for combatant in self._each(ids):
            self._rules.set_life(self._fight, combatant, self._rules.lives[0])
            self._tell(combatant, "is back up")

    def habit(self, ids: Sequence[str], question: str, answer: str) -> None:
        for combatant in self._each(ids):
            combatant.habits[question] = answer

    def typed(self, ids: Sequence[str], text: str) -> None:
        if not ids:
            raise Refusal("Select who takes it.")
        for combatant in self._each(ids):
            self._rules.typed(self._fight, self._table, combatant, text)

    def overrule(
        self,
        id: str,
        pools: Mapping[str, int] | None = None,
        toggles: Mapping[str, bool] | None = None,
        life: str = "",
        name: str = "",
        side: Side | None = None,
    ) -> None:
        rules, fight, combatant = self._rules, self._fight, self._fight.combatant(id)
        before = self._describe(combatant)
        was_foe, combatant.side = combatant.side == "foes", side or combatant.side
        if name and name != combatant.name:
            self.note(f"The GM renames {combatant.name} to {name}")
            combatant.former_names += (combatant.name,)
            naming.rename(fight, [(combatant, name)])
        for pool, value in (pools or {}).items():
            rules.set_pool(fight, combatant, pool, value)
        if life:
            rules.set_life(fight, combatant, life)
        for toggle, on in (toggles or {}).items():
            rules.toggle(fight, combatant, toggle, on)
        after = self._describe(combatant)
        changes = [
            f"{key} {before[key]} → {new}" for key, new in after.items() if new != before[key]
        ]
        headline = f"The GM overrules {combatant.name}"
        if not changes:
            return
        if was_foe or combatant.side == "foes":
            self.note(f"{headline}: {' · '.join(changes)}")
        else:
            self._table.head(lambda: headline, combatant)
            self._table.note(lambda: " · ".join(changes))

    def note(self, text: str) -> None:
        self._table.note(lambda: text, private=True)

    def _each(self, ids: Sequence[str]) -> list[F]:
        return [self._fight.combatant(id) for id in ids]

    def _make_combatant(self, cast: str, joined: int, link: str, side: Side) -> F:
        character = self._fight.cast[cast]
        combatant = self._rules.make_combatant(character)
        combatant.id, combatant.joined, combatant.name = f"c{joined}", joined, character.name
        combatant.cast, combatant.link, combatant.side = cast, link, side
        combatant.is_pc = character.kind == "pc"
        combatant.habits["dice"] = "ask" if combatant.is_pc else "program"
        return combatant

    def _renumber(self, appearing: Sequence[str]) -> None:
        if any(combatant.hidden for combatant in self._fight.combatants):
            names = list(naming.renumbering(self._fight, appearing))
            changes = ", ".join(f"{combatant.name} is now {name}" for combatant, name in names)
            if self._fight.status == "running":
                self.note(changes)
            naming.rename(self._fight, names)

    def _describe(self, combatant: F) -> dict[str, object]:
        glance = self._rules.glance(combatant)
        return {
            "Side": combatant.side,
            **{pool.label: pool.current for pool in self._rules.pools(combatant).values()},
            "State": glance.state or "up",
            "Conditions": ", ".join(glance.conditions) or "none",
        }

    def _tell(self, combatant: F, what: str) -> None:
        if self._fight.status == "running":
            self._table.head(lambda: f"{combatant.name} {what}", combatant)
