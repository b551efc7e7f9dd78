"""Each style of handout on screen: its type and paper, in the player window and as a thumbnail."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPen, QPixmap

from gmscreen.paths import resource


class PaperLook(NamedTuple):
    font: str  # its file
    paper: str
    ink: str
    scale: float = 1.1
    is_centred: bool = False
    is_framed: bool = False


LOOKS = {
    "plain": PaperLook("Alegreya-Regular", "#f5f3ee", "#1d1a17"),
    "letter": PaperLook("Alegreya-Italic", "#f8f4ea", "#3a2014", 1.2, is_framed=True),
    "parchment": PaperLook("Alegreya-Regular", "#ead9b0", "#2e2010", 1.2),
    "postcard": PaperLook("Alegreya-Italic", "#eef1ee", "#1d1a17", 1.2, is_centred=True, is_framed=True),
    "note": PaperLook("Caveat-Medium", "#faf3cd", "#1c2a5a", 1.55),
    "typed": PaperLook("SpecialElite-Regular", "#f3efe0", "#1d1a17", 1),
    "clipping": PaperLook("OldStandard-Regular", "#dedacd", "#151515"),
    "poster": PaperLook("IMFellEnglish-Regular", "#efdfb6", "#1d1a17", 1.45, is_centred=True, is_framed=True),
}


@cache
def font_of(style: str) -> QFont:
    name = LOOKS[style].font
    families = QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFont(str(resource("fonts", f"{name}.ttf")))
    )
    return QFont(families[0], italic=name.endswith("Italic")) if families else QFont()


def thumbnail(style: str, size: QSize) -> QPixmap:
    look, picture = LOOKS[style], QPixmap(size * 2)
    picture.fill(QColor(look.paper))
    box, font = QRectF(picture.rect()), QFont(font_of(style))
    font.setPixelSize(round(box.height() * 0.36 * look.scale**0.5))
    with QPainter(picture) as painter:
        painter.setPen(QPen(QColor(look.ink), 2))
        painter.setFont(font)
        if look.is_framed:
            painter.drawRect(box.adjusted(4, 4, -4, -4))
        painter.drawText(
            box.adjusted(0, 0, 0, -box.height() * 0.35),
            Qt.AlignmentFlag.AlignCenter,
            "AA" if style == "poster" else "Aa",
        )
        margin = box.width() * (0.32 if look.is_centred else 0.18)
        for share in (0.64, 0.73, 0.82):
            painter.drawLine(QLineF(margin, box.height() * share, box.width() - margin, box.height() * share))
    return picture
