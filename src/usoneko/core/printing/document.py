"""A PDF in the making: pages, captions, and grids of things to cut out."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from usoneko.core.options import one_of
from usoneko.core.printing import fonts
from usoneko.core.text import Text
from usoneko.locale import LANGUAGES

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 14 * mm
INK, SOFT, FAINT = HexColor("#23201e"), HexColor("#6b645c"), HexColor("#cfc8bc")
RED, BLUE, GREEN, TINT = HexColor("#c5332a"), HexColor("#25407f"), HexColor("#17734a"), HexColor("#f6f1e7")

_MARK_GAP, _MARK_LENGTH = 1.5 * mm, 3 * mm


class Grid(NamedTuple):
    left: float
    top: float
    columns: int
    rows: int
    width: float  # of one cell
    height: float

    @property
    def right(self) -> float:
        return self.left + self.columns * self.width

    @property
    def bottom(self) -> float:
        return self.top - self.rows * self.height

    def corners(self) -> Iterator[tuple[float, float]]:
        """Each cell's lower left corner, in reading order."""
        for row in range(self.rows):
            for column in range(self.columns):
                yield self.left + column * self.width, self.top - (row + 1) * self.height


class Document:
    def __init__(self, title: Text, paper: str, language: str, duplex: bool = False) -> None:
        fonts.register()
        self.width, self.height = PAPERS[one_of("paper", paper.lower(), [*PAPERS])]
        self.language = one_of("lang", language.lower(), LANGUAGES)
        self.title = self.words(title)
        self._duplex = duplex
        self._file = BytesIO()
        self._stamps: dict[str, Callable[[], None]] = {}
        self.canvas = Canvas(
            self._file,
            (self.width, self.height),
            # The default, Helvetica, would not be embedded. (The stubs take this name for a number.)
            initialFontName=fonts.REGULAR,  # type: ignore[arg-type]
            lang=self.language,
            invariant=True,
        )
        self.canvas.setTitle(self.title)
        self.canvas.setAuthor("Usoneko")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if duplex else "Simplex")

    def words(self, text: Text | str) -> str:
        return text.render(self.language) if isinstance(text, Text) else text

    def centred(self, x: float, y: float, text: Text | str, size: float, colour: Color = INK) -> None:
        self.canvas.setFont(fonts.BOLD, size)
        self.canvas.setFillColor(colour)
        self.canvas.drawCentredString(x, y, self.words(text))

    def grid(self, columns: int, rows: int, width: float, height: float, top: float | None = None) -> Grid:
        """Centred, so that it falls on itself when the sheet is turned over."""
        top = (self.height + rows * height) / 2 if top is None else top
        return Grid((self.width - columns * width) / 2, top, columns, rows, width, height)

    def stamp(self, name: str, x: float, y: float, draw: Callable[[], None]) -> None:
        """Places a picture that is stored once, so that every copy of it is exactly the same."""
        self._stamps.setdefault(name, draw)
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.doForm(name)
        self.canvas.restoreState()

    def cut_marks(self, grid: Grid) -> None:
        """Outside the grid, so that no line is left on a card's edge to tell it from the others."""
        near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
        marks = []
        for x in (grid.left + column * grid.width for column in range(grid.columns + 1)):
            marks += [(x, grid.top + near, x, grid.top + far), (x, grid.bottom - near, x, grid.bottom - far)]
        for y in (grid.top - row * grid.height for row in range(grid.rows + 1)):
            marks += [(grid.left - near, y, grid.left - far, y), (grid.right + near, y, grid.right + far, y)]
        self.rule(marks, INK)

    def rule(
        self, lines: Sequence[tuple[float, float, float, float]], colour: Color, dashed: bool = False
    ) -> None:
        self.canvas.saveState()
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(0.4)
        self.canvas.setDash([2, 2] if dashed else [])
        self.canvas.lines(lines)
        self.canvas.restoreState()

    def end_page(self, caption: Text, reverse: Callable[[], None] | None = None) -> None:
        """In duplex every page has a reverse, blank or not, so that the whole file prints in one go."""
        self.canvas.setFont(fonts.REGULAR, 6.5)
        self.canvas.setFillColor(SOFT)
        self.canvas.drawCentredString(self.width / 2, 6 * mm, f"{self.title}  |  {self.words(caption)}")
        self.canvas.showPage()
        if self._duplex:
            if reverse:
                reverse()
            self.canvas.showPage()

    def finish(self) -> bytes:
        for name, draw in self._stamps.items():
            self.canvas.beginForm(name)
            draw()
            self.canvas.endForm()
        self.canvas.save()
        return self._file.getvalue()
