"""What a game says about its stat blocks, and the fields that every game's stat blocks have."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar, Generic, TypeVar

from arpdesk.core.blocks import lines, phases
from arpdesk.core.blocks.model import DEGREES, Degree, Phase, StatBlock, Vocabulary
from arpdesk.core.blocks.phases import Phased
from arpdesk.core.character import Character
from arpdesk.core.content import Entry, Library
from arpdesk.core.errors import Refusal, about
from arpdesk.core.field_types import Field
from arpdesk.core.text import split_list

C = TypeVar("C", bound=Character)
NPCS_ONLY = "only an NPC can be a stat block."


class BlockRules(ABC, Generic[C]):
    """A game's rules for stat blocks. Its `System` holds them, and its fields include `fields`."""

    life: ClassVar[str]  # the id of the number that phases follow, such as "health"
    # The form's examples in this game's words, by the name of a box or of its hint, such as
    # "attacks" and "attacks_hint".
    examples: ClassVar[Mapping[str, str]] = {}
    flags: ClassVar[Mapping[str, str]] = {}  # the label of each field of yes or no in the form

    @abstractmethod
    def numbers(self, character: C) -> Mapping[str, str]:
        """Return the label of each field that holds a number, in the order of the form."""

    @abstractmethod
    def vocabulary(self, character: C) -> Vocabulary: ...

    @abstractmethod
    def abilities(self, library: Library) -> list[Entry]:
        """Return the entries that the form offers for the field `abilities`."""

    @abstractmethod
    def flatten(self, character: C) -> None:
        """Replace a draft's build with a stat block that has the same numbers."""

    def convert(self, character: C) -> None:
        """Turn the draft of an NPC into a stat block, unless it is one."""
        if character.kind == "pc":
            raise Refusal(NPCS_ONLY)
        if not character.block:
            with about("The stat block"):
                self.flatten(character)

    def scale(self, character: C, percent: int) -> None:
        """Give a draft's stat block this share of its life, its damage and its healing."""
        from arpdesk.core.blocks.scaling import scaled

        with about("The scaled stat block"):
            words = self.vocabulary(character)
            character.block = scaled(block_of(character), self.life, words, percent)

    def phased(self, character: C) -> Iterator[tuple[Phase, Phased]]:
        """Yield each phase in order, with how things stand once it has begun."""
        if (block := character.block) and block.phases:
            state = Phased(block, character.resistances, self.vocabulary(character))
            for phase in block.phases_in_order(block.numbers.get(self.life, 0)):
                yield phase, (state := state.then(phase))

    def fields(self) -> dict[str, Field]:
        """Return the fields `attacks`, `powers`, `phases`, `resists`, `vulnerable` and `immune`."""
        return {
            "attacks": Field(self._attacks, self._set_attacks),
            "powers": Field(self._powers, self._set_powers, True),
            "phases": Field(self._phases, _set_phases, True),
            **{
                degree: Field(partial(self._types, degree), partial(self._set_types, degree), True)
                for degree in DEGREES
            },
        }

    def _attacks(self, character: C) -> str:
        if not character.block:
            return ""
        words = self.vocabulary(character)
        return ", ".join(lines.attack_line(each, words) for each in character.block.attacks)

    def _set_attacks(self, character: C, text: str, _library: Library) -> None:
        if not (attacks := lines.read_attacks(text, self.vocabulary(character))):
            raise Refusal("a stat block needs at least one attack.")
        if not character.block and not any(character.references()):
            character.kind = "npc"  # with no build to lose, its attacks say what it is
        self.convert(character)
        character.block = block_of(character).changed(attacks=attacks)

    def _powers(self, character: C) -> str:
        powers = character.block.powers if character.block else ()
        return "\n".join(lines.power_line(each, self.vocabulary(character)) for each in powers)

    def _set_powers(self, character: C, text: str, _library: Library) -> None:
        powers = lines.read_powers(text, self.vocabulary(character))
        character.block = block_of(character).changed(powers=powers)

    def _phases(self, character: C) -> str:
        held = character.block.phases if character.block else ()
        return "\n".join(phases.phase_line(each, self.vocabulary(character).life) for each in held)

    def _types(self, degree: Degree, character: C) -> list[str]:
        ids = character.resistances.get(degree, ())
        return [self.vocabulary(character).types.get(id, id).lower() for id in ids]

    def _set_types(self, degree: Degree, character: C, text: str, _library: Library) -> None:
        words = self.vocabulary(character)
        ids = list(dict.fromkeys(lines.type_named(name, words) for name in split_list(text)))
        lists = character.resistances | {degree: ids}
        character.resistances = {each: lists[each] for each in DEGREES if lists.get(each)}


def block_of(character: Character) -> StatBlock:
    """Return a character's stat block, or refuse if it is built in the usual way."""
    if not character.block:
        raise Refusal("only a stat block has these, and an NPC becomes one when it has attacks.")
    return character.block


def _set_phases(character: Character, text: str, _library: Library) -> None:
    read = phases.read_phases(text)
    character.block = block_of(character).changed(phases=read)
