"""Putting sheets and logs on the clipboard, and sending a duel to the other player."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from arpdesk.core import statblock
from arpdesk.core.sheet import Sheet
from arpdesk.engine.log import Line, markdown
from arpdesk.gui.base.session import Notice, Session
from arpdesk.gui.sharing.file_dialogs import save_as
from arpdesk.printing.chat_formats import discord_messages, log_bbcode, sheet_bbcode
from arpdesk.storage.disk import files

if TYPE_CHECKING:
    from arpdesk.engine.encounter import Encounter


def copy(session: Session, text: str) -> None:
    QGuiApplication.clipboard().setText(text)
    session.said.emit("Copied")


def copy_for_discord(session: Session, text: str, nth: int = 1) -> None:
    """Copy one of the Discord messages that the text takes, and offer to copy the next."""
    messages = discord_messages(text)
    copy(session, messages[nth - 1])
    if nth < len(messages):
        said = f"Copied message {nth} of {len(messages)}. Paste it, then copy the next."
        copy_next = partial(copy_for_discord, session, text, nth + 1)
        session.noticed.emit(Notice(said, "Copy the next", copy_next))


def copy_sheet(session: Session, sheet: Sheet, style: str) -> None:
    if style == "discord":
        copy_for_discord(session, statblock.markdown(sheet))
    else:
        styles = {"markdown": statblock.markdown, "bbcode": sheet_bbcode}
        copy(session, styles.get(style, statblock.plain_text)(sheet))


def copy_log(session: Session, title: str, lines: Sequence[Line], is_for_a_forum: bool) -> None:
    """Copy lines of a log as BBCode for a forum, or else as Markdown for Discord."""
    if is_for_a_forum:
        copy(session, log_bbcode(lines))
    else:
        copy_for_discord(session, markdown(title, lines))


def send_duel(session: Session, parent: QWidget, duel: "Encounter") -> None:
    """Ask where to save a duel for the other player, unless it cannot be sent."""
    from arpdesk.storage.fights import by_post

    file = by_post.send(session.campaign, duel)
    save_as(session, parent, f"{files.slug(duel.name)}.json", lambda: file)
