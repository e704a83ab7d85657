"""Putting sheets and logs on the clipboard."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from arpdesk.core import statblock
from arpdesk.core.sheet import Sheet
from arpdesk.gui.base.session import Notice, Session
from arpdesk.printing.chat_formats import discord_messages, sheet_bbcode


def copy(session: Session, text: str) -> None:
    QGuiApplication.clipboard().setText(text)
    session.said.emit("Copied")


def copy_for_discord(session: Session, markdown: str, nth: int = 1) -> None:
    """Copy one of the Discord messages that the text takes, and offer to copy the next."""
    messages = discord_messages(markdown)
    copy(session, messages[nth - 1])
    if nth < len(messages):
        text = f"Copied message {nth} of {len(messages)}. Paste it, then copy the next."
        copy_next = partial(copy_for_discord, session, markdown, nth + 1)
        session.noticed.emit(Notice(text, "Copy the next", copy_next))


def copy_sheet(session: Session, sheet: Sheet, style: str) -> None:
    if style == "discord":
        copy_for_discord(session, statblock.markdown(sheet))
    else:
        styles = {"markdown": statblock.markdown, "bbcode": sheet_bbcode}
        copy(session, styles.get(style, statblock.plain_text)(sheet))
