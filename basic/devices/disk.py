"""The files that a program has open."""

from collections.abc import Callable
from typing import BinaryIO


class Disk:
    def __init__(
        self, folder: str, *, may_change_old_files: bool, confirm: Callable[[str], bool] | None = None
    ) -> None:
        self.folder, self.may_change_old_files, self.confirm = folder, may_change_old_files, confirm
        self.files: dict[int, BinaryIO] = {}

    def close_all(self) -> None:
        while self.files:
            self.files.popitem()[1].close()

    def flush(self) -> None:
        for file in self.files.values():
            file.flush()
