"""Checks of attributes and skills, flat checks, pursuit, and the treatment of wounds."""

from arpdesk.core.errors import Refusal
from arpdesk.core.records import record
from arpdesk.core.sheet import Source, Value
from arpdesk.engine import circumstances
from arpdesk.engine.actions import Circumstance, Plan
from arpdesk.engine.commands import Command
from arpdesk.engine.odds import whole_choice
from arpdesk.engine.prompts import Choice, PlainPrompt, Question
from arpdesk.engine.rules import AnyRules
from arpdesk.engine.sheet_commands import UseFromSheet
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build.state import DYING
from arpdesk.systems.arcanist.play import wounding
from arpdesk.systems.arcanist.play.fighter import MAX_METRES, POSITION, ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.rolling import Attempt, modifier_in, roll_under

NO_SKILL, SCORES = "none", range(100)
ATTRIBUTE = {"attribute": Circumstance("Attribute", {id: rules.LABELS[id] for id in rules.SIX})}
REQUIREMENT = {"needs": Circumstance("Needs", SCORES, usual=10)}


def skill_choice(who: Fighter) -> dict[str, Circumstance]:
    """Return the choice of one of its skills, if it has any. A name is unique but for its case."""
    skills = {name.lower(): name for name in who.stats.sheet.skills}
    return {"skill": Circumstance("Skill", {NO_SKILL: "None"} | skills)} if skills else {}


def to_check(who: Fighter, attribute: str, skill: str = "") -> Attempt:
    """Return a check of an attribute, with the bonus of the skill that suits it, if one does."""
    label = rules.LABELS[attribute]
    number = Value("", [Source(label, who.stats.sheet.checks[label])])
    for name, grade in who.stats.sheet.skills.items():
        number.add(name, rules.GRADES[grade] if name.lower() == skill else 0)
    return Attempt(who, number, ("checks", attribute))


def planned(plan: Plan[Fighter]) -> Attempt | None:
    """Return the roll of an action that is a check, or None for any other."""
    how = plan.circumstances
    match plan.action:
        case "check" | "treat":
            attribute = "intelligence" if plan.action == "treat" else _attribute(plan)
            attempt = to_check(plan.actor, attribute, how.get("skill", ""))
        case "wound_check":
            attempt = wounding.to_resist_a_wound(plan.actor)
        case "break_free":
            attempt = Attempt(plan.actor, plan.actor.stats.sheet.attributes["melee"], ("melee",))
        case _:
            return None
    return attempt.plus(modifier_in(how))


def _attribute(plan: Plan[Fighter]) -> str:
    return plan.circumstances.get("attribute", rules.SIX[0])


def _passes(fight: ArcanistFight, table: Table, id: str, plan: Plan[Fighter]) -> bool:
    attempt = planned(plan)
    assert attempt
    is_trained = plan.circumstances.get("skill", "") in map(
        str.lower, plan.actor.stats.sheet.skills
    )
    return roll_under(fight, table, id, attempt, may_buy=is_trained) is not None


