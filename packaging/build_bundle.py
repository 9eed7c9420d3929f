"""Builds the desktop bundle in `dist/lexassist`. It needs `pip install ".[bundle]"`."""

import shutil
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
DRAWING = ROOT / "resources" / "icons" / "lexassist.svg"


def make_icon() -> Path:
    """The drawing, in the format that this system wants."""
    suffix = {"win32": ".ico", "darwin": ".icns"}.get(sys.platform, ".png")
    icon = BUILD / f"lexassist{suffix}"
    BUILD.mkdir(exist_ok=True)
    reader = QImageReader(str(DRAWING))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(icon)):
        sys.exit(f"lexassist: Qt could not make {icon} from {DRAWING}.")
    return icon


def main() -> None:
    icon = make_icon()
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    PyInstaller.__main__.run([*options, str(HERE / "lexassist.spec"), "--", str(icon)])
    shutil.copy(ROOT / "docs" / "credits.md", DIST / "lexassist")
    if sys.platform == "linux":
        for file in (icon, HERE / "lexassist.desktop", HERE / "add-to-menu.sh"):
            shutil.copy(file, DIST / "lexassist")
    print(f"The bundle is in {DIST}.")


if __name__ == "__main__":
    main()
