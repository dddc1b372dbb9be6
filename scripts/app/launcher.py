"""What is double-clicked on Windows and macOS. It starts `manors` with no terminal, and ends at once.

It must end: macOS would not start it again for a second double click while it ran.
"""

import os
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    subprocess.Popen(
        [Path(sys.executable).with_stem("manors")],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
