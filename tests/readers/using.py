"""What it means for a file to work: all that is then done with it ends well, or in a refusal."""

from contextlib import contextmanager, suppress
from functools import cache, partial

from arpdesk import systems
from arpdesk.core import statblock
from arpdesk.core.errors import Refusal
from arpdesk.core.field_io import cells_of
from arpdesk.core.roster import bulk_edits
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.engine import log, sheets
from arpdesk.engine.commands import EndTurn, Join, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.rules import rules_of
from arpdesk.engine.solo import resting
from arpdesk.forecast.simulation import Simulation
from arpdesk.printing import chat_formats
from arpdesk.printing.document import Document
from arpdesk.printing.layouts import LAYOUTS
from arpdesk.storage import character_file
from arpdesk.storage.fights import encounter_file
from arpdesk.storage.listing import Listing
from tests.table import random_step

LONGEST_LINE = 2000


@cache
def examples(id):
    game = systems.system(id)
    return systems.examples(game, game.options())


@contextmanager
def or_refused(path):
    """A refusal names the file, can be shown, and is of a length to be read."""
    try:
        yield
    except Refusal as refusal:
        assert path.name in str(refusal)
        assert max(map(len, str(refusal).encode().decode().splitlines())) < LONGEST_LINE


def use(character, chance, game=None):
    """A character that was taken in must never be refused here."""
    try:
        _use(character, chance, game or systems.system(character.system))
    except Refusal as refusal:
        raise AssertionError(refusal) from refusal


def _use(character, chance, game):
    sheet = game.sheet(character)
    Listing.of(character, sheet)
    cells_of(game, character)
    assert statblock.markdown(sheet) and chat_formats.sheet_bbcode(sheet)
    assert character_file.decode(character_file.export(character, gm_notes=True)) == (
        character.model_copy(update={"in_trash": False})
    )
    assert Document([character], layout=chance.choice(LAYOUTS)).pdf().startswith(b"%PDF")
    levelling = bulk_edits.levelling({upkeep_of(game).unit.name: 2}, chance.randint(-1, 1), True, 1)
    for bulk_edit in (levelling, resting(None), bulk_edits.repairing):
        with suppress(Refusal):
            game.sheet(bulk_edits.applied(bulk_edit, game, character))

    other = chance.choice(examples(game.id))
    for pair in ((character, other), (other, character)):
        with suppress(Refusal):
            rules_of(game).odds(*pair, {}, character.options)
    encounter = Encounter(game, "A fight", character.options, seed=str(chance.random()))
    with suppress(Refusal):  # as one with no combat statistics is
        encounter.do("join", Join([encounter.add_source(character)], side="party"))
    encounter.do("join", Join([encounter.add_source(other)], copies=1, side="foes"))
    fight_on(encounter, chance)


def fight_on(encounter, chance):
    rules = encounter.rules
    with suppress(Refusal):
        Simulation.of(encounter).run(1, range(1))
    with suppress(Refusal):
        if encounter.fight.status == "prepared":
            encounter.do("start", Start())
    for _ in range(30 * bool(encounter.fight.combatants)):
        with suppress(Refusal):
            if encounter.fight.active or encounter.state.open:
                random_step(chance, encounter)
            else:
                encounter.do("next", EndTurn())
    for combatant in encounter.fight.combatants:
        (
            rules.summarize(combatant),
            rules.pools(combatant),
            rules.toggles(encounter.fight, combatant),
        )
        with suppress(Refusal):
            cast = encounter.sources[combatant.source_key]
            encounter.game.edited(cast, partial(sheets.store, rules, encounter.fight, combatant))
    assert log.markdown(encounter.name, encounter.log)
    saved = encounter_file.Writer(encounter).encode()
    assert encounter_file.decode(saved, lambda _: encounter.game).log == encounter.log
