"""What the window does about an error that nothing expected."""

from PySide6.QtCore import Qt

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.session import Notice, Session, preferences
from arpdesk.gui.sharing.file_dialogs import open_externally
from arpdesk.storage import error_log
from arpdesk.storage.disk import files


def report(error: BaseException, session: Session | None) -> None:
    """Save what can be saved, log the error, and say where the log is."""
    if session and isinstance(error, Refusal):
        session.noticed.emit(Notice(str(error)))
        return
    where = error_log.record(error)
    if not session:
        _could_not_start(str(error) if isinstance(error, Refusal) else where)
        return
    work = "Your work is saved." if _saves(session) else "Your latest changes are not saved."
    text = f"arpdesk met an unexpected error. {work} {where}"
    session.noticed.emit(Notice(text, "Open the log", session.reported(open_log)))


def open_log() -> None:
    """Show the log in the system's viewer. The added entry gives even an empty log the versions."""
    files.make_folder(error_log.path().parent)
    error_log.note("The log was opened.")
    open_externally(error_log.path())


def _saves(session: Session) -> bool:
    """Try to save, and return whether that worked."""
    try:
        return session.save()
    except Exception:  # the error may be in showing the result
        return False


def _could_not_start(where: str) -> None:
    from PySide6.QtWidgets import QMessageBox  # a good start does not need it

    for name in ("page", "character", "encounter"):  # the next start must not meet it again
        preferences().remove(name)
    box = QMessageBox(QMessageBox.Icon.Critical, "arpdesk", f"arpdesk could not start. {where}")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
