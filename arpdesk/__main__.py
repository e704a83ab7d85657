import gc
import sys


def main() -> int:
    # Starting makes many objects and no garbage. The window turns collection on once it is up.
    gc.disable()
    from arpdesk import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
