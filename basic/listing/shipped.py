"""The games that come with pybasic."""

import os


def shipped_games() -> dict[str, str]:
    """The path of each, by its name."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    for parent in (package, os.path.dirname(package)):  # in a wheel, and in a checkout
        folder = os.path.join(parent, "programs")
        if os.path.isdir(folder):
            files = sorted(name for name in os.listdir(folder) if name.endswith(".bas"))
            return {name.removesuffix(".bas"): os.path.join(folder, name) for name in files}
    return {}
