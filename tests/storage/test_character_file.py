import json
from pathlib import Path

import pytest

from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.storage import character_file, importing
from arpdesk.storage.disk.formats import Format
from arpdesk.systems import sheet_of, system
from tests.support import edited, make, totals

FIXTURES = Path(__file__).parent.parent / "arpijia"


def test_the_frozen_version_1_file_opens_and_survives_saving():
    hero = character_file.read_json(FIXTURES / "character-1.json")
    sheet = sheet_of(hero)
    assert sheet.summary == "Level 5 Dwarf Battle Breaker"
    assert [sheet.pools[id].text for id in ("health", "head", "arms")] == [
        "200/230",
        "0/10",
        "22/40",
    ]
    assert character_file.decode(character_file.encode(hero)) == hero


def test_migrations_run_from_the_files_version_on():
    steps = [lambda data: data | {"two": True}, lambda data: data | {"three": True}]
    assert Format("x", steps).decode(Format("x", steps[:1]).encode({})) == {"three": True}


def test_a_character_opens_and_levels_with_no_pack(monkeypatch):
    raw = character_file.export(make(lineage="Dwarf", class_="Battle Breaker"))
    monkeypatch.setitem(system("arpijia").__dict__, "library", Library())
    hero = edited(character_file.decode(raw), lambda h: setattr(h, "level", 20))
    assert "Breaker of Armies" in [ability.name for ability in sheet_of(hero).abilities]


def test_a_changed_pack_does_not_silently_change_a_character(monkeypatch):
    hero, library = make(lineage="Dwarf"), Library(system("arpijia").library)
    library["dwarf"] = library["dwarf"].model_copy(update={"modifiers": ()})
    monkeypatch.setitem(system("arpijia").__dict__, "library", library)
    assert totals(edited(hero, lambda h: setattr(h, "notes", "x")))["health"] == 60


def test_stored_totals_are_never_read_back():
    data = json.loads(character_file.export(make()))
    data["sheet"]["attributes"]["health"]["value"] = 999
    assert totals(character_file.decode(json.dumps(data).encode()))["health"] == 50


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_reads_the_same(encoding):
    hero = make("Zoë")
    text = character_file.export(hero).decode().replace("\n", "\r\n")
    assert character_file.decode(text.encode(encoding)) == hero


def changed(**changes):
    return json.dumps(json.loads(character_file.export(make())) | changes).encode()


BAD_FILES = {
    "damaged, or not JSON": b'{"format": "arpdesk-character", "vers',
    "not an arpdesk character": b'{"name": "Bob"}',
    "not an arpdesk character file": b"[1]",
    "nests too deeply": b"[" * 100_000,
    "not UTF-8": '{"name": "Zoë"}'.encode("cp1252"),
    "newer arpdesk": changed(version=99, level="anything"),
    "version is missing, or not a whole number": changed(version="1"),
    "“gurps”, which this arpdesk does not support": changed(system="gurps"),
    "level must be at least 1": changed(level=0),
    "colour is not a known field": changed(colour="red"),
    "“elf”, and holds no such entry": changed(lineage="elf"),
    "“blade”": changed(lineage="blade"),
    "limit of 5 MB": b" " * 6_000_000,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(tmp_path, cause):
    (path := tmp_path / "bad.json").write_bytes(BAD_FILES[cause])
    with pytest.raises(Refusal, match=f"^bad.json: .*{cause}"):
        character_file.read(path)


def test_gm_notes_stay_home_and_survive_a_players_file(campaign):
    campaign.add("add", [hero := make(gm_notes="A spy", tags="watched")])
    assert b"A spy" not in character_file.export(hero)
    assert b"A spy" in character_file.export(hero, gm_notes=True)

    theirs = character_file.decode(character_file.export(hero))
    theirs.level, theirs.tags = 2, ["mine"]
    [arrival] = importing.plan(campaign, [theirs])
    assert ("Build", "Level 1", "Level 2") in arrival.changes
    importing.apply(campaign, [arrival])
    merged = campaign.character(hero.id)
    assert (merged.level, merged.gm_notes, merged.tags) == (2, "A spy", ["watched", "mine"])


def test_an_import_that_meets_other_options_says_so(campaign):
    campaign.add("add", [make("Local")])
    [arrival] = importing.plan(campaign, [make(options={"armor_rules": "advanced"})])
    assert arrival.option_changes == [("Armor rules", "advanced", "basic")]


def test_a_new_campaign_takes_the_options_of_its_first_character(campaign):
    hero = make(options={"armor_rules": "advanced"})
    assert importing.apply(campaign, importing.plan(campaign, [hero])) == [hero]
    assert campaign.options(system("arpijia")).armor_rules == "advanced"
