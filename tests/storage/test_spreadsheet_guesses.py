"""What an import guesses: ids that are row numbers, the usual headers, and the encoding."""

from pathlib import Path

import pytest

from arpdesk.storage.campaign import Campaign

BEASTS = "ID,Name,HP\n1,Moth,4\n2,Ogre,150\n3,Newt,6\n"


@pytest.fixture
def take(cli):
    def take(text, *flags, saved_as="utf-8", fails=False):
        Path("list.csv").write_bytes(text.encode(saved_as))
        return cli("import", "list.csv", *flags, fails=fails)

    return take


def health():
    return {listing.name: listing.life_max for listing in Campaign().roster()}


def test_row_numbers_do_not_overwrite_characters_with_other_names(take, cli):
    take(BEASTS)
    assert "added 3 characters" in take("id,NPC\n1,Ann\n2,Bob\n4,Cy\n")
    assert "look like row numbers" in cli.stderr and "--trust-ids" in cli.stderr
    assert health() == {"Moth": 4, "Ogre": 150, "Newt": 6, "Ann": 50, "Bob": 50, "Cy": 50}
    assert "4" not in Campaign().listings  # or the file would overwrite the beasts next time


def test_row_numbers_do_not_tie_a_row_to_another_game(take):
    take(BEASTS)
    take("id,name\n1,Ann\n2,Bob\n", "--system", "illevar")
    assert Campaign().find("Ann").system == "illevar" and len(health()) == 5


def test_trusted_ids_update_and_each_change_of_name_is_printed(take):
    take(BEASTS)
    printed = take("id,name\n1,Ann\n2,Bob\n", "--trust-ids")
    assert "Renamed Moth to Ann (id 1)" in printed and "Renamed Ogre to Bob (id 2)" in printed
    assert health() == {"Ann": 4, "Bob": 150, "Newt": 6}


@pytest.mark.parametrize(
    "rows, expected",
    [
        ("1,Ann,", {"Ann": 4, "Ogre": 150}),
        ("1,Ann,\n2,ogre,", {"Ann": 4, "ogre": 150}),
        ("1,,7\n2,,8", {"Moth": 7, "Ogre": 8}),
        ("1,Ann,\n2,Bob,\nx,Cy,9", {"Ann": 4, "Bob": 150, "Cy": 9}),
    ],
    ids=["one meets", "one has its name", "no names", "one is no number"],
)
def test_any_other_ids_update(take, cli, rows, expected):
    take(BEASTS)
    printed = take(f"id,name,health\n{rows}\n")
    assert health() == expected | {"Newt": 6} and "row numbers" not in cli.stderr
    assert ("Renamed Moth to Ann" in printed) == ("Ann" in expected)


def test_the_usual_headers_are_matched_and_named(take, cli):
    take("Creature,HP,Lv,Speed\nFen Witch,85,4,40\n")
    assert "Read “Creature” as name, “HP” as health, “Lv” as level, “Speed” as mov" in cli.stderr
    assert health() == {"Fen Witch": 85} and Campaign().find("Fen Witch").level == 4


@pytest.mark.parametrize(
    "header, bad",
    [("HP", "2d6"), ("Lvl", "high"), ("Race", "Lizard"), ("Gear", "spoon"), ("Group", "x" * 600)],
    ids=lambda word: word[:6],
)
def test_a_guessed_column_that_does_not_fit_is_ignored_and_named(take, cli, header, bad):
    take(f"name,tags,{header},Gold\nAnn,a,,7\nBob,b,{bad},8\n")
    assert f"Ignored the column “{header}”, as row 3 does not fit" in cli.stderr
    assert "Read “Gold” as money." in cli.stderr and health() == {"Ann": 50, "Bob": 50}
    ann = Campaign().find("Ann")
    assert (ann.level, ann.money, ann.tags) == (1, 7, ["a"])


def test_a_guess_neither_displaces_a_column_nor_hides_its_fault(take):
    message = take("Monster,HP,level\nAnn,5,high\n,6,1\n", fails=True)
    assert "row 2, column level: “high”" in message and "row 3, column Monster: it is" in message
    assert "Ignored" not in message
    take("name,Creature,health,HP\nAnn,wolf,9,3\n")
    assert health() == {"Ann": 9}


TURKISH = "name\nBob\nIşık\nDoğan\n"


def test_a_guessed_encoding_is_named_with_a_word_to_judge_it_by(take, cli):
    take("name\nBob\nOld Jürgen\n", saved_as="cp1252")
    assert "(Windows-125" in cli.stderr and "“Jürgen”" in cli.stderr and "--encoding" in cli.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "ascii"])
def test_an_encoding_that_is_certain_is_not_named(take, cli, encoding):
    take(text := "name\nBob\n" if encoding == "ascii" else TURKISH, saved_as=encoding)
    assert cli.stderr == "" and set(health()) == set(text.split()[1:])


@pytest.mark.parametrize("saved_as, chosen", [("cp1254", "Windows-1254"), ("utf-8-sig", "utf8")])
def test_an_encoding_can_be_chosen(take, cli, saved_as, chosen):
    take(TURKISH, "--encoding", chosen, saved_as=saved_as)
    assert set(health()) == {"Bob", "Işık", "Doğan"} and cli.stderr == ""


@pytest.mark.parametrize(
    "chosen, cause",
    [("utf-8", "line 3 is not in utf-8"), ("elvish", "no encoding “elvish”"), ("zip", "no encod")],
)
def test_a_wrong_encoding_is_refused(take, chosen, cause):
    assert cause in take(TURKISH, "--encoding", chosen, saved_as="cp1254", fails=True)
    assert health() == {}


@pytest.mark.parametrize(
    "header",
    ["Total HP", "Avg. HP", "base_health", "Hit Points Maximum", "HPAvg", "PV", "Trefferpunkte"],
)
def test_health_is_found_under_a_longer_or_a_foreign_header(take, header):
    take(f"Name,Temp HP,HP bonus,{header}\nMoth,1,2,4\n")
    assert health() == {"Moth": 4}


def test_a_point_before_three_digits_is_called_ambiguous(take):
    assert "“1.200” is ambiguous" in take("Name,Health\nOgre,1.200\n", fails=True)
