"""Type sizes and inks. The one accent is dark enough to print as near-black."""

from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_LEFT
from reportlab.lib.styles import ParagraphStyle

from gmscreen.documents.layouts import LAYOUTS, NOTE_PITCH, Layout, PropType
from gmscreen.documents.typesetting import fonts

INK = HexColor("#1d1a17")
ACCENT = HexColor("#7a2e12")
MUTED = HexColor("#5b554e")
HAIRLINE = HexColor("#b9b1a5")
TINT = HexColor("#f3efe7")
CELL = "cell"  # the name of every style that is used in a table

BLUE_INK = HexColor("#1c2a5a")
_PROP_FONTS = {  # for text, and for titles
    "hand": (fonts.HAND, fonts.EMPHASES[fonts.HAND][0]),
    "typed": (fonts.TYPED, fonts.TYPED),
    "news": (fonts.NEWS, fonts.NEWS_BOLD),
    "poster": (fonts.POSTER, fonts.POSTER),
}
_SIDES: dict[str, Any] = {"left": TA_LEFT, "centre": TA_CENTER, "justified": TA_JUSTIFY}


def _as_a_prop(styles: dict[str, ParagraphStyle], prop: PropType, title_scale: float, size: float) -> None:
    scales = dict(zip(("title", "h1", "h2", "h3"), (title_scale, *prop.heading_scales), strict=True))
    is_by_hand = prop.fonts == "hand"
    for name in ("body", "quote", "cell", "head", *scales):
        font, points = _PROP_FONTS[prop.fonts][name in (*scales, "head")], size * scales.get(name, 1)
        fonts.load(font)
        ink = BLUE_INK if is_by_hand else INK
        style = styles[name] = styles[name].clone(name, fontName=font, fontSize=points, textColor=ink)
        style.bulletFontName, style.leading = font, points * (1.05 if name in scales else prop.lead)
        if name not in ("cell", "head"):
            style.alignment = _SIDES["centre" if name in scales and not is_by_hand else prop.text_side]
        if is_by_hand:  # the writing keeps to the ruled lines
            style.leading, style.spaceBefore, style.spaceAfter = NOTE_PITCH, 0, 0
        elif prop.text_side == "justified" and name == "body":
            style.firstLineIndent, style.spaceAfter = size, size * 0.15
        elif name in ("title", "h1") and prop.has_capital_titles:
            style.textTransform = "uppercase"


def styles_for(layout: Layout, enlarged: float = 1) -> dict[str, ParagraphStyle]:
    size, on_card, compact = layout.text_size * enlarged, layout.is_card, layout.is_compact
    centred = TA_CENTER if layout.is_centred else TA_LEFT
    is_screen = layout is LAYOUTS["screen"]

    def style(
        font: str, scale: float, after: float = 0, before: float = 0, lead: float = 1.3, **more: Any
    ) -> ParagraphStyle:
        fonts.load(font)
        points = size * scale
        settings = {"textColor": INK, "bulletFontName": font, "bulletFontSize": points, **more}
        return ParagraphStyle(
            font,
            fontName=font,
            fontSize=points,
            leading=points * lead,
            spaceAfter=after * size,
            spaceBefore=before * size,
            **settings,
        )

    written = fonts.ITALIC if layout.is_italic else fonts.TEXT
    in_world = layout.is_in_world
    in_tables = 0.82 if on_card else 0.76
    heading = {"keepWithNext": True, "lead": 1.15}
    styles = {
        "body": style(written, 1, after=0.22 if compact else 0.5, lead=1.2 if compact else 1.3),
        "event": style(fonts.TEXT, 0.95, after=0.4, leftIndent=size * 1.3, lead=1.22),
        "quote": style(fonts.ITALIC, 1, after=0.5, leftIndent=size * 2, rightIndent=size * 2),
        "small": style(fonts.LABEL, 0.72, after=0.35, textColor=MUTED),
        "summary": style(
            fonts.TEXT,
            0.98,
            after=1.2,
            before=1.1,
            backColor=TINT,
            borderPadding=6,
            leftIndent=6,
            rightIndent=6,
        ),
        "title": style(
            fonts.DISPLAY,
            layout.title_scale,
            after=0.2,
            lead=1.1,
            alignment=centred,
        ),
        "subtitle": style(fonts.ITALIC, 1 if on_card else 1.15, after=0.2, textColor=MUTED),
        "kicker": style(fonts.LABEL_BOLD, 0.7, after=0.35, textColor=ACCENT),
        "h1": style(
            fonts.DISPLAY, 1.65, after=0.4, before=1.5, textColor=ACCENT, alignment=centred, **heading
        ),
        "h2": style(
            fonts.DISPLAY,
            1.3,
            after=0.3,
            before=0.8 if is_screen else 1.1,
            textColor=ACCENT if is_screen else INK,
            alignment=centred,
            **heading,
        ),
        "h3": style(
            fonts.DISPLAY,
            1.05,
            after=0.2,
            before=0.4 if on_card else 0.7 if compact else 0.9,
            textColor=ACCENT,
            **heading,
        ),
        "cell": style(fonts.TEXT, 0.95) if in_world else style(fonts.LABEL, in_tables),
        "head": style(fonts.BOLD, 0.95) if in_world else style(fonts.LABEL_BOLD, in_tables),
        "front": style(fonts.ITALIC, 1.15, after=0.5, alignment=TA_CENTER),
        "figure": style(fonts.LABEL_BOLD, 1.3 if on_card else 1.8, lead=1.2, alignment=TA_CENTER),
        "lesser figure": style(fonts.LABEL_BOLD, 1 if on_card else 1.25, lead=1.2, alignment=TA_CENTER),
        "caption": style(fonts.LABEL, 0.68, textColor=MUTED, alignment=TA_CENTER),
        "margin": style(fonts.LABEL, 7.5 / size, textColor=MUTED),
    }
    if layout.prop:
        _as_a_prop(styles, layout.prop, layout.title_scale, size)
    return styles
