"""A duel that goes from one player to the other as a file, and back again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from arpdesk.core.errors import Refusal
from arpdesk.core.text import counted
from arpdesk.engine import log, sheets
from arpdesk.engine.commands import AddNote
from arpdesk.engine.encounter import Encounter, HistoryStep, Outcome
from arpdesk.engine.fight import AnyFight
from arpdesk.engine.log import Line
from arpdesk.engine.rules import AnyRules
from arpdesk.storage import secret_tags
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import encounter_file

OTHER_WAYS = "Export the players' copy, or all of it with GM notes."


def send(campaign: Campaign, duel: Encounter) -> bytes:
    """Return a duel with its history and any open question, but no notes or secrets of sheets."""
    if not duel.fight.is_duel:
        raise Refusal(f"“{duel.name}” is not a duel between players. {OTHER_WAYS}")
    campaign.fights.follow(duel)
    steps = [duel.history[place] for place in range(duel.position + 1)]
    fights = [duel.fight, *(step.outcome.fight for step in steps if step.outcome)]
    for secret in (secret for fight in fights for secret in _secrets_in(duel.rules, fight)):
        raise Refusal(f"This duel has had {secret}, which its history would show. {OTHER_WAYS}")
    if first := steps[0].outcome:  # a fight that has ended keeps its log, but not its history
        steps[0] = HistoryStep.starting_with(first.fight, log.public(first.lines, first.fight))
    keys = list(dict.fromkeys(key for fight in fights for key in fight.source_keys))
    marked = secret_tags.marked(campaign, (duel.sources[key] for key in keys))
    sources = {
        key: sheet.for_players().model_copy(update={"log": []})
        for key, sheet in zip(keys, marked, strict=True)
    }
    bare = Encounter(duel.game, duel.name, duel.options, duel.id, duel.seed, sources)
    bare.history, bare.position, bare.state = steps, len(steps) - 1, duel.state
    return encounter_file.Writer(bare).encode()


def _secrets_in(rules: AnyRules, fight: AnyFight) -> Iterator[str]:
    if fight.waves:
        yield "a wave"
    for who in fight.combatants:
        if who.hidden:
            yield "a hidden combatant"
        if rules.summarize(who).secret_conditions:
            yield "a secret condition"
        if not who.is_pc and (who.former_names or who.original_key or who.counters):
            yield "an NPC that was renamed, edited or given a counter"


def receive(campaign: Campaign, ours: Encounter, theirs: Encounter) -> tuple[Encounter, str]:
    """Bring our copy of a duel up to the file, and return it with what was done, in words."""
    if ours.fight.status == "ended":
        return ours, f"“{ours.name}” has already ended here, so nothing was changed"
    if theirs.fight.status == "ended":
        return ours, _take_the_end(campaign, ours, theirs)
    shared = _last_shared(ours, theirs)
    if shared == theirs.position:
        how = "is already as the file has it" if shared == ours.position else "is ahead of the file"
        return ours, f"“{ours.name}” {how}"
    steps = [ours.history[place] for place in range(shared + 1, ours.position + 1)]
    # A step that only followed an edit of a sheet is made again afterwards.
    if own := [step.label for step in steps if not isinstance(step.command, sheets.TakeSheet)]:
        raise Refusal(
            f"you have both played on in “{ours.name}”. To take the file's turn, undo your last "
            f"{counted(len(steps), 'step')}, back to before “{own[0]}”, and import it again."
        )
    theirs.name, theirs.notes = ours.name, ours.notes
    theirs.unsettled, latest = ours.unsettled, theirs.position
    theirs.sources.update(ours.sources)  # ours have the secrets that stayed here
    theirs.go_to(shared)
    campaign.encounters.put(theirs.id, theirs)
    campaign.fights.move(theirs, lambda duel: duel.go_to(latest))
    campaign.fights.follow_afresh(theirs)
    return theirs, f"Brought “{theirs.name}” up to the file ({theirs.fight.stage})"


def _last_shared(ours: Encounter, theirs: Encounter) -> int:
    """Return the place of the latest step that both copies have, with all before it."""

    def is_shared(place: int) -> bool:
        mine, other = ours.history[place], theirs.history[place]
        return all(getattr(mine, n) == getattr(other, n) for n in ("command", "answers", "before"))

    return next(filter(is_shared, range(min(ours.position, theirs.position), 0, -1)), 0)


def _take_the_end(campaign: Campaign, ours: Encounter, theirs: Encounter) -> str:
    """An ended fight has no history, so its last turns become one step. We end ours ourselves."""
    done = ours.position
    if ours.state.open:  # the file has the answer
        done = next(n for n in range(ours.position, 0, -1) if ours.history[n].is_first) - 1
    known = ours.lines[: ours.step.logged] if ours.state.open else ours.log
    later = _after(log.public(known, ours.fight), theirs.log)
    if later is None:
        raise Refusal(
            f"“{ours.name}” went another way here than in the file. "
            "Undo what you have played since you sent it, and import it again."
        )
    if not later:
        return f"“{ours.name}” is already as the file has it. End it here too"

    def adopt(duel: Encounter) -> None:
        duel.sources.update(theirs.sources | duel.sources)
        fight = replace(theirs.fight, status="running", sources=duel.sources)
        duel.go_to(done)
        duel.do("the other player's last turns", AddNote(""))
        duel.history[duel.position] = duel.step._replace(outcome=Outcome(fight, later))
        duel.go_to(duel.position)

    campaign.fights.move(ours, adopt)
    return f"The other player has ended “{ours.name}”. Its last turns are in, so end it here too"


def _after(start: Sequence[Line], whole: Sequence[Line]) -> list[Line] | None:
    """Return the rest of a log that begins with `start`, or None if it does not.

    The players' log leaves out a turn's heading if nothing follows it, so headings do not count.
    """
    places = [place for place, line in enumerate(whole) if line.kind != "section"]
    texts = [line.text for line in start if line.kind != "section"]
    if [whole[place].text for place in places[: len(texts)]] != texts:
        return None
    rest = list(whole[places[len(texts) - 1] + 1 if texts else 0 :])
    while rest and rest[0].kind == "section" and rest[0] in start[-2:]:
        del rest[0]
    return rest


def outdated(campaign: Campaign, duel: Encounter) -> list[str]:
    """Return the names of those whose sheets here have other numbers than they have in the duel."""

    def differs(id: str, key: str) -> bool:
        if not (here := id and campaign.get(id)):
            return False
        (there := duel.sources[key].checked_copy()).take_wear(here)
        return bool(duel.game.sheet(there).changes_to(duel.game.sheet(here)))

    return [c.name for c in duel.fight.combatants if differs(c.character_id, c.source_key)]
