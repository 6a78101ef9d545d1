"""The per-user folders in which each platform expects a program to keep things."""

import os
import sys


def cache_folder() -> str:
    """For what can be made again."""
    return _folder("XDG_CACHE_HOME", "~/.cache", "~/Library/Caches")


def state_folder() -> str:
    """For history and unsaved work."""
    return _folder("XDG_STATE_HOME", "~/.local/state", "~/Library/Application Support")


def _folder(variable: str, on_unix: str, on_mac: str) -> str:
    usual = {"win32": os.environ.get("LOCALAPPDATA", "~/AppData/Local"), "darwin": on_mac}
    chosen = os.environ.get(variable, "")
    base = chosen if os.path.isabs(chosen) else os.path.expanduser(usual.get(sys.platform, on_unix))
    return os.path.join(base, "pybasic")
