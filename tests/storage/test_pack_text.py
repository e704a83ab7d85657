"""Editing a pack's text, in each of the ways that TOML allows the same data to be written."""

import json
import re
import tomllib
from random import Random

import pytest

from arpdesk.core.content import Entry
from arpdesk.storage.content import pack_file, pack_text
from arpdesk.storage.content.pack_editor import PackEditor

HEADER = {"format": "arpdesk-pack", "version": 1, "id": "ours", "system": "arpijia", "name": "Ours"}
LAMP = {"name": "Lamp", "text": "Dim", "cost": {"gold": 1, "ap": 2}, "on": [{"do": 1}, {"do": 2}]}
TABLES = {
    "item": {"lamp": LAMP, "rope": {"name": "Rope", "cost": {"gold": 3}}},
    "ability": {"yip": {"name": "Yip", "text": "Loud"}},
}
NEW_FIELDS = [
    LAMP | {"name": "Lantern"},
    {"name": "Bare"},
    LAMP | {"cost": {"gold": 5, "luck": 1}, "on": [{"do": 3}], "tags": ["a"]},
    {"name": "Rich", "cost": {"luck": 1}, "on": [{"do": 1}, {"if": {"a": 1}}, {"do": 4}]},
]


class Thing(Entry, extra="allow"):
    """An entry with any fields, as the text does not depend on a game."""


class Writer:
    """Writes TOML with headers, dotted keys, inline tables, quotes and indents, all at random."""

    def __init__(self, seed):
        self.chance, self.comments, self.sections = Random(seed), 0, []

    def text(self, data):
        top = self.lines((), (), data)
        self.chance.shuffle(self.sections)
        return "".join([*top, *self.sections])

    def key(self, names):
        return ".".join(self.chance.choice(["{}", "{}", '"{}"', "'{}'"]).format(n) for n in names)

    def line(self, text):
        indent = self.chance.choice(["", "", "  ", "\t"])
        self.comments += 1
        comment = self.chance.choice(["", f"{indent}# note {self.comments}\n"])
        return f"{comment}{indent}{text}\n"

    def inline(self, value):
        if isinstance(value, dict):
            return f"{{ {', '.join(self.pairs((), value))} }}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.inline, value))}]"
        return json.dumps(value)

    def pairs(self, dotted, table):
        for name, value in table.items():
            if isinstance(value, dict) and self.chance.random() < 0.3:
                yield from self.pairs((*dotted, name), value)
            else:
                yield f"{self.key((*dotted, name))} = {self.inline(value)}"

    def lines(self, section, dotted, table):
        lines = []
        for name, value in table.items():
            path, way = (*section, *dotted, name), self.chance.randrange(4)
            if isinstance(value, dict) and way < 2:
                body = self.lines(path, (), value)
                if body or way:
                    self.sections.append("".join([self.line(f"[{self.key(path)}]"), *body]))
            elif isinstance(value, dict) and way == 2:
                lines += self.lines(section, (*dotted, name), value)
            elif isinstance(value, list) and way < 2:
                header = f"[[{self.key(path)}]]"
                rows = (self.line(text) for row in value for text in (header, *self.pairs((), row)))
                self.sections.append("".join(rows))
            else:
                lines.append(self.line(f"{self.key((*dotted, name))} = {self.inline(value)}"))
        self.chance.shuffle(lines)
        return lines


def thing(kind, id, fields):
    return Thing(kind=kind, id=id, origin="homebrew", **fields)


def check(before, after, changes):
    """The standard library's parser is the judge of what the text now says."""
    expected = HEADER | TABLES | {"version": pack_file.FORMAT.version} | changes
    found = tomllib.loads(after)
    assert {k: v for k, v in found.items() if v} == {k: v for k, v in expected.items() if v}
    assert sorted(re.findall("# note .*", after)) == sorted(re.findall("# note .*", before))


@pytest.mark.parametrize("seed", range(60))
def test_every_layout_takes_every_edit_and_keeps_its_comments(seed):
    text = Writer(seed).text(HEADER | TABLES)
    assert tomllib.loads(text) == HEADER | TABLES
    check(text, pack_text.with_name(text, "Theirs"), {"name": "Theirs"})
    for kind, id in (("item", "lamp"), ("item", "rope"), ("ability", "yip"), ("item", "new")):
        fields = NEW_FIELDS[(seed + len(id)) % len(NEW_FIELDS)]
        after = pack_text.with_entries(text, [thing(kind, id, fields)])
        check(text, after, {kind: TABLES[kind] | {id: fields}})
        if id in TABLES[kind]:
            after = pack_text.without_entry(text, thing(kind, id, fields))
            check(text, after, {kind: {k: v for k, v in TABLES[kind].items() if k != id}})


def test_an_edit_leaves_the_rest_of_its_line_and_its_file_alone():
    head = "".join(f"{key} = {json.dumps(value)}\n" for key, value in HEADER.items())
    head = head.replace("version = 1", f"version = {pack_file.FORMAT.version}")
    text = f'{head}\n  "item" = {{ lamp = {{ name = "Lamp" }} }}  # mine\n'
    after = pack_text.with_entries(text, [thing("item", "lamp", {"name": "Lantern"})])
    assert after == text.replace("Lamp", "Lantern")


def test_a_new_pack_has_the_current_version(campaign):
    pack_editor = PackEditor(campaign, campaign.game("arpijia"))
    assert (
        tomllib.loads(pack_editor.text(pack_editor.add_pack("Ours")))["version"]
        == pack_file.FORMAT.version
    )


def test_a_line_of_a_removed_text_does_not_come_back_as_a_comment():
    head = "".join(f"{key} = {json.dumps(value)}\n" for key, value in HEADER.items())
    text = f'{head}[item.lamp]\nname = "Lamp"\ntext = """\n# The curse\nIt bites."""\n# mine\n'
    lamp = thing("item", "lamp", {"name": "Lamp"})
    for after in (pack_text.with_entries(text, [lamp]), pack_text.without_entry(text, lamp)):
        assert "curse" not in after and "# mine" in after
