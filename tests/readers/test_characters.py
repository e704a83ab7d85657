"""Character files, alone and attached to PDFs."""

import json
from functools import cache
from random import Random

from arpdesk.core.authoring import validation
from arpdesk.printing.document import Document
from arpdesk.storage import character_file
from tests.readers.mangling import damaged, invented, mangle, seeded
from tests.readers.using import examples, or_refused, use


def written_out(character):
    """With the fields that are at their defaults, so that they are spoilt too."""
    return character_file.FORMAT.wrap(character.model_dump(mode="json"))


def spoilt(game, chance):
    data = written_out(chance.choice(examples(game.id)))
    if (luck := chance.random()) < 0.4:
        content = data.pop("content")
        mangle(data, chance, chance.randint(1, 2))
        return data | {"content": content}
    if luck < 0.7:
        mangle(data["content"], chance, chance.randint(1, 2))
        return data
    for id in chance.sample(list(data["content"]), min(3, len(data["content"]))):
        kind = data["content"][id]["kind"]
        fields = invented(validation.shape_of(game, kind), game.library, chance)
        data["content"][id] = {"kind": kind, "id": id, "origin": "homebrew"} | fields
    others = {id: entry.model_dump(mode="json") for id, entry in game.library.items()}
    return data | {"content": others | data["content"]}


@seeded(12)
def test_a_spoilt_character_works_or_is_refused(game, tmp_path, chance):
    (path := tmp_path / "sent.json").write_text(json.dumps(spoilt(game, chance)))
    with or_refused(path):
        use(*character_file.read(path), chance)


@cache
def printed(id, count):
    return Document(examples(id)[:count]).pdf()


@seeded(10)
def test_a_damaged_file_or_pdf_is_read_or_refused(game, tmp_path, chance):
    files = {".json": character_file.export(examples(game.id)[0]), ".pdf": printed(game.id, 1)}
    suffix = chance.choice([".json", ".pdf", ".pdf"])
    (path := tmp_path / f"sent{suffix}").write_bytes(damaged(files[suffix], chance))
    with or_refused(path):
        assert all(game.sheet(each).name for each in character_file.read(path))


def test_with_every_total_at_its_highest_a_character_still_plays(game):
    data, stats = written_out(example := examples(game.id)[0]), game.sheet(example).adjustable()
    data["adjustments"] = [{"stat": stat, "amount": 999_999} for stat in stats] * 20
    use(character_file.decode(json.dumps(data).encode()), Random(1))
