"""Which files the app carries, and which it leaves out."""

from pathlib import Path, PurePath

SOURCE = Path(__file__).resolve().parents[2] / "src"
PACKAGE = SOURCE / "manors"
ICON = PACKAGE / "web" / "static" / "app" / "icon-512.png"

# Our libraries can import these, and never do for us.
UNUSED_MODULES = [
    *("_tkinter", "tkinter", "readline", "curses", "pydoc_data", "setuptools", "pkg_resources"),
    *(
        "numpy.f2py",
        "numpy.testing",
        "pygments",
        "PIL._avif",
        "PIL._imagingft",
    ),
]
# Every Linux desktop has these, and its own are at least as new as the wheels need.
_SYSTEM_LIBRARIES = {"libstdc++.so.6", "libgcc_s.so.1"}


def data_files() -> list[Path]:
    """All of the package that is not imported. That includes the migrations, which Alembic reads."""
    return [
        path
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file()
        and "__pycache__" not in path.parts
        and (path.suffix != ".py" or PACKAGE / "storage" / "migrations" in path.parents)
    ]


def locales() -> set[str]:
    """Babel's data for a catalogue such as pt_BR builds on that for pt, and all on the root's."""
    names = {"root", "en", *(path.stem for path in (PACKAGE / "locale").glob("*.po"))}
    return names | {name.partition("_")[0] for name in names}


def is_used(name_in_app: str) -> bool:
    path = PurePath(name_in_app)
    if path.parts[:2] == ("babel", "locale-data"):
        return path.stem in locales()
    return path.name not in _SYSTEM_LIBRARIES
