"""The GM's typed lines, and the conditions that they give: givers, durations and secrets."""

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine import gm_lines, log
from arpdesk.engine.answering import Answers
from arpdesk.engine.commands import Hide
from arpdesk.gui.combat.order_rows import order_rows
from arpdesk.storage import character_file
from arpdesk.storage.fights.encounter_file import Writer, decode
from arpdesk.storage.fights.sheet_play import SheetPlay
from tests.arpijia.fights import ScriptedFight, foe
from tests.support import make


class Table(ScriptedFight):
    def line(self, text, *selected):
        gm_lines.run(self.encounter, [self[name].id for name in selected], text)
        return self

    @property
    def public(self):
        encounter = self.encounter
        rows = order_rows(encounter.rules, encounter.fight, public=True)
        return "\n".join(each.text for each in (*log.public(encounter.log, encounter.fight), *rows))


@pytest.fixture
def table():
    """It is Hero's turn. Then come Goblin, Goblin 2 and Ogre."""
    hero = make("Hero", evasion=9, damage=5, health=500)
    foes = foe("Goblin", evasion=3), foe("Goblin 2", evasion=2), foe("Ogre", damage=20)
    return Table(hero, *foes).start(4)


def test_a_line_is_for_those_named_first_or_else_for_the_selection(table):
    table.line("goblin 2 -30 blade", "Ogre").line("Goblin -2", "Ogre").line("-1", "Ogre", "Hero")
    table.line("Hero, Goblin 2 and Ogre -100").line("foes -10")
    assert [*map(table.lost, ("Hero", "Goblin", "Goblin 2", "Ogre"))] == [101, 12, 140, 111]


def test_dice_with_a_sum_are_rolled_once_for_all(table):
    table.line("-2d6+30 blunt dice 2 5", "Goblin", "Ogre")
    assert (table.lost("Goblin"), table.lost("Ogre")) == (37, 37)
    assert 32 <= table.line("Hero -2d6+30 blunt").lost("Hero") <= 42


def test_use_is_for_whoever_has_the_turn_and_aims_at_the_selection(table):
    table.line("use plain attack dice 15", "Ogre")
    assert table.lost("Ogre") == 50  # a plain attack deals 10 for each point of Damage
    assert table.line("end", "Ogre").active == "Goblin"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Gobiln -5", "Did you mean Goblin"),
        ("35", "−35 for damage"),
        ("Ogre", "Say what happens"),
        ("gain Tanted", "Did you mean Taunted"),
        ("gain Surprised secretly", "cannot be secret"),
        ("buy rope", "Play tab"),
        ("turn", "for one combatant"),
        ("-5 bladd", "Did you mean Blade"),
        ("note", "After “note”"),
        ("x" * 201, "200 characters"),
    ],
)
def test_a_bad_line_changes_nothing(table, line, message):
    before = table.encounter.position
    with pytest.raises(Refusal, match=message):
        table.line(line, "Goblin", "Ogre")
    assert table.encounter.position == before


def test_names_and_givers_are_completed(table):
    def completions(typed):
        return [*gm_lines.completions(table.encounter, [], typed)]

    assert "Ogre" in completions("O") and "Goblin 2 gain Taunted" in completions("Goblin 2 g")
    assert "Ogre gain Taunted from Hero" in completions("Ogre gain Taunted from H")


def test_taunted_lasts_until_its_givers_turn_on_all_as_one_step(table):
    table.line("gain Taunted from Hero", "Goblin", "Ogre")
    table.encounter = decode(Writer(table.encounter).encode())
    table.encounter.undo()
    assert table.conditions("Goblin") == table.conditions("Ogre") == []
    table.encounter.redo()
    for _ in range(3):
        table.end_turn(1)
        assert table.conditions("Goblin") == table.conditions("Ogre") == ["Taunted"]
    assert table.end_turn(1).conditions("Goblin") == table.conditions("Ogre") == []


@pytest.mark.parametrize("how", ["typed", "set"])
def test_without_a_giver_the_victim_is_not_taken_for_one(table, how):
    if how == "typed":
        table.line("Ogre gain Taunted").line("Ogre gain Bleeding")
    else:
        table.set("Ogre", {"taunted": True, "bleeding": True})
    table.end_turn(1).end_turn(1).end_turn(1)
    assert (table.active, table.conditions("Ogre")) == ("Ogre", ["Taunted", "Bleeding"])
    assert table.lost("Ogre") == 4  # 0.4 × 10 × the baseline Damage of 1, and not its own 20


@pytest.mark.parametrize(("duration", "turns"), [("", 2), (" for 3 turns", 3)])
def test_bleeding_uses_its_givers_damage(table, duration, turns):
    table.line(f"Ogre gain Bleeding from Hero{duration}")
    for _ in range(16):
        table.end_turn(1)
    assert (table.lost("Ogre"), table.conditions("Ogre")) == (turns * 20, [])  # 0.4 × 10 × 5


def test_a_hidden_giver_counts_and_is_not_named(table):
    table.do(Hide([table["Ogre"].id], True)).line("Goblin gain Bleeding from Ogre").end_turn(1)
    assert table.lost("Goblin") == 80 and "Ogre" not in table.public
    assert "Goblin gains Bleeding" in table.public


def test_secret_conditions_work_and_the_players_read_no_name(table):
    table.line("gain Zqhex: -2 to hit, -1 evasion for 1 turn secret", "Hero", "Goblin")
    table.line("Goblin gain Bleeding secretly from Hero").line("Ogre counter Zqplan 3")
    table.line("Ogre -1 Zqplan").use("Plain attack", 15, at="Ogre")
    seen = table.public
    table.end_turn(1).line("Hero lose Zqhex").end_turn(1)
    assert "d20 (15) − 2 something unseen = 13" in seen and table.lost("Goblin") == 20
    assert "− 2 Zqhex" in table.log and "Ends for Goblin: Zqhex" in table.log
    for text in (seen, table.public):
        assert "zq" not in text.lower() and "Bleeding" not in text


def test_a_secret_condition_stays_at_home_when_the_sheet_travels(campaign, cli, tmp_path):
    campaign.add("add", [hero := make("Hero")])
    play = SheetPlay(campaign, hero.id)
    for line in ("gain Zqhex: -2 to hit, secret", "gain Bleeding secret", "gain Marked", "turn"):
        play.run_line(line, Answers.unattended())
    sent = character_file.export(campaign.character(hero.id))
    assert b"Marked" in sent and b"zqhex" not in sent.lower() and b"bleeding" not in sent.lower()
    assert b"Zqhex" in character_file.export(campaign.character(hero.id), gm_notes=True)
    campaign.save()
    (tmp_path / "back.json").write_bytes(sent.replace(b'"notes": ""', b'"notes": "Home again"'))
    cli("import", "back.json")
    back = type(campaign)().character(hero.id)
    assert back.notes == "Home again" and sum(held.is_secret for held in back.conditions) == 2
