"""History and unsaved work are looked for where every release has kept them."""

import os

import platformdirs
import pytest
from platformdirs import macos, unix, windows

from basic.folders import cache_folder, state_folder

SYSTEMS = {
    unix.Unix: ".local/state/pybasic",
    macos.MacOS: "Library/Application Support/pybasic",
    windows.Windows: "AppData/Local/pybasic",
}


@pytest.fixture(params=SYSTEMS)
def system(request, monkeypatch, tmp_path):
    monkeypatch.setattr(platformdirs, "PlatformDirs", request.param)
    monkeypatch.setattr(windows, "get_win_folder", lambda _name: str(tmp_path / "AppData" / "Local"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return request.param


@pytest.mark.parametrize("ignored", ["", "relative/folder"])
def test_the_usual_state_folder(system, monkeypatch, tmp_path, ignored):
    monkeypatch.setenv("XDG_STATE_HOME", ignored)
    assert state_folder() == str(tmp_path / SYSTEMS[system])


def test_xdg_state_home_is_obeyed_on_every_system(system, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "chosen"))
    assert state_folder() == str(tmp_path / "chosen" / "pybasic")


def test_with_no_home_nothing_can_be_kept(monkeypatch):
    def fail(*_arguments, **_options):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.setattr(platformdirs, "PlatformDirs", fail)
    for folder in (state_folder(), cache_folder()):
        with pytest.raises(OSError):
            os.makedirs(folder)
