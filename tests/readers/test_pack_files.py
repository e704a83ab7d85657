from contextlib import suppress

import tomlkit

from arpdesk.core.authoring import validation
from arpdesk.core.authoring.guide import guide_of
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import npcs
from arpdesk.core.roster.bestiary import bestiary
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import pack_file, pack_text
from arpdesk.storage.content.pack_import import import_packs
from tests.readers.mangling import damaged, invented, mangle, seeded
from tests.readers.using import examples, or_refused, use


def overriding(game, hero, chance):
    """A pack that replaces some of a character's entries, so that they are put to use."""
    pack = {"format": "arpdesk-pack", "version": 1, "id": "ours", "system": game.id, "name": "Ours"}
    for entry in chance.sample(list(hero.content.values()), min(3, len(hero.content))):
        fields = invented(validation.shape_of(game, entry.kind), game.library, chance)
        pack.setdefault(entry.kind, {})[entry.id] = fields
    return pack


def as_toml(data):
    def writable(value):
        if isinstance(value, dict):
            return {key: writable(each) for key, each in value.items() if each is not None}
        return [writable(v) for v in value if v is not None] if isinstance(value, list) else value

    return tomlkit.dumps(writable(data)).encode(errors="surrogatepass")


@seeded(8)
def test_a_spoilt_pack_works_or_is_refused(game, tmp_path, chance):
    hero, campaign = chance.choice(examples(game.id)), Campaign(tmp_path / "never saved")
    pack, spoiling = overriding(game, hero, chance), chance.choice(["no", "no", "values", "bytes"])
    mangle(pack, chance, spoiling == "values")
    raw = as_toml(pack)
    (path := tmp_path / "sent.toml").write_bytes(
        damaged(raw, chance) if spoiling == "bytes" else raw
    )
    with or_refused(path):
        import_packs(campaign, [path])
        game = campaign.game(game.id)
        [text] = campaign.packs.texts.values()
        for entry in campaign.packs.of_game(game.id).loaded[-1].entries.values():
            guide_of(game).describe(entry, game.library)
            assert pack_file.parse(pack_text.with_entries(text, [entry]))
        with suppress(Refusal):
            list(npcs.generate(game, chance.choice(bestiary(game).templates), 1, 2, 2, 1))
        (updated := hero.model_copy(update={"content": {}})).embed(game.library)
        use(updated, chance, game)
