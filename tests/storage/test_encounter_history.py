"""The encounter file keeps a whole history in little room, and refuses large junk unparsed."""

import json
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import AddNote, ApplyTyped, Join, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.storage.disk.formats import Format, TooNew
from arpdesk.storage.fights import large_json
from arpdesk.storage.fights.differences import applied, difference
from arpdesk.storage.fights.encounter_file import Writer, decode, read_summary
from tests.table import random_step

every_game = pytest.mark.parametrize("id", systems.installed())
JSON = st.recursive(
    st.sampled_from([None, 2, 3, "+", "="]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab="), inner),
    max_leaves=8,
)


def frozen_fight(id):
    """Return a fight that the first release saved in mid-action."""
    with zipfile.ZipFile(
        Path(__file__).parents[1] / id.replace("-", "_") / "campaign-1.zip"
    ) as zip:
        [name] = (name for name in zip.namelist() if name.startswith("encounters/"))
        return zip.read(name)


def numbers_in(data):
    """Count a state's numbers, whatever their keys are called in either version."""
    if isinstance(data, dict | list):
        return sum(map(numbers_in, data.values() if isinstance(data, dict) else data), Counter())
    return Counter([data] if isinstance(data, int) else [])


def started(id):
    game = systems.system(id)
    encounter = Encounter(game, "Ambush", game.options(), seed="1")
    party = systems.examples(game, game.options())
    encounter.do("join", Join([encounter.add_source(each) for each in party]))
    encounter.do("start", Start())
    return encounter


@given(JSON, JSON)
def test_a_difference_gives_the_new_value_with_its_keys_in_order(old, new):
    before = json.dumps(old)
    assert json.dumps(applied(old, difference(old, new))) == json.dumps(new)
    assert json.dumps(old) == before


@every_game
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_every_step_of_a_version_1_fight_is_kept(id, is_saved_again):
    old, encounter = json.loads(raw := frozen_fight(id)), decode(raw)
    if is_saved_again:
        raw = Writer(encounter).encode()
        assert json.loads(raw)["version"] == 2
        encounter = decode(raw)
    assert encounter.state.open and encounter.position == old["at"]
    assert (encounter.seed, list(encounter.sources)) == (old["seed"], list(old["cast"]))
    assert to_jsonable_python([line[:4] for line in encounter.lines]) == old["lines"]
    for step, (label, place, logged, _, answers) in zip(
        encounter.history, old["timeline"], strict=True
    ):
        assert (step.label, step.logged) == (label, logged)
        # The program fills in any question that the rules have gained since.
        typed = [each for each in answers if each[2] in ("user", "interruption")]
        assert sum(each.by != "program" for each in step.answers) == len(typed)
        assert len(step.answers) >= len(answers)
        fight = dict(old["fights"][place])
        states = [old["states"][n] for n in fight.pop("fighters")]
        assert to_jsonable_python({name: getattr(step.before, name) for name in fight}) == fight
        for combatant, state in zip(step.before.combatants, states, strict=True):
            now = TypeAdapter(type(combatant)).dump_python(combatant, mode="json")
            assert (now["name"], now["character_id"]) == (state["name"], state["link"])
            assert not numbers_in(state) - numbers_in(now)


@every_game
@pytest.mark.parametrize(
    "begin", [started, lambda id: decode(frozen_fight(id))], ids=["new", "old"]
)
def test_one_state_has_one_file_however_it_was_reached(id, begin):
    chance, encounter = Random(1), begin(id)
    writer = Writer(encounter)
    for _ in range(6):
        for _ in range(12):
            with suppress(Refusal):
                random_step(chance, encounter)
            writer.encode()
        encounter.go_to(max(2, encounter.position - chance.randrange(16)))
        reopened = decode(raw := writer.encode())
        assert (reopened.fight, reopened.log) == (encounter.fight, encounter.log)
        assert raw == Writer(encounter).encode() == Writer(reopened).encode()
    assert list(reopened.history) == list(encounter.history)


def test_a_step_adds_only_what_it_changed():
    encounter = started("arpijia")
    encounter.roll()
    encounter.do("add", Join(list(encounter.sources)[:1], copies=100))
    encounter.do("note", AddNote("All are here"))
    before = len(Writer(encounter).encode())
    for _ in range(20):
        encounter.do("-1", ApplyTyped(["c50"], text="-1"))
    assert len(Writer(encounter).encode()) - before < 20 * 200


def test_a_damaged_old_step_spares_the_present():
    data = json.loads(Writer(decode(frozen_fight("arpijia"))).encode())
    data["parts"][data["steps"][1][1]] = {"kind": "explode"}
    encounter = decode(json.dumps(data).encode())
    with pytest.raises(Refusal, match="That step of the fight is damaged"):
        encounter.go_to(1)
    assert encounter.position == data["position"] and encounter.state.open


def test_an_ended_fight_keeps_its_log_and_its_line_up_alone():
    encounter = started("arpijia")
    encounter.roll()
    sheet = next(iter(encounter.sources.values()))
    pictured = encounter.add_source(sheet.model_copy(update={"portrait": "UElDVFVSRQ=="}))
    encounter.add_source(sheet.model_copy(update={"name": "Never joined"}))
    encounter.do("add", Join([pictured], copies=1))
    log, writer = encounter.log, Writer(encounter)
    assert b"Never joined" in writer.encode() and b"UElDVFVSRQ" in writer.encode()
    encounter.close()
    ended = decode(raw := writer.encode())
    assert b"Never joined" not in raw and b"UElDVFVSRQ" not in raw
    assert (len(ended.history), ended.log[:-1], ended.fight) == (1, log, encounter.fight)


@pytest.fixture
def small_limits(monkeypatch):
    """A frozen fight now counts as large, so that the tests need no large files."""
    monkeypatch.setattr(large_json, "MAX_LIGHT_VALUES", 2000)


@every_game
@pytest.mark.parametrize("layout", [{"ensure_ascii": False}, {"indent": 2, "sort_keys": True}])
def test_a_large_sound_file_opens(id, layout, request):
    expected = decode(frozen_fight(id))
    request.getfixturevalue("small_limits")
    raw = json.dumps(json.loads(frozen_fight(id)), **layout).encode()
    assert not large_json.is_light(raw)
    assert (decode(raw).fight, read_summary(raw).name) == (expected.fight, expected.name)


@pytest.mark.parametrize("read", [decode, read_summary])
@pytest.mark.parametrize(
    "junk",
    [
        *({key: [[]] * 3000} for key in ("lines", "timeline", "fights", "states", "cast", "other")),
        {"states": [{}] * 3000},
        {"cast": {"a": [[]] * 3000}},
        {"timeline": []},
        {"version": 2},
        {"version": 3},
        {"format": "other"},
    ],
    ids=lambda junk: str(junk)[:20],
)
def test_large_junk_is_refused_without_being_parsed_whole(small_limits, monkeypatch, read, junk):
    def parse(format, raw, parse=Format.decode):
        assert format.what != "encounter"
        return parse(format, raw)

    monkeypatch.setattr(Format, "decode", parse)
    with pytest.raises(TooNew if junk == {"version": 3} else Refusal):
        read(json.dumps(json.loads(frozen_fight("arpijia")) | junk).encode())


def test_a_fight_that_could_not_be_reopened_is_not_saved(request):
    encounter = decode(frozen_fight("arpijia"))
    request.getfixturevalue("small_limits")
    for n in range(200):
        encounter.do("note", AddNote(str(n)))
    with pytest.raises(Refusal, match="too long"):
        Writer(encounter).encode()
