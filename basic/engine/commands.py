"""The statements that only hand their arguments to a routine, apart from those for files."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, NoReturn

from basic.engine.items import ask_for_seed
from basic.engine.state import Halt, State
from basic.errors import BasicError, Code

HARDWARE = ("USR", "DEF USR", "CALL", "VARPTR", "INP", "OUT", "WAIT", "CLOAD", "CSAVE")
PROMPT_ONLY = ("AUTO", "CONT", "DELETE", "EDIT", "LLIST", "MERGE", "RENUM", "SAVE")


def command_routines(state: State) -> dict[str, Callable[..., Any]]:
    timer_readings = count(1)

    def randomize_timer() -> None:
        """The run's own seed stands in for the clock, so that --seed can repeat the game."""
        state.random.randomize(
            (state.seed * 2654435761 // 256 + next(timer_readings) * 40503) % 65536 - 32768
        )

    def set_width(width: int) -> None:
        state.follows_window = False
        state.head.obey_width(width)

    def set_printer_width(width: int) -> None:
        if state.printer is not state.head:
            state.printer.obey_width(width)

    def clear_screen() -> None:
        if state.console.clear_screen():
            state.head.column = 0

    def trace(is_on: bool) -> None:
        state.is_tracing, state.came_from_wend = is_on, False
        state.on_change()

    def list_lines(first: int, last: int) -> NoReturn:
        if state.dialect.printing.list_skips_line:
            state.head.new_line()
        for number, text in state.program.lines.items():
            if first <= number <= last:
                state.head.text(f"{number}{text}")
                state.head.new_line()
        raise Halt("end")

    return {
        **{word: partial(_refuse, f"{word} needs the real machine's hardware") for word in HARDWARE},
        **{word: partial(_refuse, f"{word} works only as a command at the prompt") for word in PROMPT_ONLY},
        "CLEAR": lambda *_sizes: state.clear(),
        "CLS": clear_screen,
        "ERROR": _raise_error,
        "LIST": list_lines,
        "NULL": lambda nulls: state.numeric.within(nulls, 0, state.dialect.most_nulls, "NULL's count"),
        "OPTION BASE": state.memory.set_base,
        "POKE": state.ram.__setitem__,
        "RANDOMIZE": lambda seed: state.random.randomize(seed),
        "RANDOMIZE TIMER": randomize_timer,
        "RANDOMIZE ASK": lambda: ask_for_seed(
            state.keyboard, state.head, state.numeric, state.random.randomize
        ),
        "TRON": partial(trace, True),
        "TROFF": partial(trace, False),
        "WIDTH": set_width,
        "WIDTH LPRINT": set_printer_width,
    }


def _refuse(hint: str, *_arguments: object) -> NoReturn:
    raise BasicError(Code.ILLEGAL_FUNCTION_CALL, hint)


def _raise_error(code: int) -> NoReturn:
    raise BasicError(code, f"the program raised error {code} itself")
