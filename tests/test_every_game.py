"""The contract: what must hold in every game, tried on its example characters."""

import itertools
import json
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from arpdesk import systems
from arpdesk.core import statblock
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of, with_fields
from arpdesk.core.sheet import as_json
from arpdesk.engine import sheets
from arpdesk.engine.commands import Join, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.printing import chat_formats
from arpdesk.printing.document import Document
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import encounter_file
from tests.support import (
    Key,
    choose_game,
    click,
    click_row,
    dialog,
    open_tab,
    pdf_pages,
    press,
    squeezed,
    totals,
    type_in,
)
from tests.table import random_step, switched

ROOT = Path(__file__).parent.parent


@pytest.fixture(params=list(systems.installed()))
def game(request):
    return systems.system(request.param)


@pytest.fixture
def party(game):
    return systems.examples(game, game.options())


def test_the_examples_are_legal_and_their_totals_add_up(game, party):
    assert {character.kind for character in party} == {"pc", "npc"}
    for sheet in map(game.sheet, party):
        assert sheet.problems == [], sheet.name
        for value in as_json(sheet)["attributes"].values():
            assert sum(source["amount"] for source in value["sources"]) == value["value"]


def test_the_packs_refer_only_to_what_exists(game):
    stats = game.sheet(game.new("X")).adjustable()
    for entry in game.library.values():
        assert all(isinstance(game.library.get(id), kind) for id, kind in entry.references()), (
            entry.id
        )
        assert {modifier.stat for modifier in getattr(entry, "modifiers", ())} <= set(stats), (
            entry.id
        )


def test_every_option_is_explained(game):
    assert all(field.title and field.description for field in game.options.model_fields.values())


def test_files_and_pdfs_bring_every_character_back(game, party, tmp_path):
    assert [character_file.decode(character_file.export(each)) for each in party] == party
    (path := tmp_path / "party.pdf").write_bytes(Document(party).pdf())
    assert sorted(character_file.read(path), key=party.index) == party
    text = squeezed("".join(pdf_pages(path.read_bytes())))
    for sheet in map(game.sheet, party):
        for line in getattr(sheet, "lines", ()):
            assert squeezed(line.label) in text and squeezed(line.text) in text, line
    assert "Nobody" not in pdf_pages(Document([game.new("Nobody")], blank=True).pdf())[0]


@pytest.mark.parametrize("name", ["roster.csv", "roster.xlsx"])
def test_a_spreadsheet_brings_back_what_its_columns_hold(
    game, party, campaign, cli, name, monkeypatch, tmp_path
):
    campaign.add("add", party)
    campaign.save()
    cli("export", "--all", "-o", name)
    cli("import", name)
    assert [Campaign().get(each.id) for each in party] == party
    monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / "elsewhere"))
    cli("import", name)
    for sent in party:
        back = Campaign().get(sent.id)
        assert totals(back) == totals(sent)
        assert cells_of(game, back) == cells_of(game, sent)
        assert back.adjustments == sent.adjustments


def test_a_row_turns_any_character_into_any_other(game, party):
    for before, after in itertools.permutations(party, 2):
        cells = cells_of(game, after)
        changed = with_fields(game, before, {name: str(cell) for name, cell in cells.items()})
        assert listed(cells_of(game, changed)) == listed(cells)


def listed(cells):
    return {name: sorted(str(cell).split(", ")) for name, cell in cells.items()}


def test_the_frozen_version_1_file_opens(game):
    character = character_file.read_json(
        ROOT / "tests" / game.id.replace("-", "_") / "character-1.json"
    )
    assert game.sheet(character).problems == []
    assert character_file.decode(character_file.encode(character)) == character


def test_the_command_line(game, cli):
    cli("new", game.id, "A")
    shown = json.loads(cli("show", "A", "--json"))
    life = next(iter(shown["pools"]))
    cli("new", game.id, "B", f"{life}=77")
    assert json.loads(cli("show", "B", "--json"))["pools"][life]["max"] == 77
    assert json.loads(cli("odds", "A", "B", "--json"))["hit"] not in ("0", "1")


def test_posts_keep_users_text_as_text_and_within_discords_limit(game):
    sheet = game.sheet(game.new("@everyone [b]" + "*😀" * 240))
    messages = chat_formats.discord_messages(statblock.markdown(sheet) * 3)
    assert all(len(message.encode("utf-16-le")) <= 4000 for message in messages)
    assert len(messages) > 1 and "@everyone" not in "".join(messages)
    assert chat_formats.sheet_bbcode(sheet).splitlines()[0].count("[b]") == 1


