"""A merge of a level 20 character against a plain import. Run: python benchmarks/merging.py"""

from functools import partial
from pathlib import Path

from measure import in_turns, report, scratch_home


def main() -> None:
    from arpdesk import systems
    from arpdesk.core.field_io import with_fields
    from arpdesk.storage import character_file, importing
    from arpdesk.storage.campaign import Campaign

    game = systems.system("arpijia")
    hero = with_fields(game, systems.examples(game, game.options())[0], {"level": "20"})

    def play(campaign: Campaign, who: str) -> None:
        campaign.add("add", [hero.checked_copy()])
        for n in range(50):
            campaign.edit("award", hero.id, lambda h, n=n: h.award("money", n + 1, who))
        campaign.edit("write", hero.id, lambda h: setattr(h, "notes", who))

    with scratch_home() as folder:
        play(gm := Campaign(Path(folder, "gm")), "gm")
        play(player := Campaign(Path(folder, "player")), "player")
        file = character_file.export(player.character(hero.id))

        def take(what: str) -> None:
            """Do what the command does, without the start of the process."""
            [incoming] = importing.plan(gm, [character_file.decode(file)])
            incoming.take = what
            importing.apply(gm, [incoming])
            assert incoming.changes
            assert bool(incoming.conflicts) == (what == "merge")
            gm.undo()

        plain, merged = in_turns(partial(take, "both"), partial(take, "merge"))
    detail = f"{merged * 1000:.0f} ms / {plain * 1000:.0f} ms"
    report("Merging a level 20 character", merged / plain, 2, "× import", detail)


if __name__ == "__main__":
    main()
