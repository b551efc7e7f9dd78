"""Sunlight and Darkness, and text zoom."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from gmscreen import preferences
from gmscreen.paths import resource

ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
_BASE_PIXELS = 13


class Colours(NamedTuple):
    """A theme. Every ink meets WCAG AA on every surface, and `edge` meets 3:1; a test holds them to it."""

    window: str
    base: str
    raised: str
    tint: str
    text: str
    muted: str
    accent: str
    fault: str
    on_accent: str
    edge: str
    line: str


THEMES = {
    "sunlight": Colours(
        window="#f1ede4",
        base="#fffdf8",
        raised="#e6e0d3",
        tint="#f8e3c4",
        text="#221e19",
        muted="#5c554a",
        accent="#8f4200",
        fault="#a31f1f",
        on_accent="#ffffff",
        edge="#857c6c",
        line="#d3cbbb",
    ),
    "darkness": Colours(
        window="#17181b",
        base="#0f1012",
        raised="#26282d",
        tint="#3d2f18",
        text="#dedad2",
        muted="#a9a59c",
        accent="#e6ab52",
        fault="#ff958a",
        on_accent="#1a1306",
        edge="#6f7178",
        line="#33353b",
    ),
}


class _Current:
    choice = "system"
    zoom = 100
    colours = THEMES["sunlight"]
    installed = False


current = _Current()


def scaled(pixels: float) -> int:
    return round(pixels * current.zoom / 100)


def font(scale: float = 1, bold: bool = False, struck: bool = False) -> QFont:
    """Return the theme's font at this scale and style. The font is shared, so don't change it."""
    return _font(scaled(_BASE_PIXELS * scale), bold, struck)


@cache
def _font(pixels: int, bold: bool, struck: bool) -> QFont:
    made = QFont("Inter")
    made.setPixelSize(pixels)
    made.setBold(bold)
    made.setStrikeOut(struck)
    return made


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def install() -> None:
    if not current.installed:
        current.installed = True
        for name in ("Inter-Regular", "Inter-Bold"):
            QFontDatabase.addApplicationFont(str(resource("fonts", f"{name}.ttf")))
        _application().setStyle("Fusion")
        _application().setWindowIcon(QIcon(str(resource("icons", "gmscreen.svg"))))
        _application().styleHints().colorSchemeChanged.connect(lambda _: apply(current.choice, current.zoom))
    saved = preferences.load()
    apply(saved.theme, saved.zoom)


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.raised), QColor(c.window))
    for colour, roles in (
        (c.base, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (c.muted, (role.PlaceholderText,)),
        (c.tint, (role.Highlight,)),
        (c.accent, (role.Accent, role.Link)),
    ):
        for own in roles:
            palette.setColor(own, QColor(colour))
    for own in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, own, QColor(c.edge))
    return palette


def apply(choice: str, zoom: int) -> None:
    application = _application()
    dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    system_theme = "darkness" if dark else "sunlight"
    name = choice if choice in THEMES else system_theme
    current.choice = choice
    current.zoom = zoom if zoom in ZOOMS else 100
    current.colours = THEMES[name]
    sizes = {
        key: scaled(pixels)
        for key, pixels in {"text": _BASE_PIXELS, "small": 12, "large": 17, "box": 14}.items()
    }
    sheet = resource("themes", "window.qss").read_text(encoding="utf-8")
    values = {**current.colours._asdict(), "icons": resource("icons", name).as_posix()}
    for key, value in (*values.items(), *((f"{key}-size", f"{size}px") for key, size in sizes.items())):
        sheet = sheet.replace(f"${{{key}}}", value)
    if sheet != application.styleSheet():
        application.setFont(font())
        application.setPalette(_palette(current.colours))
        application.setStyleSheet(sheet)
