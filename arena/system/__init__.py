"""What differs between operating systems. `windows/` is imported only there."""

import sys

WINDOWS = sys.platform == "win32"
