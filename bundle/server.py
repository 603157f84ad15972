"""What Claude Desktop runs from the bundle."""

import os
import sys

from limbica.surfaces.entry.main import main

os.chdir(os.path.expanduser("~"))  # Its chats have no folder, so they are personal.
sys.argv[1:] = ["mcp"]
main()
