"""The GM writes secrets and secret tags, and no exchange of files loses them."""

import json
import tomllib
from pathlib import Path

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from arpdesk import systems
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import outdated, pack_text
from tests.support import (
    click,
    click_row,
    dialog,
    make,
    open_tab,
    type_in,
)

pytestmark = pytest.mark.skipif("arpijia" not in systems.installed(), reason="it needs Arpijia")

HEADER = 'format = "arpdesk-pack"\nversion = 1\nid = "loot"\nsystem = "arpijia"\nname = "Loot"\n'


def import_pack(cli, *lines):
    Path("loot.toml").write_text("\n".join([HEADER, "[item.ring]", 'name = "Ring"', *lines]))
    return cli("import", "loot.toml")


def stored(name="Ann"):
    return Campaign().find(name)


def pack_secret():
    return Campaign().game("arpijia").library["ring"].secret


@pytest.fixture
def ann(cli):
    import_pack(cli, 'secret = "Cursed"')
    cli("new", "arpijia", "Ann", "items=Ring", "tags=party", "secret_tags=Traitor")


@pytest.mark.parametrize("take", ["both", "build", "wear"])
@pytest.mark.parametrize("file", ["ann.json", "ann.pdf", "ann.csv"])
def test_a_players_file_leaves_the_secrets_as_they_were(cli, ann, take, file):
    before = stored()
    assert (before.content["ring"].secret, before.secret_tags) == ("Cursed", ["Traitor"])
    cli("export", "Ann", "-o", file)
    cli("import", file, "--take", take)
    assert stored() == before


@pytest.mark.parametrize("file", ["ann.json", "ann.pdf", "ann.csv", "ann.tsv", "ann.xlsx"])
def test_a_tag_stays_secret_at_another_gms_table(cli, ann, monkeypatch, tmp_path, file):
    cli("export", "Ann", "-o", file, "--gm-notes")
    monkeypatch.setenv("ARPDESK_HOME", str(tmp_path / "other"))
    import_pack(cli)
    cli("import", file)
    assert (stored().tags, stored().secret_tags) == (["party"], ["Traitor"])


def test_a_tag_that_is_secret_on_one_character_is_secret_on_the_next(cli, ann):
    cli("new", "arpijia", "Bob", "tags=guard, traitor")
    assert (stored("Bob").tags, stored("Bob").secret_tags) == (["guard"], ["traitor"])


def test_open_and_secret_tags_share_one_limit(cli):
    tags = ",".join(map(str, range(100)))
    refusal = cli("new", "arpijia", "Bob", f"tags={tags}", "secret_tags=spy", fails=True)
    assert "limit of 100 tags" in refusal


def test_an_entry_that_the_player_took_from_the_pack_regains_its_secret(cli):
    import_pack(cli, 'secret = "Cursed"')
    campaign = Campaign()
    game = campaign.game("arpijia")
    cli("new", "arpijia", "Ann", "items=Ring")
    Path("ann.json").write_bytes(character_file.export(stored()))
    campaign.refresh()
    campaign.edit("drop", stored().id, lambda hero: hero.gear.clear())
    campaign.save()
    cli("import", "ann.json")
    assert stored().content["ring"].secret == "Cursed"
    assert outdated.find(Campaign(), game, ["ring"], [stored().id]) == []


def test_a_secret_on_the_characters_copy_is_not_outdated_and_outlives_an_update(cli):
    import_pack(cli)
    cli("new", "arpijia", "Ann", "items=Ring")
    campaign, id = Campaign(), stored().id
    campaign.edit(
        "curse", id, lambda hero: hero.keep_copy(hero.content["ring"].with_secret("Hers"))
    )
    campaign.save()
    assert "differ" not in import_pack(cli)
    assert "differ" in import_pack(cli, 'text = "Gold"')
    campaign = Campaign()
    outdated.accept(campaign, outdated.find(campaign, campaign.game("arpijia"), ["ring"], [id]))
    ring = campaign.character(id).content["ring"]
    assert (ring.text, ring.secret) == ("Gold", "Hers")


@pytest.mark.parametrize(
    ("line", "secret"), [("", "Cursed"), ('secret = "Blessed"', "Blessed"), ('secret = ""', "")]
)
def test_a_pack_keeps_the_secrets_that_its_next_file_does_not_state(cli, ann, line, secret):
    import_pack(cli, line)
    assert pack_secret() == secret


