"""Play on one character's sheet, for the Play tab and for `arpdesk play`."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress, count
from operator import ne

from arpdesk.core import journal
from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.purse import typed_change
from arpdesk.core.roster.upkeep_rules import upkeep_of
from arpdesk.engine import duels, lines, log, posts, sheets, solo
from arpdesk.engine.answering import Answers, answer_typed, is_answer, offer_named
from arpdesk.engine.commands import Command, EndTurn, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.log import Line
from arpdesk.engine.prompts import Roll
from arpdesk.engine.replay import OpenOffer, OpenPrompt
from arpdesk.engine.sheet_commands import EndMyTurn, StartMyTurn
from arpdesk.engine.typed import MAX_LETTERS
from arpdesk.storage.campaign import Campaign

ANSWER_FIRST = "Answer the open question first, or press Esc to cancel."


class SheetPlay:
    """Runs a sheet's commands as steps of its running fight, or else of a fight of one.

    Alone, each finished command is an edit of the character, which the campaign's Undo takes back.
    Call `follow` after the campaign may have changed.
    """

    def __init__(self, campaign: Campaign, id: str) -> None:
        self._campaign, self.id = campaign, id
        # The sheets that the fight of one has made so far, each with its place in that history.
        self._stored: list[tuple[Character, int]] = []
        self._earlier: list[Line] = []
        self._shown: Character | None = None
        self._label = ""
        self.follow()

    def follow(self) -> None:
        """Take up the character as it is now, and the fight that it is in."""
        campaign, character = self._campaign, self._campaign.character(self.id)
        self.game = campaign.game(character.system)
        running = campaign.encounters.running_with(self.id)
        if running and (encounter := campaign.encounters.get(running.id)):
            self.encounter, self._stored = encounter, []
            campaign.fights.follow(encounter)
            return
        known = (place for sheet, place in reversed(self._stored) if sheet is character)
        if (position := next(known, None)) is None:
            self.encounter = solo.solo_encounter(self.game, character)
            self._stored = [(character, self.encounter.position)]
            self._earlier = log.from_stored(character.log)
        elif position != self.encounter.position and character is not self._shown:
            self.encounter.go_to(position)  # after Undo, a reroll is still on offer
        self.encounter.game, self._shown = self.game, character

    @property
    def is_alone(self) -> bool:
        return self.encounter.fight.is_solo

    @property
    def is_unsettled(self) -> bool:
        return self.id in self.encounter.unsettled

    @property
    def who(self) -> AnyCombatant:
        return next(
            each for each in self.encounter.fight.combatants if each.character_id == self.id
        )

    @property
    def waiting(self) -> OpenPrompt | None:
        """The open prompt, if it is this character's to answer."""
        open = self.encounter.state.open
        return open if open and self._answers_for(open.prompt.who) else None

    @property
    def offers(self) -> list[OpenOffer]:
        played = (each.id for each in self.encounter.fight.combatants if self._answers_for(each))
        owners = (*played, "") if self.is_alone else (*played,)
        return [each for each in self.encounter.state.offers if each.offer.owner in owners]

    @property
    def last_reroll(self) -> OpenOffer | None:
        return next((each for each in reversed(self.offers) if each.offer.is_reroll), None)

    @property
    def is_starting_turn(self) -> bool:
        """Whether its turn has begun, and waits for the dice that start it."""
        waiting, command = self.waiting, (step := self.encounter.step).command
        is_mine = waiting is not None and waiting.prompt.who.is_played_by(self.who.id)
        is_roll = is_mine and waiting is not None and isinstance(waiting.prompt, Roll)
        follows_a_tactic = bool(command and command.is_one_step) and not step.is_midway
        starts = isinstance(command, Start | EndTurn | StartMyTurn | EndMyTurn)
        return is_roll and (starts or follows_a_tactic)

    @property
    def log(self) -> list[Line]:
        """The sheet's own log or, in a fight, as much of the fight's as its owner may read."""
        if self.is_alone:
            return self._earlier + self.encounter.log
        whole, fight = self.encounter.log, self.encounter.fight
        return whole if self.who.has_secret_numbers else log.public(whole, fight)

    @property
    def post(self) -> list[Line]:
        """The latest turn as one whole post."""
        return posts.turn_post(self.encounter, self._earlier if self.is_alone else ())

    def do(self, label: str, *commands: Command, answers: Answers | None = None) -> list[Line]:
        """Run commands as one change, and return what they logged."""
        given = answers or Answers.in_person()

        def run(encounter: Encounter) -> None:
            for command in commands:
                open = encounter.state.open
                if isinstance(command, StartMyTurn) and self.is_starting_turn:
                    open = None  # the GM has started it, and only its dice are missing
                elif open and self.is_alone:
                    raise Refusal(ANSWER_FIRST)
                elif (mine := self.waiting) and not command.can_interrupt:
                    raise Refusal(still_open(mine))
                else:
                    encounter.do(label, duels.aimed(encounter.rules, encounter.fight, command))
                self._give(given, open.key if open else None)

        return self._change(label, run)

    def resume(
        self, label: str, change: Callable[[Encounter], object], answers: Answers
    ) -> list[Line]:
        """Answer a prompt or take an offer, and go on with the command as far as possible."""

        def run(encounter: Encounter) -> None:
            change(encounter)
            self._give(answers)

        return self._change(label or self._label, run)

    def reroll(self, answers: Answers) -> list[Line]:
        if not (offer := self.last_reroll):
            raise Refusal(f"No die can be rerolled. {self.encounter.rules.reroll_advice}".strip())
        return self.resume("reroll", lambda encounter: encounter.take(offer), answers)

    def run_line(self, line: str, answers: Answers) -> list[Line]:
        """Run a typed line. It may end with its own real dice, as in "turn dice 3"."""
        if (note := lines.note_in(line)) is not None:
            return self._write_note(note)
        from arpdesk.storage import trading  # the start does not need it

        if not 0 < len(line := " ".join(line.split())) <= MAX_LETTERS:
            raise Refusal(f"A line has from 1 to {MAX_LETTERS} characters.")
        line, faces = lines.without_dice(line)
        if faces:
            answers.asks_for_dice = answers.asks_questions
            answers.faces.extendleft(reversed(faces))
        self.follow()
        if is_answer(self.waiting, line):
            return self.resume("", partial(answer_typed, line), answers)
        if offer := offer_named(self.offers, line):
            return self.resume(line, partial(Encounter.take, offer=offer), answers)
        if self.is_alone and self.waiting and line.lower() != "reroll":
            raise Refusal(f"{still_open(self.waiting)} Esc cancels it.")
        match line.lower().split():
            case ["reroll"]:
                return self.reroll(answers)
            case ["keep", "fight" | "sheet" as keep] if self.is_unsettled:
                self._campaign.fights.settle(self.encounter, self.who, keep)
                return [Line("head", f"{self.who.name} keeps the wounds of the {keep}")]
            case ["money", *_]:
                return self._edit_possessions(line)
            case [word, *_] if word in trading.examples(self.game):
                return self._trade(line)
        command = lines.command_for(self.encounter.rules, self.encounter.fight, self.who, line)
        return self.do(line, command, answers=answers)

    def completions(self, typed: str) -> Iterator[str]:
        """Yield lines that make sense just now, among which are those that go on from `typed`."""
        from arpdesk.storage import trading

        yield from lines.completions(self.encounter.rules, self.encounter.fight, self.who)
        yield from trading.completions(self._campaign, self.id, typed)

    def cancel(self) -> None:
        """Drop a lone sheet's command that is waiting for an answer. It has changed nothing."""
        if self.is_alone:
            self.encounter.go_to(next(p for sheet, p in self._stored if sheet is self._shown))

    def _answers_for(self, other: AnyCombatant) -> bool:
        """Return whether this sheet is asked another's questions. In a duel, it runs the fight."""
        who = self.who
        return other.is_played_by(who.id) or (who.in_duel and not other.has_secret_numbers)

    def _give(self, answers: Answers, until: str | None = None) -> None:
        """Answer as far as possible. An opponent's dice are rolled, and its decisions wait."""
        encounter, me = self.encounter, self.who.id
        answers.give(encounter, me, until)
        while (open := self.waiting) and isinstance(open.prompt, Roll) and open.key != until:
            if not answers.roll(encounter, open):
                return
            answers.give(encounter, me, until)

    def _change(self, label: str, change: Callable[[Encounter], object]) -> list[Line]:
        """Change the fight, store the result, and return the lines of the log that are new."""
        self.follow()
        if self.is_unsettled:
            raise Refusal(
                f"{self.who.name}'s sheet and the fight “{self.encounter.name}” hold different "
                "wounds. Type “keep fight” or “keep sheet” first."
            )
        before, self._label = self.log, label
        if self.is_alone:
            with self.encounter.all_or_nothing():
                change(self.encounter)
                if not self.encounter.state.open:
                    self._store(label)
        else:
            self._campaign.fights.step(self.encounter, change)
        after = self.log
        changed = compress(count(), map(ne, before, after))
        return after[next(changed, len(before)) :]

    def _trade(self, line: str) -> list[Line]:
        from arpdesk.storage import trading

        if self.is_alone and self.waiting:
            raise Refusal(ANSWER_FIRST)
        written = trading.run_line(self._campaign, self.id, line)
        self.follow()
        return written

    def _store(self, label: str) -> None:
        encounter, first = self.encounter, self._stored[0][0]

        def store(draft: Character) -> None:
            sheets.store(encounter.rules, encounter.fight, self.who, draft)
            draft.log = log.as_stored(first.log, encounter.log)

        before, self._shown = self._shown, self.game.edited(first, store)
        place = next(n for n in reversed(range(len(self._stored))) if self._stored[n][0] is before)
        self._stored[place + 1 :] = [(self._shown, encounter.position)]
        self._campaign.add(label, [self._shown])

    def _write_note(self, text: str) -> list[Line]:
        """The log leaves the words out, so that deleting the entry removes them for good."""
        if not text.strip():
            raise Refusal("Say what to write in the journal, after “note”.")
        written = [Line("head", f"{self._campaign.character(self.id).name} writes in the journal")]

        def edit(draft: Character) -> None:
            journal.write(draft, text)
            draft.log = log.as_stored(draft.log, written)

        self._campaign.edit("write in the journal", self.id, edit)
        return written

    def _edit_possessions(self, line: str) -> list[Line]:
        """Money is no part of a fight, so it changes by an ordinary edit of the character."""
        written: list[Line] = []

        def edit(draft: Character) -> None:
            change, reason = typed_change(line[6:], draft.money)
            written.append(Line("head", upkeep_of(self.game).change_money(draft, change, reason)))
            draft.log = log.as_stored(draft.log, written)

        self._campaign.edit(line, self.id, edit)
        self.follow()
        return written


def still_open(open: OpenPrompt) -> str:
    keys = ", ".join(f"{n} for “{each.label}”" for n, each in enumerate(open.question.choices, 1))
    if declines := open.question.declines:
        keys += f", or n for “{declines.label}”"
    return f"Answer “{open.question.title}” first. Type {keys or 'your die'}."
