"""Taking an action: the plan is checked against the rules, and then performed."""

from collections.abc import Iterator
from typing import cast

from arpdesk.core.errors import Refusal
from arpdesk.engine import naming, targeting
from arpdesk.engine.actions import Action, Plan
from arpdesk.engine.fight import AnyFight, C, Fight, Opts
from arpdesk.engine.prompts import Offer, PlainOffers
from arpdesk.engine.rules import Char, CombatRules, StandingAnswer
from arpdesk.engine.table import Table

HIDING = {
    "hiding": StandingAnswer(
        "After an attack from hiding", {"shows": "It is revealed", "stays": "It stays hidden"}
    )
}


class AgainstTheRules(Refusal):
    """A plan that the rules forbid, and that the GM may allow anyway."""


def take_action(
    rules: CombatRules[C, Opts, Char], fight: Fight[C, Opts], table: Table, plan: Plan[C]
) -> None:
    actions = rules.actions(fight, plan.actor)
    if not (action := next((each for each in actions if each.id == plan.action), None)):
        raise Refusal(f"{plan.actor.name} cannot do that.")
    for id, (label, choices, _) in action.circumstances.items():
        if id in plan.circumstances and plan.circumstances[id] not in map(str, choices):
            raise Refusal(f"{action.name}: {label} cannot be “{plan.circumstances[id]}”.")
    plan = targeting.with_targets(plan, action)
    if objection := next(filter(None, _objections(rules, fight, plan, action)), ""):
        if not plan.allowed_by_gm:
            raise AgainstTheRules(objection)
        excuse = "Done anyway" if plan.actor.in_duel else "The GM allows it anyway"
        table.note(
            "" if fight.is_solo else f"{excuse}: {objection}", private=not plan.actor.in_duel
        )
    rules.perform(table, plan, action)
    reveal_attacker(fight, table, plan)


def reveal_attacker(fight: Fight[C, Opts], table: Table, plan: Plan[C]) -> None:
    """Reveal a hidden combatant that has acted against a foe, unless the GM keeps it hidden."""
    actor = plan.actor
    if not actor.hidden or all(target.side == actor.side for target in plan.targets):
        return
    keep = Offer(f"hide {actor.id}", f"Keep {actor.name} hidden")
    if actor.standing_answers.get("hiding") == "stays" or table.offer(
        PlainOffers("hiding", [keep])
    ):
        return
    actor.hidden = False
    naming.renumber(cast(AnyFight, fight), table, [actor.id])
    table.heading(f"{actor.name} comes out of hiding", actor)


def _objections(
    rules: CombatRules[C, Opts, Char], fight: Fight[C, Opts], plan: Plan[C], action: Action[C]
) -> Iterator[str]:
    yield "" if plan.from_sheet and action.is_free_on_a_sheet else action.barred
    if action.max_boost is not None and plan.boost > action.max_boost:
        yield rules.boost_objection(plan, action.max_boost)
    for target in plan.targets:
        yield targeting.objection(rules, fight, plan.actor, action.id, action.aim, target)
