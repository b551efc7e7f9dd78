"""Type sizes and inks. The one accent is dark enough to print as near-black."""

from typing import Any, NamedTuple, cast

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_LEFT
from reportlab.lib.styles import ParagraphStyle

from gmscreen.documents import fonts
from gmscreen.documents.blocks import Layout

INK = HexColor("#1d1a17")
ACCENT = HexColor("#7a2e12")
MUTED = HexColor("#5b554e")
HAIRLINE = HexColor("#b9b1a5")
TINT = HexColor("#f3efe7")
CELL = "cell"  # the name of every style that is used in a table

_TEXT_SIZE: dict[Layout, float] = {
    "book": 11,
    "sheet": 10.5,
    "screen": 9.4,
    "cards": 9,
    "large-cards": 9,
    "plain": 12.5,
    "letter": 14,
    "parchment": 15,
    "postcard": 12,
    "note": 16,
    "typed": 11.5,
    "clipping": 9.6,
    "poster": 20,
    "small-cards": 9,
    "tents": 16,
    "map": 12,
    "wide-map": 12,
}
NOTE_PITCH = 20  # between a note's ruled lines
BLUE_INK = HexColor("#1c2a5a")


class Prop(NamedTuple):
    """The type of a handout's style, where that isn't the book's."""

    font: str
    title_font: str
    title_scale: float
    lead: float
    text_side: int = TA_LEFT
    title_side: int = TA_LEFT
    ink: Color = INK


PROPS: dict[Layout, Prop] = {
    "note": Prop(fonts.HAND, fonts.EMPHASES[fonts.HAND][0], 1.3, NOTE_PITCH / 16, ink=BLUE_INK),
    "typed": Prop(fonts.TYPED, fonts.TYPED, 1.5, 1.6, title_side=TA_CENTER),
    "clipping": Prop(fonts.NEWS, fonts.NEWS_BOLD, 2.2, 1.15, TA_JUSTIFY, TA_CENTER),
    "poster": Prop(fonts.POSTER, fonts.POSTER, 4, 1.2, TA_CENTER, TA_CENTER),
}


def _as_a_prop(styles: dict[str, ParagraphStyle], layout: Layout, size: float) -> dict[str, ParagraphStyle]:
    prop = PROPS[layout]
    scales = {"title": prop.title_scale, "h1": 1.35, "h2": 1.2, "h3": 1.1}
    scales |= {"h1": 2.2, "h2": 1.7, "h3": 1.9} if layout == "poster" else {}
    for name in ("body", "quote", "cell", "head", *scales):
        font, points = prop.title_font if name in (*scales, "head") else prop.font, size * scales.get(name, 1)
        fonts.load(font)
        style = styles[name] = styles[name].clone(name, fontName=font, fontSize=points, textColor=prop.ink)
        style.bulletFontName, style.leading = font, points * (1.05 if name in scales else prop.lead)
        if name not in ("cell", "head"):
            style.alignment = cast(Any, prop.title_side if name in scales else prop.text_side)
        if layout == "note":  # the writing keeps to the ruled lines
            style.leading, style.spaceBefore, style.spaceAfter = NOTE_PITCH, 0, 0
        elif layout == "clipping" and name == "body":
            style.firstLineIndent, style.spaceAfter = size, size * 0.15
        elif name in ("title", "h1") and layout in ("typed", "poster"):
            style.textTransform = "uppercase"
    return styles


_TITLE_SCALE: dict[Layout, float] = {
    "cards": 1.6,
    "large-cards": 1.6,
    "small-cards": 1.5,
    "screen": 2,
    "postcard": 2,
}


def styles_for(layout: Layout, enlarged: float = 1) -> dict[str, ParagraphStyle]:
    size = _TEXT_SIZE[layout] * enlarged
    on_card = layout.endswith("cards")
    compact = on_card or layout == "sheet"
    centred = TA_CENTER if layout in ("parchment", "postcard") else TA_LEFT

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

    written = fonts.ITALIC if layout in ("letter", "postcard") else fonts.TEXT
    in_world = layout in ("letter", "parchment", "postcard")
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
            _TITLE_SCALE.get(layout, 2.5),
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
            before=0.8 if layout == "screen" else 1.1,
            textColor=ACCENT if layout == "screen" else INK,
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
    return _as_a_prop(styles, layout, size) if layout in PROPS else styles
