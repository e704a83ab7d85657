"""What the players read of a fight gives away no foe's defences, disguise or hidden friends."""

import re

import pytest

from arpdesk import systems
from arpdesk.core.field_io import with_fields
from arpdesk.engine import log
from arpdesk.engine.commands import ApplyTyped, Edit, Hide, Join, Refresh, Start, Use
from arpdesk.engine.rules import rules_of
from arpdesk.gui.combat.order_rows import order_rows
from tests.table import ScriptedFight

# Each game's life pool, and two sets of defences between which the dice below cannot decide.
GAMES = {
    "arpijia": ("health", {"evasion": 3, "armor": "light"}, {"evasion": 4, "armor": "medium"}),
    "arcanis": ("hp", {"ac": 7}, {"ac": 8}),
    "arcanist": (
        "health",
        {"dodge": 7, "block": 7, "melee": 7, "dr": 1},
        {"dodge": 8, "block": 8, "melee": 8, "dr": 2},
    ),
    "illevar": ("hp", {"hit_score": 4, "reduction": 1}, {"hit_score": 5, "reduction": 2}),
    "tainted-arena": ("ep", {"eva": 17, "dr": 1}, {"eva": 18, "dr": 2}),
}
LOW_HITS = {"arcanis": "defence", "arcanist": "attack"}  # in the other games, a high roll hits


@pytest.fixture(params=[id for id in GAMES if id in systems.installed()])
def game(request):
    return systems.system(request.param)


def players_log(table):
    return log.markdown("", log.public(table.encounter.log, table.encounter.fight))


def players_order(table):
    return [e.text for e in order_rows(table.encounter.rules, table.encounter.fight, public=True)]


def players_view(table):
    return "\n".join([players_log(table), *players_order(table)])


def monster(game, name="Dragon", **fields):
    fields = rules_of(game).quick_foe_fields | {GAMES[game.id][0]: 900, "kind": "npc"} | fields
    return with_fields(game, game.new(name, game.options()), {k: str(v) for k, v in fields.items()})


def against(game, foe):
    """The first example character, as c1, meets the foe, as c2."""
    return ScriptedFight(systems.examples(game, game.options())[0], foe)


def settle(table, hits=True, defends=None):
    """Answer every question. `defends` is whether a defence succeeds, or None for no defence."""
    while waiting := table.encounter.state.open:
        question, roll, game = waiting.question, waiting.prompt, table.encounter.game.id
        if not waiting.program_roll:
            declines = defends is None and question.declines
            table.answer((declines or question.choices[0]).value)
            continue
        is_defence = roll.id in ("evasion_roll", "block", "dodge", "parry")
        succeeds = defends if is_defence else hits
        is_low = game == "arcanist" if is_defence else LOW_HITS.get(game) == roll.id
        table.answer(roll.count * (1 if is_low == succeeds else max(1, roll.sides - 1)))
    return table


def attack(table, by, at, **outcome):
    rules, fight = table.encounter.rules, table.encounter.fight
    move = next(move for move in rules.actions(fight, fight.combatant(by)) if move.aim == "enemy")
    return settle(
        table.do(Use(actor=by, action=move.id, targets=[at], allowed_by_gm=True)), **outcome
    )


def add_goblins(table, copies, hidden=False):
    cast = [table.encounter.add_source(monster(table.encounter.game, "Goblin"))]
    return settle(table.do(Join(cast, copies=copies, hidden=hidden)))


def goblins(table):
    return sorted(re.findall(r"Goblin (\d+)", "\n".join(players_order(table))))


@pytest.mark.parametrize(
    ("hits", "defends"), [(False, None), (True, None), (True, False), (True, True)]
)
def test_foes_with_different_defences_look_the_same(game, hits, defends):
    """No arithmetic can recover a number on which nothing that the players read depends."""

    def fought(defences):
        table = settle(against(game, monster(game, **defences)).start())
        if game.id == "arpijia":
            table.set("Dragon", ap=5)
        attack(table, "c1", "c2", hits=hits, defends=defends)
        return settle(table.do(ApplyTyped(["c2"], text="-99")))

    weaker, stronger = map(fought, GAMES[game.id][1:])
    assert weaker.log != stronger.log
    assert players_view(weaker) == players_view(stronger)
    assert re.search(r"at Dragon.*\n- .*\d", players_log(weaker), re.DOTALL)


