"""Builds dist/gmscreen, which runs without Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from notices import write_notices
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(__file__).resolve().parent
BUILD, DIST, ICON = HERE.parent / "build", HERE.parent / "dist", HERE.parent / "resources/icons/gmscreen.svg"


def draw_icon() -> None:
    """PyInstaller turns this into the .ico or .icns that the platform wants."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(BUILD / "icon.png"))


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon()
    # On Windows, conda's Python keeps SQLite and other libraries here, where PyInstaller doesn't look.
    if (conda_libraries := Path(sys.base_prefix, "Library", "bin")).is_dir():
        os.environ["PATH"] += f"{os.pathsep}{conda_libraries}"
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(HERE / "gmscreen.spec")], check=True)
    bundle = DIST / "gmscreen"
    libraries = (BUILD / "libraries.txt").read_text(encoding="utf-8").splitlines()
    write_notices(bundle / "licences", map(Path, libraries))
    if sys.platform == "darwin":
        shutil.copytree(bundle / "licences", DIST / "licences", dirs_exist_ok=True)
    else:
        shutil.copytree(
            HERE / ("windows" if sys.platform == "win32" else "linux"), bundle, dirs_exist_ok=True
        )
        shutil.copy(ICON, bundle)
    print(f"Built {bundle}")


if __name__ == "__main__":
    main()
