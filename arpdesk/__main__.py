import sys

from arpdesk.cli import main

sys.exit(main())
