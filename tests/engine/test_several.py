"""An action on several as one table. Expected values are worked out from the rules by hand."""

from dataclasses import replace

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import Flee, Reorder, Use
from arpdesk.engine.rows import Decision, Dice, RowTable
from arpdesk.engine.several import APPLY, CANCEL
from arpdesk.engine.table import Log
from arpdesk.forecast.simulation import Simulation
from arpdesk.storage.fights.encounter_file import Writer, decode
from tests.arpijia.fights import foe
from tests.support import make
from tests.table import ScriptedFight


class Tabled(ScriptedFight):
    """The first character's turn, with the others as its foes."""

    def __init__(self, *characters, **options):
        super().__init__(*characters, **options)
        self.do(Reorder("c1", 0)).start()
        while self.encounter.state.open or self.active != characters[0].name:
            self.encounter.roll() if self.encounter.state.open else self.end_turn()

    def open(self, name):
        encounter, actor = self.encounter, self[self.active]
        others = [each for each in encounter.fight.combatants if each is not actor]
        id = next(a.id for a in encounter.rules.actions(encounter.fight, actor) if a.name == name)
        encounter.use(Use(actor.id, id, [each.id for each in others]), name)
        return self

    @property
    def draft(self):
        return self.encounter.draft(self.encounter.tabled)

    def row(self, name):
        return next(row for row in self.draft.rows.values() if row.name == name)

    def give(self, name, column, *values):
        """Set a cell's dice and decisions, in order."""
        for place, value in enumerate(values):
            part = [p for p in self.row(name).cells[column] if isinstance(p, Dice | Decision)][
                place
            ]
            self.revise(part.key, [value] if isinstance(part, Dice) else value)
        return self

    def revise(self, key, value):
        self.encounter.revise(self.encounter.tabled.giving(key, value))

    def offer(self, name, label):
        return next(each for each in self.row(name).offers if label in each.offer.label)

    def dice(self):
        return {part.key: part.faces for part in self.draft.entries if isinstance(part, Dice)}


def whirl(*foes, hero=None, **options):
    """Whirl, at +0 for 10 Blunt, on foes that hold 2 AP each."""
    foes = foes or [foe(name, evasion=5) for name in "ABC"]
    table = Tabled(make("Hero", abilities="Whirl", damage=2, **hero or {}), *foes, **options)
    for each in foes:
        table.set(each.name, ap=2)
    return table.set("Hero", ap=3).open("Whirl")


def test_nothing_changes_until_apply_which_is_one_step():
    table = whirl()
    encounter, place, log = table.encounter, table.encounter.position, table.log
    before = encounter.step.before.copy()
    table.give("A", "Attack roll", 5).give("B", "Attack roll", 12).give("C", "Attack roll", 20)
    table.give("B", "Reaction", 1, 7)  # 7 + 5 ties with 12, and so evades
    assert [table.row(name).changes for name in "ABC"] == [[], ["AP 2 → 1"], ["Health 500 → 480"]]
    assert table.draft.others == {"Hero": ["AP 3 → 2"]}
    assert table.draft.columns == ["Attack roll", "Reaction", "Damage"]
    assert (encounter.fight, encounter.position, table.log) == (before, place, log)

    shown = table.draft
    encounter.answer(APPLY)
    assert [(table[n].body.health, table[n].ap) for n in "ABC"] == [(500, 2), (500, 1), (480, 2)]
    assert (encounter.undoable, encounter.position) == ("Hero's Whirl", place + 1)
    encounter.undo()
    assert (encounter.fight, table.draft) == (before, shown)


def test_the_table_plays_as_the_prompts_do():
    foes = [foe(name, armor="medium", shield="buckler") for name in "AB"]
    table, asked = (whirl(*foes, armor_rules="advanced") for _ in range(2))
    table.give("A", "Attack roll", 9).give("A", "Reaction", 1, 2, 0).give("A", "Location", 20)
    table.give("B", "Attack roll", 8).give("B", "Reaction", 0, 1).answer(APPLY)
    asked.encounter.undo()
    asked.use("Whirl", 9, 1, 2, 0, 20, 8, 0, 1, at=["A", "B"])
    assert (table["A"].body.armor["head"], table["B"].body.armor["shield"]) == (0, 15)
    assert table.encounter.log == asked.encounter.log


def test_no_kind_of_line_is_lost_on_its_way_to_the_log():
    assert {name for name in vars(Log) if not name.startswith("_")} <= vars(RowTable).keys()


