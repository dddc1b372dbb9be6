"""What PyInstaller puts into the app. It runs this file, and supplies the names that are not imported."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import manors
from scripts.app import contents, licences

HERE = Path(SPECPATH)
ICON = None if sys.platform == "linux" else str(contents.ICON)

server = Analysis(
    [HERE / "entry.py"],
    hiddenimports=[
        *collect_submodules("manors", lambda name: not name.startswith("manors.envs")),
        *collect_submodules("chardet"),
    ],
    datas=[
        *((str(file), str(file.parent.relative_to(contents.SOURCE))) for file in contents.data_files()),
        *collect_data_files("chardet"),
    ],
    excludes=contents.UNUSED_MODULES,
)
server.datas = [entry for entry in server.datas if contents.is_used(entry[0])]
server.binaries = [entry for entry in server.binaries if contents.is_used(entry[0])]
carried = [Path(source) for _, source, _ in server.pure + server.binaries + server.datas]
(Path(workpath) / licences.NAME).write_text(licences.text(carried), encoding="utf-8")

programs = [EXE(PYZ(server.pure), server.scripts, exclude_binaries=True, name="manors", icon=ICON)]
if sys.platform != "linux":
    launcher = Analysis([HERE / "launcher.py"], excludes=contents.UNUSED_MODULES)
    programs.append(
        EXE(
            PYZ(launcher.pure),
            launcher.scripts,
            exclude_binaries=True,
            name="Play Manors",
            icon=ICON,
            console=False,
        )
    )
folder = COLLECT(*programs, server.binaries, server.datas, name="Manors")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Manors.app",
        icon=ICON,
        version=manors.__version__,
        bundle_identifier="games.manors.app",
        info_plist={
            "CFBundleExecutable": "Play Manors",
            "LSBackgroundOnly": False,
            "LSUIElement": True,  # The games are in the browser, so nothing stays in the Dock.
            "NSLocalNetworkUsageDescription": "Phones on your network can join a game.",
        },
    )