def check(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    verdict = "succeeds" if _passes(fight, table, "check", plan) else "fails"
    table.announce(f"The {rules.LABELS[_attribute(plan)]} check {verdict}")


def wound_check(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    if not _passes(fight, table, "wound_check", plan):
        wounding.roll_a_wound(fight, table, plan.actor)


def break_free(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    if _passes(fight, table, "escape", plan):
        wounding.set_free(plan.actor)
        table.announce(f"{plan.actor.name} breaks free")


# Flat checks


def flat_verdict(plan: Plan[Fighter]) -> tuple[str, str]:
    """Return a planned flat check's comparison and its result, in words."""
    score = plan.actor.stats.sheet.attributes[_attribute(plan)]
    needs = whole_choice(plan.circumstances, "needs", SCORES)
    modifier = modifier_in(plan.circumstances)
    held = f"{score.value}{f' {modifier:+}'.replace('-', '−') if modifier else ''}"
    verdict = "succeeds" if score.value + modifier >= needs else "fails"
    return f"{score.label} {held} against {needs}", verdict


def flat_check(table: Table, plan: Plan[Fighter]) -> None:
    if "needs" not in plan.circumstances:
        raise Refusal("Give the attribute and the score that is needed, as in “flat strength 12”.")
    comparison, verdict = flat_verdict(plan)
    table.note(comparison, private=plan.actor.has_secret_numbers)
    table.announce(f"The flat check {verdict}")


def pursue(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    """Bring someone who has fled back into the fight, if the pursuer has as much Constitution."""
    actor, fled = plan.actor, quarries(fight, plan.actor)
    quarry = fight.combatant(plan.circumstances.get("quarry", fled[0].id))
    own = actor.stat("constitution") + modifier_in(plan.circumstances)
    theirs = quarry.stat("constitution")
    table.note(f"Constitution {own} against {theirs}", private=not fight.is_duel)
    table.note(f"{quarry.name} {'is caught' if own >= theirs else 'gets away'}", quarry)
    if own >= theirs:
        beside = {"distance": str(min(actor.distance + 1, MAX_METRES))}
        quarry.fled, quarry.position = False, circumstances.changed(POSITION, {}, beside)


def quarries(fight: ArcanistFight, who: Fighter) -> list[Fighter]:
    return [c for c in fight.combatants if c.fled and c.side != who.side and not c.hidden]


# Treatment


def treat(fight: ArcanistFight, table: Table, plan: Plan[Fighter]) -> None:
    """Attempt to treat a mortal injury. From a sheet, it may be anyone's at the table."""
    [patient] = plan.targets
    if rules.MORTAL not in patient.wounds and not plan.from_sheet:
        raise Refusal(f"{patient.name} has no mortal injury.")
    is_treated = _passes(fight, table, "treatment", plan)
    _report_treatment(fight, table, patient, is_treated)


def _report_treatment(fight: ArcanistFight, table: Table, patient: Fighter, works: bool) -> None:
    if works:
        wounding.heal(fight, patient, rules.MORTAL, every_one=True)
    table.announce("The mortal injury is treated" if works else "The treatment fails")


def tend(fight: ArcanistFight, table: Table, patient: Fighter) -> None:
    """Let each medic who is up on the patient's side make one attempt, as a round goes by."""
    for medic in (c for c in fight.combatants if c.side == patient.side and not c.fled):
        if DYING in patient.statuses and medic.is_up and medic.stats.sheet.is_medic:
            table.heading(f"{medic.name} treats {patient.name}", medic, patient)
            treat(fight, table, Plan(medic, "treat", [patient]))


@record
class TreatWound(Command, kind="arcanist_treat"):
    """Have one of a character's wounds treated. A mortal injury needs a medic's check."""

    from_sheet = True
    id: str
    face: int

    def run(self, rules_: AnyRules, fight: ArcanistFight, table: Table) -> None:
        who, name = fight.combatant(self.id), rules.WOUNDS[self.face].name.lower()
        if self.face not in who.wounds:
            raise Refusal(f"{who.name} does not have the wound “{name}”.")
        if self.face in rules.FOR_GOOD:
            raise Refusal(f"That is for good. If the GM says otherwise, type “lose {name}”.")
        if self.face != rules.MORTAL:
            table.heading(f"{who.name} is treated: {name}", who)
            wounding.heal(fight, who, self.face)
        elif who.is_up and who.stats.sheet.is_medic:
            UseFromSheet(who.id, "treat").run(rules_, fight, table)  # type: ignore[arg-type]
        else:
            table.heading(f"A medic treats {who.name}", who)
            passed, failed = Choice("passed", "It succeeds"), Choice("failed", "It fails")
            question = Question("How does the medic's Intelligence check go?", "", [passed], failed)
            answer = table.ask(PlainPrompt(who, "medic", "treatment", question))
            _report_treatment(fight, table, who, answer == passed.value)


@record
class RollAWound(Command, kind="arcanist_wound"):
    """Roll on the wound table."""

    from_sheet = True
    id: str

    def run(self, rules: AnyRules, fight: ArcanistFight, table: Table) -> None:
        who = fight.combatant(self.id)
        table.heading(f"{who.name} rolls on the wound table", who)
        wounding.roll_a_wound(fight, table, who)
