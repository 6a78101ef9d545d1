"""What Windows has to be asked for, and other systems do by themselves."""

import sys

if sys.platform == "win32":
    import ctypes
    import msvcrt
    import os
    from collections.abc import Iterator
    from contextlib import contextmanager
    from ctypes import wintypes

    GENERIC_READ, GENERIC_WRITE = 0x8000_0000, 0x4000_0000
    SHARE_READ_WRITE_DELETE = 7
    CREATE_NEW, CREATE_ALWAYS, OPEN_EXISTING = 1, 2, 3
    PROCESS_ESCAPES = 4

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateFileW.restype = wintypes.HANDLE

    def console_mode(descriptor: int) -> int | None:
        """None for anything but a console. `isatty` is true of NUL too."""
        mode = wintypes.DWORD()
        return mode.value if _kernel.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)) else None

    @contextmanager
    def processing_escapes(descriptor: int) -> Iterator[bool]:
        """Has a console obey escape sequences, and says whether it can."""
        mode = console_mode(descriptor) or 0
        try:
            yield bool(_kernel.SetConsoleMode(_handle(descriptor), mode | PROCESS_ESCAPES))
        finally:
            _kernel.SetConsoleMode(_handle(descriptor), mode)

    def open_shared(path: str, flags: int) -> int:
        """As `os.open`, but the file can be renamed or deleted while it is open."""
        access = wintypes.DWORD(GENERIC_READ | (GENERIC_WRITE if flags & os.O_RDWR else 0))
        creation = CREATE_NEW if flags & os.O_EXCL else CREATE_ALWAYS if flags & os.O_TRUNC else OPEN_EXISTING
        handle = _kernel.CreateFileW(path, access, SHARE_READ_WRITE_DELETE, None, creation, 0, None)
        if handle == wintypes.HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)

    def _handle(descriptor: int) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))
