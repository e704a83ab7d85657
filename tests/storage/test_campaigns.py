import json
import zipfile

import pytest


def names(cli):
    return [row["name"] for row in json.loads(cli("list", "--json"))]


def test_campaigns_keep_their_characters_apart(cli):
    cli("new", "arpijia", "Terron")
    cli("campaign", "new", "../Ashen Road: Ⅱ")
    assert names(cli) == []
    cli("new", "arpijia", "Wren")
    cli("campaign", "rename", "Ash")
    cli("campaign", "use", "my CAMPAIGN")
    assert names(cli) == ["Terron"]
    assert [line[:5] for line in cli("campaign").splitlines()] == ["  Ash", "* My "]
    assert "Did you mean Ash?" in cli("campaign", "use", "Ashe", fails=True)


def test_restoring_a_zip_makes_a_new_campaign(cli):
    cli("new", "arpijia", "Terron", "gm_notes=secret")
    cli("campaign", "backup", "all.zip")
    cli("new", "arpijia", "Later")
    assert "My campaign (restored)" in cli("campaign", "restore", "all.zip")
    assert names(cli) == ["Terron"]
    cli("campaign", "use", "My campaign")
    assert names(cli) == ["Later", "Terron"]


def test_a_folder_zipped_by_hand_restores_and_writes_nothing_outside(cli, home, tmp_path):
    cli("new", "arpijia", "Terron")
    [file] = home.glob("campaigns/default/characters/*.json")
    settings = json.dumps({"format": "arpdesk-campaign", "version": 1, "name": "Theirs"})
    with zipfile.ZipFile("hand.zip", "w") as archive:
        archive.writestr("mine/campaign.json", settings)
        archive.write(file, "mine/characters/C: CON?.json")
        for name in ("../../../evil.json", "mine/characters/../../../evil.json", "/evil.json"):
            archive.writestr(name, "x")
    cli("campaign", "restore", "hand.zip")
    assert names(cli) == ["Terron"] and not list(tmp_path.parent.rglob("evil*"))


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"a.txt": "x"}, "no campaign.json"),
        ({"campaign.json": '{"format": "arpdesk-campaign", "version": 9}'}, "newer arpdesk"),
        ({"campaign.json": "{}", "characters/big.json": " " * 101 * 2**20}, "past the limit"),
    ],
    ids=["foreign", "newer", "large"],
)
def test_a_bad_zip_leaves_no_trace(cli, home, parts, cause):
    with zipfile.ZipFile("bad.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    message = cli("campaign", "restore", "bad.zip", fails=True)
    assert message.startswith("bad.zip: ") and cause in message
    assert not list(home.glob("campaigns/*/campaign.json"))
