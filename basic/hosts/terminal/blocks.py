"""Draws a picture in block characters, four dots to a cell, and lays the screen's text over it as text."""

from functools import cache, lru_cache
from itertools import groupby, pairwise
from operator import itemgetter

from basic.devices.picture import Picture
from basic.devices.screen import Look, Screen
from basic.hosts.cells import Cell, Cells
from basic.patterns import lazy_pattern

QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
CELL_SHAPE = 2.1
"""A terminal's cell is about this many times as tall as it is wide."""
GRAPHIC = lazy_pattern("[\u2500-\u259f\u25e2-\u25e5\U0001fb00-\U0001fbff]")
"""Lines and blocks are part of the picture, and so are scaled with it."""
PHRASE = lazy_pattern(r"\S+(?: {1,2}\S+)*")


class Blocks:
    """Rows of cells that fit in a terminal's window, and the cursor's row and column if it shows."""

    def __init__(self, screen: Screen, rows: int, columns: int) -> None:
        picture, self._cells, self._width = screen.picture(), Cells(screen), screen.width
        self._height, self._columns = _size(picture, screen, rows, columns)
        self.rows = _in_blocks(self._without_text(picture, screen.height), self._height, self._columns)
        self.cursor: tuple[int, int] | None = None
        free = 0  # the first row that has no text yet
        for row, (top, bottom) in enumerate(_spans(self._height, screen.height)):
            target = min(max((top + bottom - 1) // 2, free), self._height - 1)
            if self._write_text(row, target):
                free = target + 1

    def _is_text(self, place: int) -> bool:
        return self._cells.is_text[place] and not GRAPHIC.match(self._cells.all[place][0])

    def _without_text(self, picture: Picture, height: int) -> Picture:
        """Returns the picture with only the paper of each cell of text, whose letters would be blots."""
        pixels, palette = bytearray(picture.pixels), list(picture.palette)
        columns = _spans(picture.width, self._width)
        for row, (top, bottom) in enumerate(_spans(picture.height, height)):
            places = range(row * self._width, (row + 1) * self._width)
            papers = [self._cells.all[place][1].paper if self._is_text(place) else "" for place in places]
            for paper, run in groupby(zip(papers, columns, strict=True), key=itemgetter(0)):
                if not paper:
                    continue
                if paper not in palette:
                    palette.append(paper)
                spans = [span for _, span in run]
                left, right = spans[0][0], spans[-1][1]
                for start in range(top * picture.width, bottom * picture.width, picture.width):
                    pixels[start + left : start + right] = bytes([palette.index(paper)]) * (right - left)
        return picture._replace(pixels=bytes(pixels), palette=tuple(palette))

    def _write_text(self, row: int, target: int) -> bool:
        """Each phrase begins at its scaled place, and its letters stay together. Says if there were any."""
        start, cells = row * self._width, self._cells
        text = [
            cells.all[place][0] if self._is_text(place) else " "
            for place in range(start, start + self._width)
        ]
        if cells.cursor is not None and cells.cursor // self._width == row:
            text[cells.cursor - start] = "_"
        phrases, end = list(PHRASE.finditer("".join(text))), 0
        for phrase in phrases:
            left = min(phrase.start() * self._columns // self._width, self._columns - len(phrase[0]))
            left = max(left, end)
            places = range(start + phrase.start(), start + phrase.end())
            for column, place in zip(range(left, self._columns), places, strict=False):
                glyph, look = cells.all[place]
                self.rows[target][column] = (glyph if self._is_text(place) else " ", look)
                if place == cells.cursor:
                    self.cursor = target, column
            end = left + len(places) + 1
        return bool(phrases)


def _size(picture: Picture, screen: Screen, rows: int, columns: int) -> tuple[int, int]:
    """Keeps the proportions, except that text needs its columns, and a coarse picture whole cells."""
    shape = picture.proportions * CELL_SHAPE
    height = min(rows, max(round(columns / shape), screen.height))
    if picture.width <= columns and picture.height <= 2 * rows:
        height = max(2 * height // picture.height, 1) * picture.height // 2
        return height, min(round(height * shape / picture.width), columns // picture.width) * picture.width
    return height, min(columns, max(round(height * shape), screen.width))


@cache
def _spans(length: int, count: int) -> list[tuple[int, int]]:
    """Divides a length into so many parts, none of them empty."""
    edges = [length * part // count for part in range(count + 1)]
    return [(start, max(stop, start + 1)) for start, stop in pairwise(edges)]


def _in_blocks(picture: Picture, height: int, columns: int) -> list[list[Cell]]:
    """Where several pixels make one dot, the picture's rarest colour wins, so that thin lines survive."""
    counts = dict.fromkeys(picture.palette, 0)
    for index, colour in enumerate(picture.palette):
        counts[colour] += picture.pixels.count(index)
    colours = tuple(sorted(counts, key=lambda colour: -counts[colour]))
    ranks = picture.pixels.translate(bytes(map(colours.index, picture.palette)).ljust(256, b"\0"))
    dots = [
        _dots(ranks[top * picture.width : bottom * picture.width], picture.width, 2 * columns)
        for top, bottom in _spans(picture.height, 2 * height)
    ]
    return [list(_cells(*pair, colours)) for pair in zip(dots[::2], dots[1::2], strict=True)]


@lru_cache(maxsize=1024)
def _dots(band: bytes, width: int, count: int) -> bytes:
    rows = {band[start : start + width] for start in range(0, len(band), width)}
    merged = bytes(map(max, *rows)) if len(rows) > 1 else band
    return bytes(max(merged[left:right]) for left, right in _spans(width, count))


@lru_cache(maxsize=512)
def _cells(upper: bytes, lower: bytes, colours: tuple[str, ...]) -> tuple[Cell, ...]:
    fours = list(zip(upper[::2], upper[1::2], lower[::2], lower[1::2], strict=True))
    cells = {dots: _cell(dots, colours) for dots in set(fours)}
    return tuple(map(cells.__getitem__, fours))


def _cell(dots: tuple[int, ...], colours: tuple[str, ...]) -> Cell:
    paper, ink = min(dots), max(dots)
    glyph = QUADRANTS[sum(1 << place for place, rank in enumerate(dots) if rank != paper)]
    return glyph, Look(colours[ink], colours[paper], is_inverse=paper == ink != 0)
