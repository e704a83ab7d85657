"""A marker is planted in every secret place, and every output for players is searched for it."""

import io
import json
import re
import zipfile
from pathlib import Path

import pypdf
import pytest
import tomlkit
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from arpdesk import systems
from arpdesk.core import journal
from arpdesk.core.roster.treasure import Treasure, TreasurePile
from arpdesk.engine import gm_lines
from arpdesk.engine.commands import Edit, Hide, SetTreasure
from arpdesk.engine.waves import AddToWave
from arpdesk.gui.sharing import posting
from arpdesk.printing.layouts import LAYOUTS
from arpdesk.storage import pdf_form
from arpdesk.storage.journals import StoredJournal
from tests.content.test_table_view import run_item
from tests.support import click, click_row, dialog, edited, open_tab, pdf_pages, squeezed
from tests.table import ScriptedFight
from tests.test_fight_secrets import attack, monster, settle

# Each marker names its place, so that a failure says what leaked.
MARKER = re.compile(
    r"zq(notes|tag|forgotten|entry|pack|hidden|true|encounter|plot|treasure|wave|journal)",
    re.IGNORECASE,
)
ON_A_ROW = {"notes", "tag", "forgotten"}  # a spreadsheet holds no entries
EVERYTHING = ON_A_ROW | {"entry"}


def markers(*texts):
    return {place.lower() for text in texts for place in MARKER.findall(squeezed(text))}


def read(path):
    """Return every text that can be had from a file, its name included."""
    data = path.read_bytes()
    texts = [path.name, data.decode(errors="ignore")]
    if path.suffix == ".pdf":
        pdf = pypdf.PdfReader(io.BytesIO(data))
        texts += [str(pdf.metadata), *(page.extract_text() for page in pdf.pages)]
        texts += [file.name + file.content.decode() for file in pdf.attachment_list]
        for name, field in (pdf.get_fields() or {}).items():
            value = field["/V"]
            is_packed = name.endswith(pdf_form.SPARE)
            texts += [str(field), pdf_form.unpacked(value, 10**7).decode() if is_packed else value]
    elif path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            texts += [book.read(name).decode() for name in book.namelist()]
    return texts


@pytest.fixture(params=list(systems.installed()))
def planted(request, campaign):
    """Return a character with every kind of secret. One of its open tags is secret on another."""

    def plant(character):
        character.gm_notes, character.secret_tags = "zqnotes", ["zqtag"]
        character.name, character.kind, character.tags = "Aaron", "pc", ["party", "zqforgotten"]
        for entry in list(character.content.values()):
            character.keep_copy(entry.with_secret("zqentry"))

    game = campaign.game(request.param)
    character = edited(systems.examples(game, game.options())[0], plant)
    other = game.new("Other").model_copy(update={"secret_tags": ["ZQforgotten"], "in_trash": True})
    StoredJournal(campaign).edit("plant", lambda keeper: journal.write(keeper, "zqjournal"))
    campaign.add("plant", [character, other])
    campaign.save()
    return character


def test_what_is_remembered_for_merges_holds_no_secret(cli, campaign, planted):
    def edit(character):
        character.tags, character.gm_notes = ["party"], "zqnotes, and more"

    campaign.edit("edit", planted.id, edit)
    campaign.edit("tag", planted.id, lambda c: c.add_tags(["zqforgotten", "brave"]))
    campaign.save()
    cli("export", "Aaron", "-o", "out.json")
    assert markers(*read(Path("out.json"))) == set()
    stamped = json.loads(Path("out.json").read_bytes())["stamps"]["parts"]
    assert {field: list(paths) for field, paths in stamped.items()} == {"tags": ["/brave"]}


def test_no_command_gives_a_secret_away(cli, planted):
    outputs = [(f"out.{suffix}", [], ON_A_ROW) for suffix in ("csv", "tsv", "xlsx")]
    outputs += [("out.pdf", ["--layout", layout], EVERYTHING) for layout in LAYOUTS]
    outputs += [("out.pdf", ["--fillable"], EVERYTHING)]
    for name, flags, held in [("out.json", [], EVERYTHING), *outputs]:
        for asked, expected in (([], set()), (["--gm-notes"], held)):
            said = cli("export", "Aaron", "-o", name, *flags, *asked)
            assert markers(said, *read(Path(name))) == expected, (name, flags, asked)
    shown = [cli("show", "Aaron", *flags) for flags in ([], ["--json"], ["--markdown"])]
    shown += [cli("journal", "Aaron"), cli("journal", "Aaron", "-o", "journal.pdf")]
    shown += read(Path("journal.pdf"))
    assert markers(*shown, cli("list"), cli("list", "--json")) == set()
    assert json.loads(shown[1])["tags"] == ["party"]