@pytest.mark.skipif("arpijia" not in systems.installed(), reason="it uses Arpijia")
def test_a_duel_does_not_show_a_foes_evasion():
    game = systems.system("arpijia")
    table = settle(against(game, monster(game, evasion=777)).start())
    table.use("Duel", "evasion", "evasion", 5, 6, at="Dragon", by="Terron", allowed_by_gm=True)
    assert "777" in table.log and "783" in table.log
    assert "Dragon wins" in players_log(table)
    assert not re.search("777|783", players_view(table))


@pytest.mark.skipif("tainted-arena" not in systems.installed(), reason="it uses Tainted Arena")
def test_a_foes_life_points_are_not_among_its_tags():
    game = systems.system("tainted-arena")
    table = against(game, monster(game)).start().set("Dragon", lp=7).set("Garrick", lp=3)
    assert re.findall(r", LP \d+", " ".join(players_order(table))) == [", LP 3"]


def test_a_disguise_is_kept_when_the_sheet_changes_before_the_start(game):
    table = against(game, monster(game)).do(Edit("c2", name="Old man"))
    changed = table.encounter.add_source(monster(game, **GAMES[game.id][1]))
    settle(table.do(Start(new_sources={"c2": changed})))
    attack(table, "c2", "c1")
    assert "Old man: " in players_log(table)
    assert "Dragon" not in players_view(table)


def test_without_a_disguise_a_new_name_on_the_sheet_is_taken(game):
    table = against(game, monster(game))
    table.do(Refresh({"c2": table.encounter.add_source(monster(game, "Wyrm"))}))
    assert table.encounter.fight.combatant("c2").name == "Wyrm"


@pytest.mark.parametrize("side", ["foes", "party"])
def test_a_disguise_covers_what_was_logged_before_it(game, side):
    table = settle(against(game, monster(game)).do(ApplyTyped(["c2"], text="-1")))
    attack(settle(table.start()), "c2", "c1").do(Edit("c2", name="Old man", side=side))
    assert "Old man: " in players_log(table)
    assert "Dragon" not in players_view(table)


def test_a_disguise_leaves_namesakes_alone(game):
    table = add_goblins(settle(against(game, monster(game, "Goblin")).start()), 1)
    attack(table, "c2", "c3").do(Edit("c2", name="Old man"))
    assert re.search(r"Old man: .* at Goblin 1", players_log(table))


def test_hidden_copies_leave_no_gap_in_the_numbers(game):
    table = add_goblins(add_goblins(against(game, monster(game)), 2, hidden=True), 3)
    assert goblins(table) == ["1", "2", "3"]
    settle(table.do(Hide([table["Goblin 2"].id], on=True)).start())
    assert goblins(table) == ["1", "2"]
    assert goblins(add_goblins(table, 1)) == ["1", "2", "3"]
    assert goblins(table.do(Hide([table["Goblin 6"].id], on=False))) == ["1", "2", "3", "4"]
    assert re.findall(r"Goblin \d joins", players_log(table)) == ["Goblin 3 joins"]
    assert len({combatant.name for combatant in table.encounter.fight.combatants}) == 8


def test_a_copy_that_the_players_have_met_keeps_its_number(game):
    table = settle(add_goblins(against(game, monster(game)), 2).start())
    first = table["Goblin 1"].id
    add_goblins(table.do(Hide([first], on=True)), 1).do(Hide([first], on=False))
    assert (table["Goblin 1"].id, goblins(table)) == (first, ["1", "2", "3"])


def test_a_hit_from_a_hidden_foe_shows_without_its_source(game):
    table = against(game, monster(game)).do(Hide(["c2"], on=True))
    table.always("Dragon", "hiding", "stays")
    hero = settle(table.start()).encounter.fight.combatant("c1").name
    before = players_view(table)
    assert players_view(attack(table, "c2", "c1", hits=False)) == before
    attack(table, "c2", "c1")
    [move, *_] = table.encounter.rules.actions(table.encounter.fight, table["Dragon"])
    for hidden in (True, False):
        shown = players_log(table.do(Hide(["c2"], on=hidden)))
        assert re.search(rf"unseen hits {hero}.*\d+ → \d+", shown, re.DOTALL)
        assert move.name not in shown
        assert "Dragon" not in shown.partition("unseen")[2]
