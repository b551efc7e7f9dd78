"""Draw the two examples' maps into resources/examples: python scripts/example_maps.py"""

from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

RESOURCES = Path(__file__).parent.parent / "resources"
SIZE, FINE = (1200, 800), 3  # drawn three times too large, and scaled down to smooth the lines
INK, WATER, PAPER = "#3b3129", "#a9c7cf", "#f3ead3"
Point = tuple[float, float]


def curved(points: list[Point]) -> list[Point]:
    for _ in range(4):
        cuts = (
            (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
            for (x1, y1), (x2, y2) in pairwise(points)
            for share in (0.25, 0.75)
        )
        points = [points[0], *cuts, points[-1]]
    return points


def fine(points: list[Point]) -> list[Point]:
    return [(x * FINE, y * FINE) for x, y in points]


class Drawing:
    def __init__(self, font: str) -> None:
        self._image = Image.new("RGB", (SIZE[0] * FINE, SIZE[1] * FINE), PAPER)
        self._draw, self._font = ImageDraw.Draw(self._image), next((RESOURCES / "fonts").glob(font))

    def line(self, points: list[Point], colour: str = INK, width: int = 2) -> None:
        self._draw.line(fine(points), colour, width * FINE, "curve")

    def band(self, points: list[Point], colour: str, width: int) -> None:
        """Draw a road or a river: a curve with an inked edge."""
        for shade, radius in ((INK, width / 2 + 2), (colour, width / 2)):
            self._draw.line(fine(curved(points)), shade, int(radius * 2 * FINE))
            for centre in fine(curved(points)):
                self._draw.circle(centre, radius * FINE, shade)

    def shape(self, points: list[Point], colour: str) -> None:
        self._draw.polygon(fine(points), colour, INK, 2 * FINE)

    def block(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self._draw.circle((x * FINE, y * FINE), radius * FINE, colour, INK, 2 * FINE)

    def words(self, x: float, y: float, text: str, size: int = 26) -> None:
        font = ImageFont.truetype(str(self._font), size * FINE)
        self._draw.text((x * FINE, y * FINE), text, INK, font, "mm", stroke_width=9, stroke_fill=PAPER)

    def save(self, name: str) -> None:
        small = self._image.resize(SIZE, Image.Resampling.LANCZOS).quantize(48)
        small.save(RESOURCES / "examples" / name, optimize=True)


def route() -> None:
    town, random = Drawing("SpecialElite*.ttf"), Random(94)
    for x in range(20, 1180, 84):
        for y in range(100, 780, 68):
            if random.random() < 0.72:
                shade = random.choice(("#dccdb0", "#d2bfa3", "#e3d8bd"))
                town.block(x, y, random.randint(48, 68), random.randint(36, 52), shade)
    town.band([(820, -20), (770, 250), (860, 470), (1040, 620)], WATER, 44)
    town.disc(1060, 650, 95, WATER)
    road: list[Point] = [(-20, 660), (330, 680), (300, 300), (620, 400), (980, 300), (1080, 540)]
    town.band(road, "#fffaf0", 34)
    town.line(curved(road), "#a3321f", 7)
    for x, y, name in ((150, 664, "Infirmary"), (400, 340, "Mangle Street"), (620, 372, "By request")):
        town.disc(x, y, 12, "white")
        town.words(x, y - 50, name)
    town.words(850, 270, "Canal bridge")
    town.words(300, 52, "Route 94, nights only", 42)
    town.save("route-94.png")


def valley() -> None:
    land, random = Drawing("IMF*.ttf"), Random(10)
    for left, top, count in ((60, 470, 46), (840, 540, 34), (380, 110, 12)):
        trees = [(left + random.uniform(0, 300), top + random.uniform(0, 230)) for _ in range(count)]
        for x, y in sorted(trees, key=lambda tree: tree[1]):
            land.line([(x, y), (x, y + 26)])
            land.disc(x, y, random.uniform(12, 18), random.choice(("#a9b98a", "#93a877")))
    land.band([(-20, 380), (260, 420), (640, 400), (900, 430), (1220, 350)], "#e2cf9f", 16)
    land.band([(900, 412), (930, 300), (1000, 230)], "#e2cf9f", 10)
    land.band([(760, -40), (780, 170), (600, 400), (660, 600), (520, 840)], WATER, 92)
    for step in range(6):
        land.disc(596 + step * 17, 408 + step % 2 * 6, 7, "#cfc8b8")
    land.shape([(520, 384), (528, 350), (552, 340), (570, 362), (562, 386)], "#b8b0a0")
    for row in range(7):
        land.line([(1060, 130 + row * 16), (1170, 140 + row * 16)], "#9a8452")
    land.block(960, 180, 76, 44, "#e6d7b8")
    land.shape([(950, 180), (998, 142), (1046, 180)], "#b5773f")
    for x, y, name in ((150, 345, "From the hills"), (1080, 430, "To market"), (1000, 105, "Tull's farm")):
        land.words(x, y, name, 30)
    land.words(230, 60, "The Heron valley", 48)
    land.save("heron-valley.png")


if __name__ == "__main__":
    route()
    valley()
