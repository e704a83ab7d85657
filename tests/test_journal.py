"""The journals of characters and of the campaign, by every route."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtTest import QTest

from arpdesk import systems
from arpdesk.core import journal
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.timeline import timeline
from arpdesk.storage import archive, importing, versions
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.journals import StoredJournal, with_entries
from tests.support import click, click_row, open_tab, pdf_pages, press, save_to, squeezed, type_in

GAMES = list(systems.installed())
WITH_LEVELS = [id for id in GAMES if "level" in systems.system(id).character.model_fields]


def example(campaign, system=GAMES[0]):
    game = campaign.game(system)
    character = systems.examples(game, game.options())[0].model_copy(update={"name": "Ann"})
    campaign.add("add", [character])
    campaign.save()
    return StoredJournal(campaign, character.id)


def texts(stored):
    return [row.text for row in timeline(stored.keeper)]


def set_levels(stored, *levels):
    for level in levels:
        stored.campaign.edit("level", stored.key, lambda who, to=level: setattr(who, "level", to))


@pytest.mark.parametrize("system", GAMES)
def test_play_is_entered_and_building_is_not(campaign, cli, system):
    ann = example(campaign, system)
    assert texts(ann) == []
    cli("play", "Ann", "money +40 reward", "money -35 potions", "note Lost at dice 3")
    campaign.refresh()
    reward, potions, note = texts(ann)
    assert reward.startswith("reward (+40 ") and potions.startswith("potions (−35 ")
    assert note == "Lost at dice 3" and len(ann.keeper.journal) == 1
    template = ann.keeper.duplicate(template=True)
    [npc] = npcs.generate(campaign.game(system), ann.keeper, 1, 5, 5, seed=1)
    campaign.add("copies", [template, npc])
    assert timeline(template) == timeline(campaign.character(npc.id)) == []


@pytest.mark.parametrize("system", WITH_LEVELS)
def test_levels_are_entered_once_and_spinning_leaves_nothing(campaign, monkeypatch, system):
    ann = example(campaign, system)
    at = ann.keeper.level
    set_levels(ann, at + 1, at + 4, at, 1, at)
    assert ann.keeper.journal == []
    set_levels(ann, at + 3, at + 2)
    assert texts(ann) == [f"Reached levels {at + 1} to {at + 2}"]
    campaign.undo(), campaign.undo()
    assert texts(ann) == []
    set_levels(ann, at + 1)
    first, later = ann.keeper.journal, journal.now() + timedelta(7)
    monkeypatch.setattr(journal, "now", lambda: later)
    set_levels(ann, at, at + 1)
    assert ann.keeper.journal == first
    set_levels(ann, at)
    assert texts(ann) == [f"Reached level {at + 1}", f"Went down to level {at}"]


@pytest.mark.parametrize("system", WITH_LEVELS)
def test_merging_doubles_nothing_and_restoring_enters_nothing(campaign, tmp_path, system):
    def send(source, target, take):
        [plan] = importing.plan(target.campaign, [source.keeper.for_players()])
        plan.take = take
        changes = [str(change) for change in plan.changes]
        importing.apply(target.campaign, [plan])
        return changes

    gm = example(campaign, system)
    player, first = StoredJournal(Campaign(tmp_path / "player"), gm.key), gm.keeper
    send(gm, player, "both")
    for copy, note in ((gm, "Knighted"), (player, "Met the duke")):
        set_levels(copy, first.level + 1)
        copy.edit("write", lambda keeper, note=note: journal.write(keeper, note))
    assert any("Met the duke" in change for change in send(player, gm, "merge"))
    send(gm, player, "merge"), send(player, gm, "merge")
    expected = [f"Reached level {first.level + 1}", "Knighted", "Met the duke"]
    assert texts(gm) == texts(player) == expected
    set_levels(gm, first.level + 3), set_levels(player, first.level + 2)
    send(player, gm, "merge")  # the file's level wins the conflict
    assert texts(gm)[-1] == f"Reached levels {first.level + 1} to {first.level + 2}"
    versions.restore(campaign, versions.Version(journal.now(), first.checked_copy()))
    assert texts(gm) == []
    higher = first.model_copy(update={"level": first.level + 2, "stamps": None})
    importing.apply(campaign, importing.plan(campaign, [higher]))
    assert gm.keeper.level == higher.level and texts(gm) == []


def test_entries_in_several_journals_are_one_step_with_other_changes(campaign):
    ann, gm = example(campaign), StoredJournal(campaign)
    changed = {ann.key: ann.keeper.model_copy(update={"notes": "Limps"})}
    campaign.change("end", with_entries(campaign, {ann.key: "Won", SETTINGS: "Easy"}, changed))
    assert (texts(ann), texts(gm), ann.keeper.notes) == (["Won"], ["Easy"], "Limps")
    campaign.undo()
    assert texts(ann) == texts(gm) == [] and ann.keeper.notes != "Limps"


def test_a_full_journal_refuses_more_and_still_opens(campaign):
    gm = StoredJournal(campaign)
    with pytest.raises(Refusal, match="20,000"):
        gm.edit("write", lambda keeper: journal.write(keeper, "x" * 20_001))
    largest = [journal.JournalEntry(text="\x01" * 100) for _ in range(5000)]
    gm.edit("fill", lambda keeper: setattr(keeper, "journal", largest))
    with pytest.raises(Refusal, match="5,000 entries"):
        gm.edit("write", lambda keeper: journal.write(keeper, "One more"))
    campaign.save()
    assert Campaign().settings.journal == largest


@pytest.mark.parametrize("whose", ["Ann", "--gm"])
def test_the_command(campaign, cli, whose):
    def listed(*flags):
        entries = json.loads(cli("journal", whose, "--json", *flags))["entries"]
        return [(each["date"], each["text"]) for each in entries]

    example(campaign)
    markup = "#panic() *Zoë* <b>\nsecond line"
    id = cli("journal", whose, "--add", "Met the duke").split()[1]
    cli("journal", whose, "--add", markup.replace("\n", "\r\n"), "--date", "1372-05-01")
    assert listed() == [("1372-05-01", markup), (date.today().isoformat(), "Met the duke")]
    assert listed("--search", "LINE zoe 1372-05") == [("1372-05-01", markup)]
    cli("journal", whose, "--edit", id, "--date", "1372-04-30")
    cli("journal", whose, "--edit", id, "--text", "Met the duchess")
    assert listed()[0] == ("1372-04-30", "Met the duchess")
    cli("journal", whose, "-o", "out.pdf")
    [page] = pdf_pages(Path("out.pdf").read_bytes())
    assert squeezed(f"1372-04-30 Met the duchess 1372-05-01 {markup}") in squeezed(page)
    for flags, cause in (
        (["--add", " "], "from 1 to"),
        (["--add", "x", "--date", "30.2.2026"], "not a date"),
        (["--delete", "nothing"], "no written entry"),
        (["--edit", id], "--text"),
        (["-o", "out.txt"], ".pdf"),
    ):
        assert cause in cli("journal", whose, *flags, fails=True)
    cli("journal", whose, "--delete", id)
    assert len(listed()) == 1


def test_the_gms_journal_is_in_a_backup(campaign, tmp_path):
    StoredJournal(campaign).edit("write", lambda keeper: journal.write(keeper, "A plot"))
    (path := tmp_path / "backup.zip").write_bytes(archive.back_up(campaign))
    assert texts(StoredJournal(Campaign(archive.restore(path)))) == ["A plot"]


def test_an_encounters_file_holds_no_journal(window):
    campaign, id = window.session.campaign, window.characters.editor.character.id
    StoredJournal(campaign, id).edit("write", lambda keeper: journal.write(keeper, "Dear diary"))
    click(window.characters.editor.to_combat)
    campaign.save()
    [stored] = [path.read_text("utf-8") for path in campaign.folder.glob("encounters/*.json")]
    assert id in stored and "Dear diary" not in stored


@pytest.mark.parametrize("is_gms", [False, True])
def test_the_window(window, monkeypatch, tmp_path, is_gms):
    key = SETTINGS if is_gms else window.characters.editor.character.id
    stored = StoredJournal(window.session.campaign, key)
    if is_gms:
        click(window.show_campaign)
        window.campaign.tabs.setCurrentIndex(1)
    view = (window.campaign if is_gms else open_tab(window, "Journal")).journal
    type_in(view.text, "Met the duke")
    press(window, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    view.day.setDate(QDate(2020, 2, 3))
    type_in(view.text, "Left home")
    assert texts(stored) == ["Left home", "Met the duke"]
    click_row(view.rows, date.today().isoformat())
    QTest.keyClicks(view.text, " at dusk")
    view.day.setDate(QDate(2020, 1, 1))
    assert [(row.title, row.detail) for row in view.rows.rows] == [
        ("2020-02-03", "Left home"),
        ("2020-01-01", "Met the duke at dusk"),
    ]
    type_in(view.query, "DUSK")
    save_to(monkeypatch, path := tmp_path / "journal.pdf")
    click(view.save_pdf)
    [page] = pdf_pages(path.read_bytes())
    assert "duke" in page and "Left" not in page
    click(view.delete_entry)
    assert texts(stored) == ["Left home"] and view.text.toPlainText() == ""
    press(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert len(view.rows.rows) == len(texts(stored)) == 2