@pytest.mark.parametrize(
    "body",
    [
        '[item.ring]\nname = "Ring"\nsecret = "MARK" # MARK\n',
        '[item.ring]\nsecret = """\n# MARK\nMARK"""\nname = "Ring"\n',
        '[item]\nring = { secret = "MARK", name = "Ring" }\n',
        '[item]\nring = { name = "Ring", "secret" = "MARK" }\n',
        'item = { ring = { name = "Ring", secret = "MARK", text = "" } }\n',
        'item.ring.name = "Ring"\nitem.ring.secret = "MARK"\nitem.rod.name = "Rod"\n',
        '[item]\nring.secret = "MARK"\nrod.name = "Rod"\nring.name = "Ring"\n',
        '[item.ring]\nname = "Ring"\nsecret = "MARK"\n[[item.ring.modifiers]]\nstat = "health"\n'
        '[class.a]\nname = "A"\n[item.rod]\nname = "Rod"\n',
    ],
)
def test_secrets_leave_and_rejoin_a_pack_however_it_is_written(body):
    whole = f"# By Ann\n{HEADER}{body}"
    expected = tomllib.loads(whole)
    shared = pack_text.for_players(whole)
    assert tomllib.loads(pack_text.keeping_secrets(shared, whole)) == expected | {"version": 2}
    del expected["item"]["ring"]["secret"]
    assert tomllib.loads(shared) == expected
    assert "MARK" not in shared and "# By Ann" in shared


def test_a_pack_that_tomlkit_garbles_is_written_afresh(monkeypatch):
    ring = f'{HEADER}[item.ring]\nname = "Ring"\n'
    monkeypatch.setattr("arpdesk.storage.content.toml_text._merge", lambda *_: None)
    shared = pack_text.for_players(f'{ring}secret = "Cursed"\n')
    assert tomllib.loads(shared) == tomllib.loads(ring)


def test_a_character_of_version_1_opens_and_is_saved_as_version_2():
    data = json.loads(character_file.encode(hero := make()))
    assert data["version"] == 2
    del data["secret_tags"]
    assert character_file.decode(json.dumps(data | {"version": 1}).encode()) == hero


def test_the_notes_tab_writes_the_secret_of_any_entry(ann, start):
    window = start()
    tab, campaign = open_tab(window, "Notes"), window.session.campaign
    assert tab.secret.toPlainText() == "Cursed"
    type_in(tab.secret, "It bites ")
    assert campaign.find("Ann").content["ring"].secret == "It bites "
    campaign.undo()
    assert tab.secret.toPlainText() == "Cursed"
    tab.secret.setPlainText("x" * 100_001)
    assert tab.secret.toPlainText() == "Cursed"
    assert open_tab(window, "Gear").things.rows[0].detail == "(Secret: Cursed)"


def test_the_notes_tab_moves_a_typed_tag_that_is_secret_elsewhere(cli, ann, start):
    cli("new", "arpijia", "Abe")
    window = start()
    tab = open_tab(window, "Notes")
    type_in(tab.tags, "traitors, traitor", enter=True)
    assert (tab.tags.text(), tab.secret_tags.text()) == ("traitors", "traitor")


def test_one_off_gear_takes_a_secret(window):
    tab = open_tab(window, "Gear")
    click(tab.custom)
    form = dialog(window)
    type_in(form.name, "Idol")
    type_in(form.findChild(QPlainTextEdit, "secret"), "It listens")
    click(form.ok)
    assert [(e.name, e.secret) for e in tab.character.secrets] == [("Idol", "It listens")]


def test_the_tag_dialog_makes_a_tag_secret_or_open_on_everyone(cli, start):
    for name in ("Ann", "Bob"):
        cli("new", "arpijia", name, "tags=spy")
    window = start()
    window.show_roster.click()
    page, campaign = window.roster, window.session.campaign
    page.show_only([campaign.find("Ann").id])

    def tags():
        return [(each.tags, each.secret_tags) for each in map(campaign.find, ("Ann", "Bob"))]

    def press_secrecy(typed):
        page.selection.actions["tag"].trigger()
        form = dialog(window)
        click_row(form.tags, "spy", x=100)
        click(form.secrecy)
        type_in(form.typed, typed)
        click(form.typed_are_secret)
        click(form.ok)

    press_secrecy("cult")
    assert tags() == [([], ["spy", "cult"]), ([], ["spy"])]
    press_secrecy("")
    assert tags() == [(["spy"], ["cult"]), (["spy"], [])]


def test_the_content_page_writes_a_secret_into_a_pack_of_version_1(cli, start):
    import_pack(cli)
    window = start()
    window.show_content.click()
    window.content.show_entry("ring")
    click(window.content.edit)
    form = dialog(window)
    type_in(form.fields.controls["secret"].widget, "Cursed")
    click(form.ok)
    window.session.campaign.save()
    assert pack_secret() == "Cursed"
    assert ("Secret", "Cursed") in [(r.title, r.detail) for r in window.content.preview.lines.rows]


def test_a_players_spreadsheet_does_not_take_away_a_tag_that_is_secret_through_another(cli):
    cli("new", "arpijia", "Spy", "secret_tags=traitor")
    cli("new", "arpijia", "Mole", "tags=guard, traitor")
    cli("export", "Mole", "-o", "mole.csv")
    cli("import", "mole.csv")
    assert "traitor" in Campaign().find("Mole").secret_tags
