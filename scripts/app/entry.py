"""The app's `manors`."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    # PyInstaller points Linux's loader at the app's libraries, which would break the browser that we open.
    # Our own child processes then have to set themselves up afresh.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    multiprocessing.freeze_support()

    from manors.cli import main

    main()
