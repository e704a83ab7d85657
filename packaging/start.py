"""Where a bundle starts."""

import os
import sys

from arpdesk.__main__ import main

# PyInstaller points this at the bundle, and the loader has read it by now. Left so, it would make
# a file manager or browser that arpdesk opens load our Qt in place of its own.
os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
sys.exit(main())