@pytest.mark.parametrize("layout", ["sheets", "npc-cards"])
def test_the_gms_pages_print_every_secret(cli, planted, layout):
    cli("export", "Aaron", "-o", "out.pdf", "--layout", layout, "--gm-notes")
    assert (
        markers(*(page.extract_text() for page in pypdf.PdfReader("out.pdf").pages)) == EVERYTHING
    )


@pytest.fixture
def exported(monkeypatch, tmp_path):
    """Run an export of the window under its suggested name, and return the markers written."""

    def run(export):
        (folder := tmp_path / f"out {len(list(tmp_path.iterdir()))}").mkdir()
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
        monkeypatch.setattr(
            QFileDialog,
            "getSaveFileName",
            lambda _parent, _title, path, _filter: (str(folder / Path(path).name), ""),
        )
        export()
        [path] = folder.iterdir()
        return markers(*read(path))

    return run


def test_the_window_gives_secrets_only_to_the_one_export_that_asks(start, planted, exported):
    window = start()
    tab = open_tab(window, "Print")
    for button in (tab.export_json, tab.export_pdf):
        click(tab.gm_notes)
        assert [exported(button.click), exported(button.click)] == [EVERYTHING, set()]

    for style in ("text", "markdown", "discord", "bbcode"):
        posting.copy_sheet(window.session, tab.sheet, style)
        assert "Aaron" in (post := QApplication.clipboard().text()) and not markers(post)

    window.show_roster.click()
    window.roster.show_only([planted.id])
    selection = window.roster.selection
    for name, held in (("xlsx", ON_A_ROW), ("csv", ON_A_ROW), ("json", EVERYTHING)):
        selection.gm_notes.trigger()
        export = selection.actions[name].trigger
        assert [exported(export), exported(export)] == [held, set()]

    for asked, expected in ((True, EVERYTHING), (False, set())):
        selection.actions["print"].trigger()
        form = dialog(window)
        if asked:
            click(form.gm_notes)
        assert exported(form.export_pdf.click) == expected


def test_a_pack_for_players_has_no_secrets(cli, start, planted, exported):
    pack = {
        "format": "arpdesk-pack",
        "version": 1,
        "id": "a",
        "system": planted.system,
        "name": "A",
    }
    for entry in planted.content.values():
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "id"})
        pack.setdefault(entry.kind, {})[entry.id] = fields | {"secret": "zqpack"}
    Path("a.toml").write_text(tomlkit.dumps(pack), encoding="utf-8")
    cli("import", "a.toml")
    window = start()
    window.show_content.click()
    panel = window.content.side
    click_row(panel.packs, "A", x=100)
    click(panel.gm_notes)
    assert [exported(panel.export.click), exported(panel.export.click)] == [{"pack"}, set()]


def test_a_fight_shows_the_players_no_secret(start, planted):
    game = systems.system(planted.system)
    table = ScriptedFight(planted, monster(game, "zqtrue"), monster(game, "zqhidden"))
    table.encounter.name = "zqencounter"
    table.do(Edit("c2", name="Old man")).do(Hide(["c3"], on=True))
    settle(table.always("zqhidden", "hiding", "stays").start())
    for by, at in (("c2", "c1"), ("c3", "c1"), ("c1", "c2")):
        attack(table, by, at)
    window = start()
    window.show_combat.click()
    window.combat.controller.keep(table.encounter)
    commands, players = window.combat.menus.actions, window.combat.players_window

    def copied(command):
        commands[command].trigger()
        return QApplication.clipboard().text()

    commands["Players' window"].trigger()
    posts = ("Copy the players' log", "Copy the turn for Discord", "Copy the turn as BBCode")
    for text in (*map(copied, posts), players.log.toPlainText()):
        assert "Old man" in text and not markers(text)
    shown = [players.windowTitle(), *(label.text() for label in players.findChildren(QLabel))]
    assert len(players.order.rows) == 2
    assert not markers(*shown, *(entry.text for entry in players.order.rows))
    assert markers(copied("Copy the log as Markdown")) == {"hidden", "true", "encounter"}
    menu = window.combat.menus.encounter_menu
    next(action for action in menu.actions() if "GM's other lines" in action.text()).trigger()
    assert copied("Copy the turn as BBCode") != (next_post := copied("Copy the turn as BBCode"))
    assert not markers(next_post)


