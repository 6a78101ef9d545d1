"""The per-user folders in which each platform expects a program to keep things."""

import os

import platformdirs


def cache_folder() -> str:
    """For what can be made again."""
    return platformdirs.user_cache_dir("pybasic", appauthor=False)


def data_folder() -> str:
    """For what the user has fetched."""
    return platformdirs.user_data_dir("pybasic", appauthor=False)


def state_folder() -> str:
    """For history and unsaved work."""
    # pybasic obeys XDG_STATE_HOME on Windows too, where platformdirs would miss the work that is kept there.
    if os.path.isabs(chosen := os.environ.get("XDG_STATE_HOME", "")):
        return os.path.join(chosen, "pybasic")
    return platformdirs.user_state_dir("pybasic", appauthor=False)
