"""Packs as files: reading, importing, and changes made outside."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.storage.content.pack_import import import_packs
from arpdesk.systems import installed

ROOT = Path(__file__).parents[2]


def text_of(id="ours", body='[item.lamp]\nname = "Lampe à huile"\n', system="arpijia", version=1):
    head = f'format = "arpdesk-pack"\nversion = {version}\nid = "{id}"\nsystem = "{system}"\n'
    return f'{head}name = "{id.title()}"\n{body}'


def write(folder, name, text, encoding="utf-8"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def library(campaign):
    return campaign.game("arpijia").library


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_packs_as_notepad_saves_them(campaign, tmp_path, encoding, end):
    import_packs(campaign, [write(tmp_path, "a.toml", text_of().replace("\n", end), encoding)])
    campaign.save()
    assert library(Campaign())["lamp"].name == "Lampe à huile"


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        (text_of(), "cp1252", "line 7 is not UTF-8"),
        (text_of(version=99), "utf-8", "newer arpdesk"),
        (text_of(system="arpijja"), "utf-8", "Did you mean arpijia?"),
        (text_of(id="arpijia-core"), "utf-8", "is the id of a bundled pack"),
        (text_of(body="[item.a\n"), "utf-8", "line 6"),
        (text_of(body='[[item]]\nname = "A"'), "utf-8", "[item.my-id]"),
        (text_of(body="a = " + "[" * 5000), "utf-8", "nests more than 12"),
        (text_of(body="a" + ".a" * 20 + " = 1"), "utf-8", "nests more than 12"),
        (text_of(body="#" * 2**20), "utf-8", "limit of 1 MB"),
        (text_of(body="".join(f"[item.a{n}]\n" for n in range(2001))), "utf-8", "2,000 entries"),
        (text_of(body=f"[item.a]\ngrants = {['rage'] * 201}"), "utf-8", "at most 200 items"),
        ("[project]\n", "utf-8", "not a pack"),
        ("", "utf-8", "not a pack"),
    ],
    ids=lambda value: value if len(value) < 30 else "pack",
)
def test_one_bad_file_stops_the_whole_import(campaign, tmp_path, text, encoding, words):
    paths = write(tmp_path, "good.toml", text_of("good")), write(tmp_path, "b.toml", text, encoding)
    with pytest.raises(Refusal, match=rf"b\.toml: .*{re.escape(words)}"):
        import_packs(campaign, paths)
    assert not campaign.packs.texts and not campaign.history.done


def test_packs_that_need_each_other_come_as_one_step(campaign, tmp_path):
    wolf = text_of("a", '[lineage.wolfling]\nname = "Wolfling"\ngrants = ["yip"]')
    yip = text_of("b", '[ability.yip]\nname = "Yip"')
    import_packs(campaign, [write(tmp_path, "a.toml", wolf), write(tmp_path, "b.toml", yip)])
    with pytest.raises(Refusal, match="there is no ability “yip”"):
        import_packs(campaign, [write(tmp_path, "b.toml", text_of("b"))])
    campaign.undo()
    assert not campaign.packs.texts


def test_the_same_id_replaces_the_pack(campaign, tmp_path):
    import_packs(campaign, [write(tmp_path, "a.toml", text_of())])
    again = write(tmp_path, "other name.toml", text_of(body='[item.wick]\nname = "Wick"'))
    assert import_packs(campaign, [again]) == [
        "Replaced the pack Ours (Arpijia, 1 entry).",
        "It no longer has: Lampe à huile.",
    ]
    assert "wick" in library(campaign) and "lamp" not in library(campaign)


def test_bad_packs_in_the_folder_are_named_and_untouched_and_the_rest_load(campaign):
    texts = {
        "broken.toml": "=",
        "flawed.toml": text_of("flawed", "[ability.yip]"),
        "needy.toml": text_of("needy", '[item.horn]\nname = "Horn"\ngrants = ["yip"]'),
        "newer.toml": text_of("newer", version=99),
    }
    for name, text in (texts | {"good.toml": text_of()}).items():
        write(campaign.packs.folder, name, text)
    campaign.refresh()
    assert "lamp" in library(campaign) and "horn" not in library(campaign)
    assert {fault.message.partition(":")[0] for fault in campaign.faults} == set(texts)
    pack_editor = PackEditor(campaign, campaign.game("arpijia"))
    pack_editor.save([library(campaign)["dwarf"]], "House rules")
    campaign.save()
    assert {name: (campaign.packs.folder / name).read_text("utf-8") for name in texts} == texts
    (campaign.packs.folder / "broken.toml").unlink()
    write(campaign.packs.folder, "flawed.toml", text_of("flawed", '[ability.yip]\nname = "Yip"'))
    campaign.refresh()
    assert "horn" in library(campaign) and len(campaign.faults) == 1


@pytest.mark.parametrize(
    "body",
    [
        'item = { lamp = { name = "Lamp" } } # mine',
        'item.lamp.name = "Lamp" # mine',
        '[item.lamp]\nname = "Lamp"\n[[item.lamp.triggers]]\non = "hit"\neffects = []\n# mine',
    ],
)
def test_any_layout_can_be_edited_and_added_to(campaign, body):
    path = write(campaign.packs.folder, "ours.toml", text_of(body=body))
    campaign.refresh()
    pack_editor, stone = (
        PackEditor(campaign, campaign.game("arpijia")),
        library(campaign)["lectrus-stone"],
    )
    for entry in (stone.model_copy(update={"id": id}) for id in ("lamp", "new")):
        pack_editor.save([entry], path)
        assert library(campaign)[entry.id] == entry
    assert "# mine" in campaign.packs.texts[path]


def test_a_change_outside_just_before_the_save_is_kept_beside_ours(campaign):
    path = write(campaign.packs.folder, "ours.toml", text_of())
    campaign.refresh()
    PackEditor(campaign, campaign.game("arpijia")).save([library(campaign)["dwarf"]], path)
    write(path.parent, path.name, theirs := text_of(body="# theirs"))
    campaign.save()
    campaign.refresh()
    [fault] = campaign.faults
    assert fault.path.read_text() == theirs and "id of ours.toml too" in fault.message
    assert "[lineage.dwarf]" in path.read_text(encoding="utf-8")


def test_undo_does_not_lose_a_change_made_outside(campaign, tmp_path):
    import_packs(campaign, [write(tmp_path, "a.toml", text_of())])
    campaign.save()
    [path] = campaign.packs.texts
    write(path.parent, path.name, text_of(body="# theirs"))
    with pytest.raises(Refusal, match="Another program has changed"):
        campaign.undo()


def test_the_guides_examples_are_sound_packs(campaign, tmp_path):
    guide = (ROOT / "docs" / "homebrew.md").read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(format = .*?)```", guide, re.DOTALL)
    import_packs(campaign, [write(tmp_path, f"{n}.toml", text) for n, text in enumerate(examples)])
    assert len(campaign.packs.texts) == len(examples) > 0


@pytest.mark.parametrize("games", [[], ["arpijia"], list(installed())[-1:]])
def test_only_what_is_wanted_is_loaded(campaign, games):
    for game in games:
        write(campaign.packs.folder, f"{game}.toml", text_of(body="", system=game))
    script = (
        "import sys; from arpdesk.storage.campaign import Campaign; c = Campaign();"
        "c.game('arpijia').library; assert not c.faults; print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    loaded = run.stdout.decode().split()
    assert {name.split(".")[2] for name in loaded if "arpdesk.systems." in name} == {
        "arpijia",
        *(game.replace("-", "_") for game in games),
    }
    assert "tomlkit" not in loaded
    assert ("arpdesk.core.authoring.guide" in loaded) == bool(games)