def test_no_change_to_one_row_moves_the_dice_of_another():
    foes = [foe(name, armor="medium", evasion=0) for name in "ABCDE"]
    table = whirl(*foes, armor_rules="advanced", hero={"willpower": 1})
    others = {key: faces for key, faces in table.dice().items() if not key.startswith("c2:")}
    assert len(others) == 8  # with Evasion 0, each is hit and has a location
    for change in (
        lambda: table.give("A", "Attack roll", 15).give("A", "Reaction", 2, 20),
        lambda: table.revise(table.offer("A", "Reroll Hero").key, "taken"),
        lambda: table.encounter.revise(replace(table.encounter.tabled, boost=1)),
        lambda: table.encounter.revise(
            replace(table.encounter.tabled, targets=["c3", "c4", "c5", "c6"])
        ),
    ):
        change()
        assert others.items() <= table.dice().items()
    table.encounter.revise(replace(table.encounter.tabled, throw=1))
    assert table.dice() != others


def test_a_reroll_can_be_taken_typed_and_given_back():
    table = whirl(hero={"willpower": 1}).give("A", "Attack roll", 2)
    table.revise(key := table.offer("A", "Reroll Hero's 2").key, "taken")
    assert table.give("A", "Attack roll", 2, 14).row("A").changes == ["Health 500 → 490"]
    assert table.draft.others == {"Hero": ["Willpower 1 → 0", "AP 3 → 2"]}
    table.revise(key, None)
    assert (table.row("A").changes, table.draft.others) == ([], {"Hero": ["AP 3 → 2"]})


def test_an_instant_can_be_used_in_a_row():
    table = whirl(foe("A"), foe("B", abilities="Sidestep"))
    table.give("A", "Attack roll", 2).give("B", "Attack roll", 2)
    table.revise(table.offer("B", "B: Sidestep").key, "taken")
    assert [table.answer(APPLY)["A"].body.health, table["B"].body.health] == [490, 500]


def test_a_restart_goes_on_from_the_table():
    table = whirl().give("A", "Attack roll", 15).give("A", "Reaction", 2)
    shown, table.encounter = table.draft, decode(Writer(table.encounter).encode())
    assert (table.draft, table.encounter.notice) == (shown, "")
    assert table.give("A", "Reaction", 2, 1).answer(APPLY)["A"].body.health == 490
    assert decode(Writer(table.encounter).encode()).fight == table.encounter.fight


def test_the_table_follows_what_the_gm_does_meanwhile_and_cancel_keeps_that():
    table = whirl().give("A", "Attack roll", 9).set("A", health=15).do(Flee(["c3"], on=True))
    with pytest.raises(Refusal, match="B has fled"):
        table.answer(APPLY)
    table.encounter.revise(replace(table.encounter.tabled, targets=["c2", "c4"]))
    assert table.row("A").changes == ["Health 15 → 5"]
    table.answer(CANCEL)
    assert (table["A"].body.health, table["Hero"].ap, table.asked) == (15, 3, None)


def test_a_plan_that_cannot_be_paid_for_is_refused_and_a_forecast_rolls_its_own_dice():
    encounter = whirl().encounter
    with pytest.raises(Refusal, match="That needs 4 AP"):
        encounter.revise(replace(encounter.tabled, boost=3))
    assert encounter.tabled.boost == 0
    assert type(Simulation.of(encounter).first) is Use


def test_an_action_with_nothing_to_roll_or_decide_needs_no_table():
    table = Tabled(make("Hero", abilities="Taunt"), foe("A"), foe("B")).open("Taunt")
    assert (table.asked, table["B"].conditions[0].condition.name) == (None, "Taunted")


@pytest.mark.parametrize(
    ("game", "fields", "action", "die", "hits"),
    [
        ("illevar", {"class_": "Mage", "level": 6}, "Wildfire", ("B", "Attack", 10), "B"),
        ("arcanist", {"weapons": "Scatter grenade"}, "Scatter grenade", ("B", "Attack", 3), "B"),
        (
            "tainted-arena",
            {"primary": "Warrior", "primary_level": 3},
            "Sweep",
            ("All", "Hit roll", 100),
            "AB",
        ),
    ],
)
def test_the_small_games_have_the_table_too(game, fields, action, die, hits):
    foes = [make(name, game, kind="npc") for name in "AB"]
    table = Tabled(make("Hero", game, **fields), *foes).open(action).give(*die)
    table.give(die[0], "Damage", 1 if game == "tainted-arena" else 6)
    rules, changes = table.encounter.rules, {name: table.row(name).changes for name in hits}
    before = {name: rules.summarize(table[name]).life for name in hits}
    table.answer(APPLY)
    for name, life in before.items():
        left = rules.summarize(table[name]).life.current
        *_, was, _, now = changes[name][0].split()
        assert int(was) - int(now) == life.current - left > 0
