"""Users' text stays text, wherever it is shown, printed or copied."""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLabel, QMenu

from arpdesk.core.authoring import shapes, validation
from arpdesk.core.field_io import with_fields
from arpdesk.engine import log
from arpdesk.engine.commands import AddNote
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import LAYOUTS
from arpdesk.storage.content.pack_import import import_packs
from tests.content.forms import open_page
from tests.readers.test_pack_files import as_toml
from tests.readers.touring import tour
from tests.readers.using import examples
from tests.support import click, drop, pdf_pages, squeezed

START = "<i>&Z"  # short enough to outlast being cut to fit a button
MARKUP = START + " &lt; #a $b$ *c* _d_ `e` [b]f @g \\h"
TYPED = ("name", "player", "notes", "gm_notes", "text", "reason", "house")


def marked_pack(game):
    """Every text of every entry that the examples use."""
    pack = {"format": "arpdesk-pack", "version": 1, "id": "ours", "system": game.id, "name": MARKUP}
    for entry in (entry for each in examples(game.id) for entry in each.content.values()):
        fields = entry.model_dump(mode="json", exclude={"kind", "id"}, exclude_defaults=True)
        parts = validation.shape_of(game, entry.kind).parts
        for name in (name for name in parts if isinstance(parts[name].shape, shapes.Text)):
            fields[name] = f"{MARKUP} {entry.id}"
        pack.setdefault(entry.kind, {})[entry.id] = fields
    return as_toml(pack)


def marked(game, example):
    def mark(data):
        if isinstance(data, dict):
            return {key: MARKUP if key in TYPED else mark(value) for key, value in data.items()}
        return [*map(mark, data)] if isinstance(data, list) else data

    life = next(iter(game.sheet(example).pools))
    data = example.model_dump(exclude={"content"}) | {"adjustments": [{"stat": life, "amount": 1}]}
    data["adjustments"][0]["reason"] = ""
    (character := game.character.model_validate(mark(data))).embed(game.library)
    lists = {"tags", "skills", "resists", "vulnerable"} & {"tags", *game.fields}
    if game.blocks and game.blocks.vocabulary(character).types:  # it takes no other names
        lists -= {"resists", "vulnerable"}
    return with_fields(game, character, dict.fromkeys(lists, MARKUP))


def as_shown(text, reader):
    reader(document := QTextDocument(), text)
    return document.toPlainText()


def texts_in(window):
    """Each kind of text, as it is given to Qt and as Qt then shows it."""

    def caption(text):
        return "caption", text, re.sub("&(.)", r"\1", text)

    def tip(text):  # Qt reads one that starts with a tag as HTML, and may any other
        return "tooltip", text, as_shown(text, QTextDocument.setHtml)

    for menu in window.findChildren(QMenu):
        menu.aboutToShow.emit() if menu.isWidgetType() and menu.toolTipsVisible() else None
    for widget in QApplication.allWidgets():
        if text := widget.toolTip():
            yield tip(text)
        if isinstance(widget, QLabel):  # in message boxes too
            text = caption(widget.text())[2] if widget.buddy() else widget.text()
            is_plain = widget.textFormat() == Qt.TextFormat.PlainText
            yield "label", widget.text(), text if is_plain else tip(text)[2]
        elif isinstance(widget, QAbstractButton):
            yield caption(widget.text())
        elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
            for row in range(min(30, model.rowCount(widget.rootIndex()))):
                if text := model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole):
                    yield tip(text)
    yield from (caption(action.text()) for action in window.findChildren(QAction))


def test_markup_in_every_field_stays_text(game, campaign, start, tmp_path):
    (path := tmp_path / "ours.toml").write_bytes(marked_pack(game))
    import_packs(campaign, [path])
    game, seen = campaign.game(game.id), Counter()
    party = [marked(game, examples(game.id)[place]) for place in (0, 1, -1)]
    campaign.add("add", party)
    campaign.change("rename", {"": campaign.settings.model_copy(update={"name": MARKUP})})
    campaign.save()
    window = start()

    def look():
        for kind, given_to_qt, shown in texts_in(window):
            if count := len(re.findall("&(?:amp;)?[Zz]", given_to_qt)):
                assert shown.lower().count(START.lower()) == count, (kind, given_to_qt)
                seen[kind] += 1

    def copied(action):
        QApplication.clipboard().clear()
        action.trigger()
        return QApplication.clipboard().text()

    for _ in tour(window, [each.id for each in party], Random(1)):
        look()
    fight = window.combat
    click(fight.aftermath.back)
    fight.controller.do(MARKUP, AddNote(MARKUP))
    assert MARKUP in fight.log.lines.toPlainText().splitlines()
    markdowns = [copied(fight.menus.actions["Copy the log as Markdown"])]
    bbcodes = [copied(fight.menus.actions["Copy the turn as BBCode"])]

    click(open_page(window, game.id).edit)
    window.content.search.setText(START)
    (path := tmp_path / "npcs.csv").write_text(f"name,{MARKUP},level\n{MARKUP},x,{MARKUP}\n")
    drop(window, path)
    (path := tmp_path / "sent.json").write_text(
        f'{{"format": "arpdesk-character", "version": 1, "system": "{START}"}}'
    )
    drop(window, path)
    assert START in window.banner.message.text()
    window.campaign_menu.aboutToShow.emit()
    click(window.show_campaign)
    look()
    assert seen.keys() == {"label", "tooltip", "caption"}

    window.open_character(party[0].id)
    markdowns.append(copied(window.action("copy_markdown")))
    bbcodes.append(copied(window.action("copy_bbcode")))
    for text in markdowns:
        assert as_shown(text, QTextDocument.setMarkdown).count(MARKUP) == text.count("Z ") > 0
    for text in bbcodes:
        assert "b]f" in text and "[b]f" not in text
    assert "@g" not in copied(window.action("copy_discord"))
    assert copied(window.action("copy_text")).startswith(MARKUP)

    for layout in LAYOUTS:
        text = squeezed("".join(pdf_pages(Document(party[:1], MARKUP, layout=layout).pdf())))
        # A page may end between two words, and a footer cuts a name short.
        assert len({text.lower().count(word) for word in MARKUP.lower().split()[:6]}) == 1
        assert squeezed(MARKUP) in text, layout


@given(st.text(" ab1.)-+=*_`~#>![]()<&;\\|:$\n", min_size=1, max_size=12))
@pytest.mark.parametrize("kind", ["head", "note"])
def test_markdown_shows_any_line_as_it_was_typed(qapp, kind, text):
    markdown = log.markdown("Log", [log.Line(kind, text)])
    shown = as_shown(markdown, QTextDocument.setMarkdown)
    assert shown.split() == ["Log", *text.split()] or not text.strip()
