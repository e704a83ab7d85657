"""Everything that can be done to a fight. Arguments are plain data, so an act can be saved."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple

from pydantic import TypeAdapter

from arpdesk.core.combat import naming, turns
from arpdesk.core.combat.fight import F, Fight, Side
from arpdesk.core.combat.rules import Combat, Plan
from arpdesk.core.combat.table import Table
from arpdesk.core.errors import Refusal
from arpdesk.core.model import Count

MOST_FIGHTERS = 200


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
    def __init__(self, rules: Combat[F], fight: Fight[F], table: Table) -> None:
        self._rules, self._fight, self._table = rules, fight, table

    def run(self, act: Act) -> None:
        getattr(self, act.name)(**act.arguments)

    def start(self, opening: str = "", recast: Mapping[str, str] | None = None) -> None:
        self.recast(recast or {})
        turns.start(self._rules, self._fight, self._table, opening)

    def recast(self, recast: Mapping[str, str]) -> None:
        """Take up the fresh sheets of those who changed since the fight was prepared."""
        fighters = self._fight.fighters
        for place, old in enumerate(fighters):
            if cast := recast.get(old.id):
                new = fighters[place] = self._enlist(cast, old.joined, old.link, old.side)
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
            self._fight.fighter(actor), move, self._each(targets), boost, how or {}, overruled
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
        if len(fight.fighters) + len(cast) * max(1, copies) > MOST_FIGHTERS:
            raise Refusal(f"A fight holds at most {MOST_FIGHTERS} combatants.")
        for key in (key for key in cast for _ in range(copies or 1)):
            character = fight.cast[key]
            if not copies and any(other.link == character.id for other in fight.fighters):
                raise Refusal(f"{character.name} is already in this fight.")
            fight.joined += 1
            usual: Side = "party" if character.kind == "pc" else "foes"
            fighter = self._enlist(key, fight.joined, "" if copies else character.id, side or usual)
            fighter.hidden = hidden
            if copies:
                fighter.name = name or naming.next_numbered(fight, character.name)
            elif name and not fighter.is_pc:
                fighter.name = name
            fighter.habits.update(habits or {})
            fight.fighters.append(fighter)  # only to be numbered among the others
            self._renumber([fighter.id])
            fight.fighters.pop()
            self._tell(fighter, "joins")
            if fight.status == "running":
                self._rules.joins(fight, self._table, fighter)
            turns.take_place(self._rules, fight, fighter)

    def remove(self, ids: Sequence[str]) -> None:
        for fighter in self._each(ids):
            if fighter.link and self._fight.status == "running":
                raise Refusal(f"{fighter.name}'s wounds go back to a sheet. Use Flee, or Undo.")
            self._tell(fighter, "is taken out of the fight")
            self._fight.fighters.remove(fighter)

    def reorder(self, id: str, place: int) -> None:
        fighter = self._fight.fighter(id)
        self._fight.fighters.remove(fighter)
        self._fight.fighters.insert(max(0, place), fighter)
        self._fight.reordered = True

    def keep_order(self, on: bool) -> None:
        self._fight.keeps_order = on

    def hide(self, ids: Sequence[str], on: bool) -> None:
        for fighter in self._each(ids):
            fighter.was_seen |= not fighter.hidden and self._fight.status == "running"
            fighter.hidden = on
        self._renumber(ids)

    def flee(self, ids: Sequence[str], on: bool) -> None:
        for fighter in self._each(ids):
            fighter.fled = on
            self._tell(fighter, "flees" if on else "returns")

    def revive(self, ids: Sequence[str]) -> None:
        for fighter in self._each(ids):
            self._rules.set_life(self._fight, fighter, self._rules.lives[0])
            self._tell(fighter, "is back up")

    def habit(self, ids: Sequence[str], question: str, answer: str) -> None:
        for fighter in self._each(ids):
            fighter.habits[question] = answer

    def typed(self, ids: Sequence[str], text: str) -> None:
        if not ids:
            raise Refusal("Select who takes it.")
        for fighter in self._each(ids):
            self._rules.typed(self._fight, self._table, fighter, text)

    def overrule(
        self,
        id: str,
        pools: Mapping[str, int] | None = None,
        toggles: Mapping[str, bool] | None = None,
        life: str = "",
        name: str = "",
        side: Side | None = None,
    ) -> None:
        rules, fight, fighter = self._rules, self._fight, self._fight.fighter(id)
        before = self._describe(fighter)
        was_foe, fighter.side = fighter.side == "foes", side or fighter.side
        if name and name != fighter.name:
            self.note(f"The GM renames {fighter.name} to {name}")
            fighter.former_names += (fighter.name,)
            naming.rename(fight, [(fighter, name)])
        for pool, value in (pools or {}).items():
            rules.set_pool(fight, fighter, pool, value)
        if life:
            rules.set_life(fight, fighter, life)
        for toggle, on in (toggles or {}).items():
            rules.toggle(fight, fighter, toggle, on)
        after = self._describe(fighter)
        changes = [
            f"{key} {before[key]} → {new}" for key, new in after.items() if new != before[key]
        ]
        headline = f"The GM overrules {fighter.name}"
        if not changes:
            return
        if was_foe or fighter.side == "foes":
            self.note(f"{headline}: {' · '.join(changes)}")
        else:
            self._table.head(lambda: headline, fighter)
            self._table.note(lambda: " · ".join(changes))

    def note(self, text: str) -> None:
        self._table.note(lambda: text, private=True)

    def _each(self, ids: Sequence[str]) -> list[F]:
        return [self._fight.fighter(id) for id in ids]

    def _enlist(self, cast: str, joined: int, link: str, side: Side) -> F:
        character = self._fight.cast[cast]
        fighter = self._rules.enlist(character)
        fighter.id, fighter.joined, fighter.name = f"c{joined}", joined, character.name
        fighter.cast, fighter.link, fighter.side = cast, link, side
        fighter.is_pc = character.kind == "pc"
        fighter.habits["dice"] = "ask" if fighter.is_pc else "program"
        return fighter

    def _renumber(self, appearing: Sequence[str]) -> None:
        if any(fighter.hidden for fighter in self._fight.fighters):
            names = list(naming.renumbering(self._fight, appearing))
            changes = ", ".join(f"{fighter.name} is now {name}" for fighter, name in names)
            if self._fight.status == "running":
                self.note(changes)
            naming.rename(self._fight, names)

    def _describe(self, fighter: F) -> dict[str, object]:
        glance = self._rules.glance(fighter)
        return {
            "Side": fighter.side,
            **{pool.label: pool.current for pool in self._rules.pools(fighter).values()},
            "State": glance.state or "up",
            "Conditions": ", ".join(glance.conditions) or "none",
        }

    def _tell(self, fighter: F, what: str) -> None:
        if self._fight.status == "running":
            self._table.head(lambda: f"{fighter.name} {what}", fighter)
