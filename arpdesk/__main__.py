import gc
import os
import sys


def _report(_kind: type[BaseException], error: BaseException, _trace: object) -> None:
    from arpdesk.storage import error_log

    print(f"arpdesk met an unexpected error. {error_log.record(error)}", file=sys.stderr)


def main() -> int:
    sys.excepthook = _report
    # Starting makes many objects and no garbage. The window turns collection on once it is up.
    gc.disable()
    # Nor is there any call for other packages' pydantic plug-ins, which are slow to search for.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if getattr(sys, "frozen", False):  # in a bundle, a forecast's workers start here too
        import multiprocessing

        multiprocessing.freeze_support()
    from arpdesk import quick_classes

    quick_classes.install()
    from arpdesk import cli

    status = cli.main()
    gc.freeze()  # or Python would search all that is left for garbage, just to exit
    return status


if __name__ == "__main__":
    sys.exit(main())
