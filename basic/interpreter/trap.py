"""ON ERROR and RESUME."""

from basic.errors import BasicError, Code
from basic.syntax.program import line_number

DIRECT_LINE = 65535
"""ERL, after an error in a line that has no number."""


class Trap:
    def __init__(self) -> None:
        self.handler: int | None = None
        self.caught: BasicError | None = None
        """The error that the handler is dealing with."""
        self.failed_at = 0
        self.code, self.line = 0, 0

    def catch(self, error: BasicError, failed_at: int) -> int:
        """The handler's address. With no handler, or inside it, the error goes on to end the run."""
        error.at = failed_at if error.at is None else error.at
        line = line_number(error.at)
        self.code, self.line = int(error.code), DIRECT_LINE if line is None else line
        if self.handler is None or self.caught:
            self.caught = None
            raise error
        self.caught, self.failed_at = error, failed_at
        return self.handler

    def turn_off(self) -> None:
        """Inside the handler, this gives up on the error."""
        self.handler = None
        if self.caught:
            raise self.caught

    def resume(self) -> int:
        if not self.caught:
            raise BasicError(Code.RESUME_WITHOUT_ERROR, "no error is being handled")
        self.caught, self.code = None, 0
        return self.failed_at
