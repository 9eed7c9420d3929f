# PyInstaller's description of the one-folder bundle. Run it through build_bundle.py, which supplies the icon.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICON = sys.argv[1]

# Commands and the public API are imported by name.
own_modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in (ROOT / "lexassist").rglob("*.py")
    if not path.name.startswith("__")
]

data = [(ROOT / name, f"lexassist_data/{name}") for name in ("resources", "models")]
data += [(ROOT / "docs" / "credits.md", "lexassist_data/docs")]
data += collect_data_files("wordfreq", includes=["data/*_en.msgpack.gz"])
data += collect_data_files("lemminflect", includes=["resources/*.csv*"])
data += copy_metadata("lexassist", recursive=True)  # every library's licence

UNUSED_MODULES = [
    "readline",  # GNU Readline is under the GPL
    "en_core_web_sm",  # downloaded on first use
    "PySide6.QtNetwork",
    "huggingface_hub", "hf_xet",  # installed with tokenizers, and never used
    "matplotlib", "mypy", "pandas", "pytest", "tkinter", "torch", "transformers",
]  # fmt: skip

# Qt plug-ins bring whole libraries with them, such as GTK, so only those of a desktop window are kept.
UNUSED_QT = [
    "translations/", "egldeviceintegrations/", "generic/", "imageformats/", "xcbglintegrations/",
    "qeglfs", "qgtk3", "qlinuxfb", "qminimal", "qvkkhrdisplay", "qvnc", "virtualkeyboard",
    "Qt6Egl", "Qt6Network", "Qt6Pdf", "Qt6Qml", "Qt6Quick",
]  # fmt: skip


def is_used(entry):
    target, source = (Path(name).as_posix() for name in entry[:2])
    if "imageformats/" in target and "qsvg" in target:
        return True
    return "PySide6/" not in target + source or not any(part in target for part in UNUSED_QT)


analysis = Analysis(
    [HERE / "launcher.py"],
    pathex=[ROOT],
    datas=data,
    hiddenimports=own_modules,
    hookspath=[HERE / "hooks"],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    # The desktop's libraries must match its drivers and fonts. Python's own, and X11's small helpers, travel with us.
    analysis.exclude_system_libraries(
        ["libbz2*", "libcrypto*", "libffi*", "liblzma*", "libpython*", "libsqlite3*", "libssl*", "libuuid*"]
        + [f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")]
    )

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="lexassist",
    icon=None if sys.platform == "linux" else ICON,
    # One program is both editor and command line. On Windows it hides a console that it opened itself.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, filter(is_used, analysis.binaries), filter(is_used, analysis.datas), name="lexassist")
if sys.platform == "darwin":
    BUNDLE(folder, name="LexAssist.app", icon=ICON)
