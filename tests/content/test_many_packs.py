"""After a change only what changed is read again, and the result is as if all had been."""

import gc
import weakref
from pathlib import Path

import pytest

from arpdesk.storage.content.checked_pack import Checker
from arpdesk.storage.content.game_packs import GamePacks
from arpdesk.storage.content.pack_editor import PackEditor
from arpdesk.systems import installed, system
from tests.content.forms import open_page
from tests.storage.test_packs import text_of, write
from tests.support import type_in

pytestmark = pytest.mark.skipif("arpijia" not in installed(), reason="The packs are Arpijia's.")
YIP = text_of("a", '[ability.yip]\nname = "Yip"')
HORN = text_of("b", '[item.horn]\nname = "Horn"\ngrants = ["yip"]')
CHECKER = Checker()


def stack_of(*texts):
    game, files = system("arpijia"), {Path(f"{n}.toml"): text for n, text in enumerate(texts)}
    return GamePacks(game, CHECKER.check_all(game, files))


def test_an_unchanged_pack_is_not_read_again_but_is_checked_against_the_others():
    horn = stack_of(YIP, HORN).everything["horn"]
    assert stack_of(YIP.replace("Yip", "Yelp"), HORN).everything["horn"] is horn
    assert "there is no ability “yip”" in stack_of(text_of("a"), HORN).faults[Path("1.toml")]
    assert not stack_of(YIP, HORN).faults


def test_a_text_that_is_no_longer_used_is_forgotten():
    entries = weakref.ref(stack_of(YIP + "# Soon replaced").loaded[-1].entries)
    assert entries() is not None
    stack_of(YIP)
    gc.collect()
    assert entries() is None


def test_a_search_and_its_list_follow_changes_in_another_pack(start, campaign):
    path = write(campaign.packs.folder, "a.toml", YIP)
    write(campaign.packs.folder, "b.toml", HORN)
    page = open_page(window := start(), "arpijia")
    pack_editor = PackEditor(window.session.campaign, page.game)

    def listed():
        texts = [page.entries.item(n).text() for n in range(page.entries.count())]
        assert texts == [f"{row.title}, {row.note}" for row in page.entries.rows]
        return [row.title for row in page.entries.rows]

    type_in(page.search, "zzyelp")
    assert listed() == []
    pack_editor.save([pack_editor.library["yip"].model_copy(update={"name": "Zzyelp"})], path)
    assert listed() == ["Zzyelp", "Horn"]
    page.search.clear()
    page.entries.select("horn")
    assert listed()[-1] == "Zzyelp" and len(listed()) == len(pack_editor.library)
    pack_editor.save([pack_editor.library["yip"].model_copy(update={"name": "Aaa"})], path)
    assert listed()[0] == "Aaa" and "Zzyelp" not in listed()
    assert page.entries.current_id == "horn" and page.preview.title.text() == "Horn"


def test_a_namesake_is_of_the_same_kind_in_a_pack_that_is_on(campaign):
    write(campaign.packs.folder, "a.toml", YIP)
    campaign.refresh()
    pack_editor = PackEditor(campaign, campaign.game("arpijia"))
    draft = pack_editor.library["yip"].model_copy(update={"id": "new", "name": "YÍP"})
    assert pack_editor.has_namesake(draft)
    assert not pack_editor.has_namesake(draft.model_copy(update={"kind": "item"}))
    pack_editor.switch(pack_editor.packs.loaded[-1], on=False)
    assert (
        not pack_editor.has_namesake(draft)
        and {"yip", "new"} <= pack_editor.library_with(draft).keys()
    )
    assert "new" not in pack_editor.packs.everything
