"""Line editing by prompt-toolkit, which is slow to import, on the terminal's one queue of keys."""

from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys as Key
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from basic.repl.keys import LINE_END, PASTE_END, RETURN, Keys
from basic.repl.modes import ctrl_c_deferred


class LineEditor:
    """The options are PromptSession's."""

    def __init__(self, keys: Keys, **options: Any) -> None:
        self._keys = keys
        self._input: Any = create_input()
        if hasattr(self._input, "stdin_reader"):
            self._input.stdin_reader = keys  # two decoders could each get half of a character
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # a late report of the cursor's place would be taken for keys
        self.bindings = KeyBindings()
        self.bindings.add(Key.BracketedPaste)(self._paste)
        self.session: PromptSession[str] = PromptSession(
            input=self._input, output=output, key_bindings=self.bindings, enable_suspend=True, **options
        )

    def read(self, prompt: str = "", text: str = "") -> str | None:
        """A line that starts as `text`, or None for Ctrl-D. Ctrl-C raises KeyboardInterrupt."""
        early: list[KeyPress] = []
        Vt100Parser(early.append).feed_and_flush(self._keys.take())
        store_typeahead(self._input, early)
        self._is_interrupted = False
        try:
            with ctrl_c_deferred(self._interrupt):
                return self.session.prompt(
                    prompt,
                    default=text,
                    pre_run=self._obey_interrupt,
                    handle_sigint=False,
                    set_exception_handler=False,
                )
        except EOFError:
            return None
        except SystemExit:
            self.session.app.renderer.reset()  # SIGTERM may come where prompt-toolkit would not tidy up
            raise
        finally:
            self._take_back_unused_keys()

    def _interrupt(self) -> None:
        """Ctrl-C is a key to the editor, but just before it starts, and from `kill`, it is a signal."""
        self._is_interrupted = True
        if loop := self.session.app.loop:
            loop.call_soon_threadsafe(self._obey_interrupt)

    def _obey_interrupt(self) -> None:
        if self._is_interrupted and self.session.app.future and not self.session.app.is_done:
            self._give_up()

    def _give_up(self) -> None:
        self.session.app.erase_when_done = True
        self.session.app.exit(exception=KeyboardInterrupt)

    def _paste(self, event: KeyPressEvent) -> None:
        """The first row finishes this line, and the others wait for whatever reads next."""
        first, end, others = LINE_END.sub(RETURN, event.data).partition(RETURN)
        event.current_buffer.insert_text(first)
        if end:
            self._keys.add(others)
            event.current_buffer.validate_and_handle()

    def _take_back_unused_keys(self) -> None:
        if hasattr(self._input, "vt100_parser"):
            self._input.vt100_parser.feed(PASTE_END)  # it may be holding the first part of a paste
        unused = get_typeahead(self._input) + self._input.flush_keys()
        self._keys.add("".join(key.data for key in unused))