def test_an_exported_encounter_holds_secrets_only_if_asked(cli, campaign, planted):
    game = systems.system(planted.system)
    table = ScriptedFight(planted, monster(game, "zqtrue"), monster(game, "zqhidden"))
    encounter = table.encounter
    encounter.name, encounter.notes = "zqencounter", "zqplot"
    encounter.do("treasure", SetTreasure(Treasure(things=(TreasurePile(name="zqtreasure"),))))
    table.do(AddToWave([encounter.add_source(monster(game, "zqwave"))]))
    table.do(Edit("c2", name="Old man")).do(Hide(["c3"], on=True))
    settle(table.always("zqhidden", "hiding", "stays").start())
    for by, at in (("c2", "c1"), ("c3", "c1"), ("c1", "c2")):
        attack(table, by, at)
    gm_lines.run(encounter, ["c2"], "counter zqplot 3")
    if encounter.rules.has_secret_conditions:
        gm_lines.run(encounter, ["c1"], "gain zqplot: -1 evasion secret")
    campaign.encounters.touch(encounter)
    campaign.save()
    held = {"encounter", "plot", "treasure", "wave", "hidden", "true"}
    for name in ("out.json", "out.pdf"):
        said = cli("encounter", "export", encounter.id, "-o", name)
        assert markers(said, *read(Path(name))) == set()
        assert "Oldman" in squeezed("".join(read(Path(name))))
        cli("encounter", "export", encounter.id, "-o", name, "--gm-notes")
        assert markers(*read(Path(name))) >= held - {"true"}


@pytest.mark.skipif("arpijia" not in systems.installed(), reason="only Arpijia has them")
def test_a_duel_is_posted_and_sent_without_secrets(cli, campaign, planted):
    rival = planted.duplicate().model_copy(update={"name": "Rival"})
    campaign.add("add", [rival])
    campaign.save()
    said = [cli("duel", planted.id, rival.id), cli("play", rival.id, "--post")]
    said += [cli("encounter", "send", "Aaron against Rival", "-o", "duel.json")]
    assert "Rival" in Path("duel.json").read_text(encoding="utf-8")
    assert markers(*said, *read(Path("duel.json"))) == set()


def test_a_secret_condition_is_on_no_sheet_for_the_players(window, cli):
    editor = window.characters.editor
    assert editor.log_panel.box.run("gain Zqcursed: -2 to hit, secret")
    assert editor.log_panel.box.run("use plain attack anyway miss dice 10")
    assert "Zqcursed" in str(editor.sheet.conditions)
    for style in ("markdown", "bbcode", "discord"):
        window.action(f"copy_{style}").trigger()
        assert "Terron" in (copied := QApplication.clipboard().text()) and "Zq" not in copied
    window.session.save()
    for name in ("a.pdf", "a.json"):
        cli("export", "Terron", "-o", name)
    assert "Zq" not in "".join(pdf_pages(Path("a.pdf").read_bytes())) + Path("a.json").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("header", ["gm_truth", "Notes (DM only)", "Secret motive", "GMInfo"])
def test_a_lists_column_for_the_gm_is_kept_from_players(cli, header):
    Path("town.csv").write_text(f"Name,{header},Age\nAaron,zqnotes,61\n")
    cli("import", "town.csv", "--keep-unknown")
    for flags, expected in (((), set()), (("--gm-notes",), {"notes"})):
        cli("export", "Aaron", "-o", "aaron.json", *flags)
        assert markers(*read(Path("aaron.json"))) == expected


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_table_of_entries_has_secrets_only_when_asked(cli, campaign, start, monkeypatch, suffix):
    game = campaign.main_game
    kind = next(kind for kind in ("item", "damage_type") if kind in game.entry_kinds)
    Path("list.csv").write_text("Name,Notes (GM),DM only\nRing,zqentry,zqpack", encoding="utf-8")
    cli("import", "list.csv", "--as", kind, "--keep-unknown")
    cli("export", "--as", kind, "-o", file := Path(f"out{suffix}"))
    assert markers(*read(file)) == set()
    cli("import", file, "--as", kind)
    cli("export", "--as", kind, "--gm-notes", "-o", file)
    assert markers(*read(file)) == {"entry", "pack"}

    click((window := start()).show_content)
    window.content.show_in_table(game, "ring")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(file.resolve()), ""))
    export = window.content.table.export
    item = f"These rows, as {'CSV' if suffix == '.csv' else 'Excel'}"
    run_item(export, "With GM notes")
    for wanted in ({"entry", "pack"}, set()):  # the tick lasts for one export
        run_item(export, item)
        assert markers(*read(file)) == wanted
