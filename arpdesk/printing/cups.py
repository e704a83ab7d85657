"""Handing a PDF to CUPS, which is how Linux prints."""

import subprocess
from collections.abc import Mapping

from arpdesk.core.errors import Refusal
from arpdesk.printing import fonts

PATIENCE = 60  # seconds


def send(pdf: bytes, printer: str, title: str, options: Mapping[str, str]) -> None:
    """Queue the PDF on a printer, with these options of CUPS."""
    # CUPS refuses a title of more than 255 bytes, or with a control character.
    command = ["lp", "-d", printer, "-t", " ".join(fonts.printable(title).split())[:60]]
    for name, value in options.items():
        quoted = value.replace("\\", "\\\\").replace('"', '\\"')
        command += ["-o", f'{name}="{quoted}"']
    try:
        done = subprocess.run(command, input=pdf, capture_output=True, timeout=PATIENCE)
    except FileNotFoundError:
        raise Refusal(
            "Printing needs the program lp, from the package cups-client. "
            "Install that, or export a PDF and print it from a viewer."
        ) from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"The queue of {printer} did not answer within a minute.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().removeprefix("lp: ")
        raise Refusal(f"{printer} did not take the job. {cause}")