@pytest.mark.parametrize("seed", range(6))
def test_random_fights_keep_their_bounds_and_undo_and_resume_exactly(game, seed):
    def seen(encounter):
        return (
            encounter.fight,
            encounter.log,
            encounter.state.open and encounter.state.open.question,
        )

    chance = random.Random(seed)
    encounter = Encounter(game, "Random", options := switched(game, bool(seed % 2)), seed=str(seed))
    party = systems.examples(game, options)
    encounter.do("join", Join([encounter.add_source(each) for each in party]))
    encounter.do("start", Start())
    states = {}
    for _ in range(200):
        with suppress(Refusal):
            random_step(chance, encounter)
        states[encounter.position] = seen(encounter)
        for combatant in encounter.fight.combatants:
            for pool in encounter.rules.pools(combatant).values():
                assert encounter.rules.min_pool_value <= pool.current <= pool.max
    assert len(states) > 50
    resumed = encounter_file.decode(encounter_file.Writer(encounter).encode())
    for at, state in states.items():
        for each in (encounter, resumed):
            each.go_to(at)
            assert seen(each) == state
    for combatant in (
        combatant for combatant in resumed.fight.combatants if combatant.character_id
    ):
        after = game.edited(
            resumed.sources[combatant.source_key],
            partial(sheets.store, resumed.rules, resumed.fight, combatant),
        )
        assert (
            game.sheet(after).life.current
            == next(iter(resumed.rules.pools(combatant).values())).current
        )


def test_the_window_builds_shows_prints_and_fights_a_round(game, party, start, campaign, qtbot):
    campaign.add("add", party)
    campaign.save()
    window = start()
    window.action("new").trigger()
    choose_game(window, game.name)
    type_in(dialog(window).name, "Newcomer")
    click(getattr(dialog(window), "skip", dialog(window).ok))
    assert window.characters.editor.name.text() == "Newcomer"

    window.characters.open(party[0].id)
    tabs = window.characters.editor.tabs
    for title in map(tabs.tabText, range(tabs.count())):
        tab = open_tab(window, title)
        assert all(
            a.horizontalScrollBar().maximum() == 0
            for a in window.findChildren(QScrollArea)
            if a.isVisible()
        ), title
    qtbot.waitUntil(lambda: bool(tab.preview.images))
    editor = window.characters.editor
    open_tab(window, tabs.tabText(0))
    type_in(
        editor.log_panel.box if editor.is_playing else editor.live_sheet.quick, "-999", enter=True
    )
    if editor.log_panel.question.isVisible():  # a game may offer real dice for what follows
        press(window, Key.Key_Return)
    assert window.characters.editor.sheet.life.current <= 0
    window.action("undo").trigger()

    click(window.show_combat)
    page = window.combat
    page.controller.encounter.seed = "test"
    click(page.add)
    click(dialog(window).party)
    click_row(dialog(window).roster, party[-1].name)
    click(dialog(window).ok)
    click(page.lobby.go)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    acted = set()
    while page.stage.text() == "Round 1":
        question, actor = page.turn.question, page.turn.actor.text()
        if question.isVisible():
            press(window, "r" if question.roll.isVisible() else "1")
        else:
            press(window, "e" if actor in acted else Key.Key_Return)
            acted.add(actor)
    page.menus.actions["Copy the log as Markdown"].trigger()
    assert QApplication.clipboard().text().count(" at ") >= 2
    assert window.size().toTuple() == (1280, 720)


def test_removing_a_game_leaves_the_rest_working_and_its_characters_untouched(
    game, cli, home, tmp_path
):
    for id in systems.installed():
        cli("new", id, f"One for {id}")
    before = {path: path.read_bytes() for path in home.rglob("one-for-*.json")}
    without = shutil.ignore_patterns(
        game.id, game.id.replace("-", "_"), f"{game.id}.toml", "__pycache__"
    )
    for folder in ("arpdesk", "resources", "ui"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder, ignore=without)
    command = [sys.executable, "-m", "arpdesk", "list", "--json"]
    result = subprocess.run(
        command, cwd=tmp_path / "copy", capture_output=True, encoding="utf-8", check=True
    )
    assert {row["system"] for row in json.loads(result.stdout)} == set(systems.installed()) - {
        game.id
    }
    assert f"“{game.id}”, which this arpdesk does not support" in result.stderr
    assert before == {path: path.read_bytes() for path in home.rglob("one-for-*.json")}


def test_no_shared_code_names_a_game(game):
    shared = (ROOT / "arpdesk").rglob("*.py")
    folders = {id.replace("-", "_") for id in systems.installed()}
    for path in (path for path in shared if not folders & set(path.parts)):
        assert game.name.lower() not in path.read_text(encoding="utf-8").lower(), path


def test_only_the_game_in_use_is_loaded(game, cli):
    for id in systems.installed():
        cli("new", id, id)
    script = f"import sys, arpdesk.cli as cli; cli.main(['show', {game.id!r}]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    loaded = {name.split(".")[2] for name in modules if name.startswith("arpdesk.systems.")}
    assert loaded == {game.id.replace("-", "_")}
