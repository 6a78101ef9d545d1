"""Says what might have been meant by a name that is not a file's."""

import os
from difflib import get_close_matches

from basic.listing.shipped import shipped_games


def explain_missing(name: str) -> str:
    if os.path.isdir(name):
        listings = [os.path.join(name, file) for file in _files(name) if file.lower().endswith(".bas")]
        return "that is a folder; name a listing" + (f" in it, such as {listings[0]}" if listings else "")
    folder, wanted = os.path.split(name)
    known = {} if folder else {game: game for game in shipped_games()}
    known |= {_stem(file): os.path.join(folder, file) for file in _files(folder or ".")}
    near = [known[stem] for stem in get_close_matches(_stem(wanted)[:255], known, cutoff=0.7)]
    near = [path for path in near if path != name]  # a broken link
    if near:
        return f"there is no such file; did you mean {' or '.join(near)}?"
    if folder:
        return "there is no such file" if os.path.isdir(folder) else f"there is no folder {folder}"
    return f"there is no such file, and the shipped games are {', '.join(shipped_games())}"


def _stem(file: str) -> str:
    return os.path.splitext(file)[0].lower()


def _files(folder: str) -> list[str]:
    """Listings come last, so that GAME.BAS is suggested rather than GAME.DAT."""
    try:
        with os.scandir(folder) as entries:
            files = [entry.name for entry in entries if not entry.is_dir()]
    except (OSError, ValueError):
        return []
    return sorted(files, key=lambda file: (file.lower().endswith(".bas"), file))
