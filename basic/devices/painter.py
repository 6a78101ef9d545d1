"""Draws a screen on a terminal. Many times a second, a thread sends the cells that have changed."""

import threading
from contextlib import suppress
from functools import cache

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import DEFAULT_ATTRS

from basic.devices.screen import Look, Screen

FRAME_SECONDS = 0.02
BORDER_COLUMNS = 2
NOTE = Look("000000", "ffff55")
Cell = tuple[str, Look]


class Picture:
    """What the terminal is to show: rows of cells from its top left, and the cursor's place if it shows."""

    def __init__(self, screen: Screen, rows: int, columns: int) -> None:
        width, (codes, colours) = screen.width, screen.visible()
        look = cache(screen.look)
        cells = [
            (screen.glyphs[code], look(code, colour)) for code, colour in zip(codes, colours, strict=False)
        ]
        cursor = screen.row * width + min(screen.column, width - 1)
        if typing := screen.typing:
            start, text = screen.row * width + screen.column, "".join(typing)
            text = text[max(0, start + len(text) + 1 - len(cells)) :]  # its end, if it runs off the screen
            cells[start : start + len(text)] = [(key, look(screen.blank, screen.colour)) for key in text]
            cursor = max(start + len(text) - len(typing[1]), start)
        self.rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        row, column = divmod(cursor, width)
        if rows >= screen.height + 2 and columns >= width + 2 * BORDER_COLUMNS:
            self._add_border(screen.palette[screen.border])
            row, column = row + 1, column + BORDER_COLUMNS
        elif columns < width or rows < screen.height - all(glyph == " " for glyph, _ in self.rows[-1]):
            hidden = max(0, row + 2 - rows)  # the cursor's row stays in view
            note = f"Window too small: {columns}x{rows}, needs {width}x{screen.height}"
            self.rows = [*self.rows[hidden : hidden + rows - 1], [(key, NOTE) for key in note]]
            row -= hidden
        self.rows = [cells[:columns] for cells in self.rows[:rows]]
        self.cursor = (row, min(column, columns - 1)) if typing or screen.shows_cursor else None

    def _add_border(self, colour: str) -> None:
        side = [(" ", Look(colour, colour))] * BORDER_COLUMNS
        rows = [side + row + side for row in self.rows]
        self.rows = [side[:1] * len(rows[0]), *rows, side[:1] * len(rows[0])]


def _is_empty(row: list[Cell]) -> bool:
    return all(glyph == " " and look.paper == "000000" for glyph, look in row)


class Painter:
    """Between `start` and `stop` it owns the terminal. It uses no second screen, so the picture stays."""

    def __init__(self, output: Output, screen: Screen) -> None:
        self._output, self.screen = output, screen
        self._depth = ColorDepth.from_env() or output.get_default_color_depth()
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self._shown: list[list[Cell]] = []
        self._layout: object = None
        self._state: object = None
        self.wants_bell = False

    def start(self) -> None:
        if not self._thread:
            self._stopping.clear()
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            self._stopping.set()
            thread.join()

    def _run(self) -> None:
        output, self._layout, self._state = self._output, None, None
        with suppress(OSError):  # the terminal has gone
            output.write_raw("\r\n" * output.get_size().rows)  # what was there goes into the scrollback
            output.disable_autowrap()
            try:
                self._paint()
                while not self._stopping.wait(FRAME_SECONDS):
                    self._paint()
                self._paint()
            finally:
                self._leave()

    def _paint(self) -> None:
        output, screen, size = self._output, self.screen, self._output.get_size()
        if self.wants_bell:
            self.wants_bell = False
            output.bell()
        if (state := (size, screen.appearance())) == self._state:
            return
        self._state, picture = state, Picture(screen, *size)
        output.hide_cursor()
        if (layout := (size, [len(row) for row in picture.rows])) != self._layout:
            self._layout, self._shown = layout, [[] for _ in picture.rows]
            output.reset_attributes()
            output.cursor_goto(1, 1)
            output.erase_down()
        self._send_changes(picture.rows)
        if picture.cursor:
            output.cursor_goto(picture.cursor[0] + 1, picture.cursor[1] + 1)
            output.show_cursor()
        output.flush()

    def _send_changes(self, rows: list[list[Cell]]) -> None:
        output, place, pen = self._output, None, None
        for row, (cells, shown) in enumerate(zip(rows, self._shown, strict=True)):
            for column, (glyph, look) in enumerate(cells if cells != shown else ()):
                if shown and shown[column] == (glyph, look):
                    continue
                if place != (row, column):
                    output.cursor_goto(row + 1, column + 1)
                if pen != look:
                    attributes = DEFAULT_ATTRS._replace(color=look.ink, bgcolor=look.paper, blink=look.blinks)
                    output.set_attributes(attributes._replace(hidden=look.ink == look.paper), self._depth)
                output.write(glyph)
                place, pen = (row, column + 1), look
        self._shown = rows

    def _leave(self) -> None:
        """Puts the cursor below all that can be seen."""
        output = self._output
        used = [number for number, row in enumerate(self._shown, 1) if not _is_empty(row)]
        output.reset_attributes()
        output.cursor_goto(max(used, default=1), 1)
        output.write_raw("\r\n" if used else "")
        output.erase_down()
        output.enable_autowrap()
        output.show_cursor()
        output.flush()
