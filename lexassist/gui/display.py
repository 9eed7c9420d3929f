"""Qt aborts the process if it cannot open a window. These checks come first, and say what to do."""

import ctypes
import os
import re
import sys
from importlib import import_module
from pathlib import Path

from lexassist.errors import LexAssistError

# What Qt's X11 plug-in needs and a small system may lack, with Debian's name for each package.
_XCB_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_QT_PACKAGES = "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon0"
_NO_DISPLAY = "Run the editor in a desktop session, or use `lexassist check FILE`."


def require_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    uses_x11 = sys.platform == "linux" and platform == "xcb"
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise LexAssistError(f"There is no display. {_NO_DISPLAY}")
    _require_qt()
    if uses_x11:
        _require_xcb_plugin()
        _require_x_server()


def _require_qt() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        if library := re.match(r"\S+\.so\S*(?=:)", str(error)):
            raise LexAssistError(f"Qt needs {library[0]}. On Debian or Ubuntu: apt install {_QT_PACKAGES}") from error
        raise LexAssistError(f"Qt cannot be loaded ({error}). Run: pip install PySide6-Essentials") from error


def _require_xcb_plugin() -> None:
    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)) / "platforms" / "libqxcb.so"
    if problem := _loading_problem(str(plugin)):
        missing = " ".join(package for library, package in _XCB_LIBRARIES.items() if _loading_problem(library))
        advice = f"On Debian or Ubuntu: apt install {missing}" if missing else f"Install this one: {problem}"
        raise LexAssistError(f"Qt lacks system libraries. {advice}")


def _loading_problem(library: str) -> str:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return ""


def _require_x_server() -> None:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: a server may reset when its last client leaves, just as Qt connects.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise LexAssistError(f"The display {os.environ['DISPLAY']} cannot be opened. {_NO_DISPLAY}")
