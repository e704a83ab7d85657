import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import pdf_pages


def show(cli, name):
    return json.loads(cli("show", name, "--json"))


def process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | environment,
        capture_output=True,
        check=False,
    )


def test_a_new_home_starts_empty(cli):
    assert json.loads(cli("list", "--json")) == []


def test_show_gives_the_documented_json(cli):
    cli("new", "arpijia", "Terron", "torso=heavy")
    shown = show(cli, "terron")
    assert (shown["name"], shown["system"]) == ("Terron", "arpijia")
    assert shown["attributes"]["evasion"]["value"] == 3
    assert shown["attributes"]["evasion"]["sources"] == [
        {"name": "Baseline", "amount": 5},
        {"name": "Heavy armor", "amount": -2},
    ]
    assert (shown["pools"]["torso"]["current"], shown["pools"]["torso"]["max"]) == (80, 80)
    assert set(shown["pools"]) == {
        "health",
        "willpower",
        "ap",
        "head",
        "arms",
        "torso",
        "legs",
        "shield",
    }
    assert "Choose a Lineage." in shown["problems"]
    [listed] = json.loads(cli("list", "--json"))
    assert (listed["name"], listed["system"], listed["kind"]) == ("Terron", "arpijia", "pc")


def test_fields_ignore_case_spaces_and_order(cli):
    fields = ["AP Max=12", "Evasion=9", "HEAD=light", "armor=Heavy", "Kind=NPC", "lineage=dwarf"]
    cli("new", "Arpijia", "A", *fields, 'tags="a, b", c', "movement=20")
    shown = show(cli, "A")
    assert (shown["kind"], shown["tags"]) == ("npc", ["a, b", "c"])
    assert (shown["pools"]["head"]["max"], shown["pools"]["ap"]["max"]) == (5, 12)
    assert [s["amount"] for s in shown["attributes"]["evasion"]["sources"]] == [5, -2, 6]
    assert len(shown["attributes"]["movement"]["sources"]) == 2  # 20 was already the total


def test_every_bad_field_is_named_and_nothing_is_added(cli):
    message = cli(
        "new", "arpijia", "A", "lineage=Dwraf", "level=0", "helth=3", "damage=x", fails=True
    )
    for part in (
        "Did you mean Dwarf?",
        "level",
        "Did you mean health?",
        "“x” is not a whole number",
    ):
        assert part in message
    assert cli("list") == ""


def test_a_shared_name_is_an_error_that_lists_the_ids(cli):
    cli("new", "arpijia", "Twin", "id=one")
    cli("new", "arpijia", "Twin", "id=two", "level=2")
    assert "one, two" in cli("show", "Twin", fails=True)
    assert show(cli, "two")["level"] == 2
    assert "already Twin's" in cli("new", "arpijia", "Third", "id=one", fails=True)


@pytest.mark.parametrize("file", ["out.json", "out.pdf"])
def test_an_export_imports_again_unchanged(cli, monkeypatch, file):
    cli("new", "arpijia", "Zoë", "class=Ranger", "level=7", "armor=light", "notes=a\nb")
    cli("export", "Zoë", "-o", "before.json")
    cli("export", "Zoë", "-o", file)
    monkeypatch.setenv("ARPDESK_HOME", "elsewhere")
    assert show(cli, file)["level"] == 7
    cli("import", file)
    cli("export", "--all", "-o", "after.json")
    assert Path("after.json").read_bytes() == Path("before.json").read_bytes()


def test_importing_again_updates_or_keeps_both(cli):
    cli("new", "arpijia", "A")
    cli("export", "A", "-o", "a.json")
    assert cli("import", "a.json").startswith("Updated A")
    assert cli("import", "a.json", "--keep-both").startswith("Added A")
    assert len(cli("list").splitlines()) == 2


def test_one_bad_file_stops_the_whole_import(cli, monkeypatch):
    cli("new", "arpijia", "A")
    cli("export", "A", "-o", "good.json")
    Path("bad.json").write_text("{}")
    monkeypatch.setenv("ARPDESK_HOME", "elsewhere")
    message = cli("import", "good.json", "bad.json", "absent.json", fails=True)
    assert "bad.json" in message and "absent.json" in message
    assert cli("list") == ""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["export", "A", "-o", "no/folder/a.pdf"], "Could not write"),
        (["export", "A", "-o", "a.doc"], "must end in"),
        (["export", "A", "A", "-o", "a.json"], "holds one character"),
        (["show", "Nobody"], "no character or file"),
        (["show", "x" * 5000], "no character or file"),
        (["new", "gurps", "B"], "no supported game “gurps”"),
        (["new", "arpijia", " "], "name"),
        (["new", "arpijia", "B", "class=Battle", "Breaker"], "Put quotes"),
    ],
)
def test_failures_have_a_message(cli, words, message):
    cli("new", "arpijia", "A")
    assert message in cli(*words, fails=True)


@pytest.mark.parametrize("locale", ["de_DE.ISO-8859-1", "C"])
def test_output_is_the_same_under_any_locale(cli, locale):
    cli("new", "arpijia", "Ёж", "id=a", "health=1,200", "torso=heavy")
    hostile = {"LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = process("-m", "arpdesk", "show", "a", **hostile)
    assert result.stdout.decode().splitlines() == cli("show", "a").splitlines()
    assert b"1200/1200" in result.stdout


def test_no_command_imports_qt(cli):
    cli("new", "arpijia", "A")
    result = process("-X", "importtime", "-m", "arpdesk", "export", "A", "-o", "a.pdf")
    assert result.returncode == 0
    assert b"typst" in result.stderr and b"PySide6" not in result.stderr


def test_a_pack_and_rows_that_use_it_import_together_and_print_as_cards(cli, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'format = "arpdesk-pack"\nversion = 1\nid = "mine"\nsystem = "arpijia"\nname = "Mine"\n'
        'origin = "homebrew"\n[lineage.giant]\nname = "Giant"\n'
        'modifiers = [{ stat = "health", amount = 100 }]\n'
    )
    (tmp_path / "rows.csv").write_text("name,lineage\nHrung,Giant\nSkadi,Giant\n")
    cli("import", "rows.csv", "mine.toml", "--kind", "npc")
    assert json.loads(cli("show", "Hrung", "--json"))["pools"]["health"]["max"] == 150
    cli("export", "--all", "--layout", "npc-cards", "-o", "cards.pdf")
    [page] = pdf_pages((tmp_path / "cards.pdf").read_bytes())
    assert "Hrung" in page and "Skadi" in page


def test_a_name_cannot_command_the_terminal(cli):
    name = "Red\x1b[31m\x07"
    printed = cli("new", "arpijia", name) + cli("list") + cli("show", name)
    printed += cli("show", "Red\x1b[31", fails=True)
    assert "\x1b" not in printed and "\x07" not in printed
    assert json.loads(cli("list", "--json"))[0]["name"] == name
