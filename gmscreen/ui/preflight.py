"""Saying what to install or do when Qt can't start, in place of its abort."""

import ctypes
import os
import sys

# Library -> its package on Debian and Ubuntu, and on Fedora.
CORE_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def missing(libraries: dict[str, tuple[str, str]]) -> dict[str, tuple[str, str]]:
    absent = {}
    for name, packages in libraries.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(name)
        except OSError:
            absent[name] = packages
    return absent


def display_problem() -> str:
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform != "linux" or any(os.environ.get(name) for name in wanted):
        return ""
    return (
        "There is no display to open a window on: DISPLAY and WAYLAND_DISPLAY are not set. "
        "Run gmscreen from a "
        "desktop session, or connect with “ssh -X”. The commands in “gmscreen --help” need no display."
    )


def diagnosis(detail: str) -> str:
    """Explain why Qt failed to start. This runs only after a failure, so a good launch pays nothing."""
    if absent := missing(CORE_LIBRARIES | X11_LIBRARIES):
        debian, fedora = (" ".join(dict.fromkeys(names)) for names in zip(*absent.values(), strict=True))
        return (
            f"The window needs system libraries that are not installed: {', '.join(absent)}.\n"
            f"  Debian or Ubuntu: sudo apt install {debian}\n  Fedora: sudo dnf install {fedora}"
        )
    if "could not connect to display" in detail:
        return (
            f"Can't connect to the display {os.environ.get('DISPLAY', '')!r}. "
            "Run gmscreen from a desktop session, "
            "or set DISPLAY to one that is running."
        )
    return f"Qt can't start: {detail}"
