"""A tag that is secret on one character is secret on every character of the campaign."""

from collections.abc import Iterable, Iterator

from arpdesk.core.character import Character
from arpdesk.core.text import fold
from arpdesk.storage.campaign import Campaign


def of(campaign: Campaign) -> set[str]:
    """Return the campaign's secret tags, folded. Characters in the trash count too."""
    return {fold(tag) for listing in campaign.listings.values() for tag in listing.secret_tags}


def marked(campaign: Campaign, characters: Iterable[Character]) -> Iterator[Character]:
    """Yield copies in which each tag that is secret anywhere in the campaign is marked so.

    Every export starts with this, in case the GM gave the tag and forgot that it was secret.
    """
    secret = of(campaign)
    for character in characters:
        copy = character.model_copy()
        copy.hide_tags(secret)
        yield copy
