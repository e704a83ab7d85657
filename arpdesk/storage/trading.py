"""Changes to what characters own, as steps of the campaign, and the lines that ask for them.

They are edits of the character and not commands of a fight, which follows its sheets by itself.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import inventory
from arpdesk.core.roster.thing_names import COUNT_FIRST
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.core.system import System
from arpdesk.core.text import fold, look_up, whole_number
from arpdesk.engine import log
from arpdesk.engine.log import Line
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.listing import Listing

EXAMPLES = {
    "get": "get 3 wolf pelts",
    "buy": "buy 2 torches",
    "sell": "sell dagger",
    "drop": "drop all torches",
    "give": "give rope to Mira",
}
MONEY_WORDS = ("", "money", "gold", "coin", "coins")
_AGREED = re.compile(r"(?i)(.+) for ([-−+]?\d[\d,.]*)(?: (?:money|gold|silver|coins?))?")


def trade(campaign: Campaign, label: str, id: str, deal: Callable[[Any], list[str]]) -> list[Line]:
    """Run one of `inventory`'s changes on a character, and note it in the character's log."""
    written: list[Line] = []
    campaign.edit(label, id, lambda who: written.extend(_noted(deal(who), who)))
    return written


def hand_over(
    campaign: Campaign, label: str, id: str, to: str, deal: Callable[[Any, Any], list[str]]
) -> list[Line]:
    """Run a change on a giver and a taker as one step, and note it in both of their logs."""
    giver, taker = campaign.character(id), campaign.character(to)
    game, written, after = campaign.game(giver.system), [], []

    def edit(one: Character) -> None:
        def edit_both(other: Character) -> None:
            written.extend(_noted(deal(one, other), one, other))

        after.append(game.edited(taker, edit_both))

    after.append(game.edited(giver, edit))
    campaign.add(label, after)
    return written


def _noted(texts: list[str], *drafts: Character) -> list[Line]:
    written = [Line("note" if place else "head", text) for place, text in enumerate(texts)]
    for draft in drafts:
        draft.log = log.as_stored(draft.log, written)
    return written


def recipients(campaign: Campaign, giver: Character) -> list[Listing]:
    """Return those to whom a character can give something, with the PCs first."""
    others = (row for row in campaign.roster() if row.id != giver.id and not row.template)
    return [row for row in others if row.system == giver.system]


def examples(game: System[Any]) -> dict[str, str]:
    """Return an example of each line that `run_line` takes in a game, by its first word."""
    return EXAMPLES | dict(upkeep_of(game).line_examples)


def run_line(campaign: Campaign, id: str, line: str) -> list[Line]:
    """Run a line that starts with one of the words in `examples`."""
    word, _, text = " ".join(line.split()).partition(" ")
    word, who = word.lower(), campaign.character(id)
    game = campaign.game(who.system)
    if not text or (word == "give" and " to " not in text.lower()):
        raise Refusal(f"The line is not complete. An example is “{examples(game)[word]}”.")
    if word not in EXAMPLES:
        run = upkeep_of(game).run_line
        return trade(campaign, line, id, lambda draft: run(game, draft, word, text))
    if word == "give":
        return _give(campaign, line, who, text)
    if amount := _money_in(who, text):
        sign = "+" if word in ("get", "sell") else "-"
        raise Refusal(f"Money is kept in the purse. Did you mean “money {sign}{amount}”?")
    total = None
    if word in ("buy", "sell") and (agreed := _AGREED.fullmatch(text)):
        text, total = agreed[1], whole_number(agreed[2])
        if total < 0:
            raise Refusal("A price cannot be less than 0.")

    def deal(who: Character) -> list[str]:
        if word in ("sell", "drop"):
            portions = inventory.portions_named(game, who, text)
            if word == "drop":
                return inventory.remove(who, portions)
            return inventory.sell(game, who, portions, total)
        may_be_new = word == "get" or total is not None
        thing, count = inventory.thing_named(game, who, text, or_new=may_be_new)
        if word == "get":
            return inventory.add(game, who, thing, count)
        return inventory.buy(game, who, thing, count, total)

    return trade(campaign, line, id, deal)


def _give(campaign: Campaign, line: str, who: Character, text: str) -> list[Line]:
    game, rows = campaign.game(who.system), recipients(campaign, who)
    # A thing's name may hold "to", and so may a character's.
    splits = [(text[: to.start()], text[to.end() :]) for to in re.finditer("(?i) to ", text)]
    known = {fold(key) for row in rows for key in (row.name, row.id)}
    what, name = next((each for each in splits if fold(each[1]) in known), splits[-1])

    def deal(giver: Character, taker: Character) -> list[str]:
        if amount := _money_in(giver, what):
            return inventory.give_money(game, giver, taker, whole_number(amount))
        return inventory.give(game, giver, taker, inventory.portions_named(game, giver, what))

    return hand_over(campaign, line, who.id, _recipient(rows, name, game).id, deal)


def _recipient(rows: list[Listing], name: str, game: System[Any]) -> Listing:
    """Find a character by its id, its name, or the first words of its name."""
    found = [row for row in rows if fold(name) in (fold(row.id), fold(row.name))]
    found = found or [row for row in rows if fold(row.name).startswith(f"{fold(name)} ")]
    if len(found) > 1:
        ids = ", ".join(f"{row.id} ({row.name})" for row in found)
        raise Refusal(f"{len(found)} characters are called “{name}”. Use an id: {ids}")
    by_name = {row.name: row for row in rows}
    return found[0] if found else look_up(name, by_name, f"other {game.name} character called")


def _money_in(who: Character, text: str) -> str:
    """Return the number in a text such as "20" or "20 gold", or "" if the text names a thing."""
    amount, _, unit = text.partition(" ")
    is_money = fold(unit) in (*MONEY_WORDS, who.currency)
    is_owned = any(fold(who.content[pile.entry].name) == fold(unit) for pile in who.piles())
    return amount if is_money and not is_owned and re.fullmatch(r"-?\d[\d,.]*", amount) else ""


def completions(campaign: Campaign, id: str, typed: str) -> Iterator[str]:
    """Yield the whole line for a start such as "buy 2 hea", if only one name fits."""
    word, _, text = typed.partition(" ")
    if not (who := campaign.get(id)):
        return
    word, upkeep = word.lower(), upkeep_of(game := campaign.game(who.system))
    yield from upkeep.line_examples
    if word in upkeep.line_examples:
        start, names = text, [*upkeep.names_after(game, who, word)]
    elif word not in EXAMPLES:
        return
    elif word == "give" and (to := re.fullmatch("(?i).+ to (.+)", text)):
        start, names = to[1], [row.name for row in recipients(campaign, who)]
    else:
        start = text[count.end() :] if (count := COUNT_FIRST.match(text)) else text
        names = [who.content[pile.entry].name for pile in who.piles()]
        if word in ("get", "buy"):
            names = [*inventory.known_things(game, who)]
    fitting = {name for name in names if name.lower().startswith(start.lower())}
    if start and len(fitting) == 1:  # Enter takes the completion, so it must not be a guess
        yield typed.removesuffix(start) + fitting.pop()
