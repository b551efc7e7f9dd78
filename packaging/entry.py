"""Where both of the bundle's programs start."""

import sys
from multiprocessing import freeze_support
from pathlib import Path

if __name__ == "__main__":
    freeze_support()  # the worker process is this same program, started again
    if Path(sys.executable).stem == "gmscreen-gui":
        from gmscreen.ui.launch import main as open_window

        sys.exit(open_window())
    from gmscreen.cli import main

    sys.exit(main())
