# Run by build_bundle.py, which makes the icon first.
import re
import sys
from pathlib import Path

from gmscreen import __version__

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / "icon.png")
PACKAGES = (ROOT / "gmscreen", ROOT / "rules" / "gmrules")
# Qt plug-ins that we don't use, and that would bring in GTK, QML or code under the GPL.
UNWANTED = re.compile(r"gtk3|virtualkeyboard|Qt6?(Qml|Quick|Pdf)|qpdf|[/\\]translations[/\\]", re.IGNORECASE)


def own_files():
    for package in PACKAGES:
        for path in package.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path, path.relative_to(package.parent)


# Every module is listed, however late it is imported. Alembic reads its scripts as files.
modules, data = [], [(str(ROOT / "resources"), "gmscreen/resources")]
for path, inside in own_files():
    if path.suffix == ".py" and "migrations" not in inside.parts:
        modules.append(".".join(inside.with_suffix("").parts).removesuffix(".__init__"))
    else:
        data.append((str(path), str(inside.parent)))

analysis = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT), str(ROOT / "rules")],
    datas=data,
    hiddenimports=[*modules, "PySide6.QtSvg"],
    # readline is under the GPL. The rest are development tools that libraries import if they can.
    excludes=["readline", "tkinter", "mypy", "pytest", "hypothesis", "setuptools", "pygments", "psutil"],
    # It is under the LGPL, so it stays as files that a user can replace.
    module_collection_mode={"bidi": "py"},
)


def needed(binaries):
    """Drops unwanted plug-ins, and the libraries that only they load."""
    from PyInstaller.depend.bindepend import get_imports

    kept = [entry for entry in binaries if not UNWANTED.search(entry[0])]
    if sys.platform != "linux":
        return kept
    from_system = {name for name, source, _ in kept if source.startswith(("/lib", "/usr/lib")) and "/" not in name}
    roots = (source for name, source, _ in kept if name not in from_system)
    loaded = {Path(name).name for source in roots for name, _ in get_imports(source)}
    return [entry for entry in kept if entry[0] not in from_system - loaded or "libpython" in entry[0]]


binaries = needed(analysis.binaries)
data = [entry for entry in analysis.datas if not UNWANTED.search(entry[0])]
(ROOT / "build" / "libraries.txt").write_text("\n".join(source for _, source, _ in binaries), encoding="utf-8")
archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
        argv_emulation=not console,  # how macOS hands over a double-clicked file
    )
    for name, console in (("gmscreen-gui", False), ("gmscreen", True))
]
folder = COLLECT(*programs, binaries, data, name="gmscreen")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="gmscreen.app",
        icon=ICON,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "gmscreen-gui",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "gmscreen campaign",
                    "CFBundleTypeExtensions": ["gmscreen"],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
