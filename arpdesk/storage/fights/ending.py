"""The end of a fight as one step of the campaign, so that Undo reopens it with its sheets."""

from copy import copy

from arpdesk.core.errors import Refusal
from arpdesk.core.history import Step
from arpdesk.engine.commands import Resume
from arpdesk.engine.encounter import Encounter, Outcome
from arpdesk.engine.replay import replay
from arpdesk.storage.campaign import Campaign, Documents
from arpdesk.storage.fights.setup import EncounterSetup


class _Ending:
    """Closes and reopens one fight. It holds the history that an ended fight's file drops."""

    def __init__(self, campaign: Campaign, encounter: Encounter, outcome: Outcome) -> None:
        self.encounter, self._campaign, self._outcome = encounter, campaign, outcome
        self._earlier = copy(encounter)

    def __call__(self, back: bool) -> None:
        encounter, campaign = self.encounter, self._campaign
        if (campaign.encounters.get(encounter.id) or encounter) is not encounter:
            raise Refusal(f"Another program has changed “{encounter.name}” since that step.")
        if back:
            _check_free(campaign, encounter)
            encounter.reopen(self._earlier)
        else:
            encounter.close(self._outcome)
        encounter.can_cross_end = True
        campaign.encounters.touch(encounter)


def end(campaign: Campaign, encounter: Encounter, outcome: Outcome, after: Documents) -> None:
    """End the fight and change these documents, as one step that is saved as a whole."""
    ending = _Ending(campaign, encounter, outcome)
    campaign.change(f"the end of “{encounter.name}”", after, also=ending)


def undo_or_redo(campaign: Campaign, encounter: Encounter, back: bool) -> None:
    """Reopen the fight, or end it again in the same way."""
    history = campaign.history
    if back:
        campaign.undo_earlier(next(each for each in history.done if _ends(each, encounter)))
    elif history.undone and _ends(history.undone[-1], encounter):
        campaign.redo()
    else:
        forget(campaign, encounter)
        raise Refusal("The campaign has changed since. Press the flag to end the fight again.")


def resume(campaign: Campaign, encounter: Encounter) -> None:
    """Let an ended fight go on from its last state. Its history is gone, so this is no step."""
    _check_free(campaign, encounter)
    resumed = replay(encounter.rules, encounter.fight, Resume(), (), encounter.seed)
    encounter.start_from(resumed.fight, encounter.log + resumed.lines)
    campaign.encounters.touch(encounter)


def forget(campaign: Campaign, encounter: Encounter) -> None:
    """Keep Redo from ending a reopened fight that has since gone another way."""
    encounter.can_cross_end = False
    if any(_ends(step, encounter) for step in campaign.history.undone):
        campaign.history.undone.clear()


def _ends(step: Step[Documents], encounter: Encounter) -> bool:
    return isinstance(step.also, _Ending) and step.also.encounter is encounter


def _check_free(campaign: Campaign, encounter: Encounter) -> None:
    ids = filter(None, (each.character_id for each in encounter.fight.combatants))
    EncounterSetup(campaign).check_free(encounter, filter(None, map(campaign.get, ids)))
