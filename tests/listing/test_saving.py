import errno
import os

import pytest

from basic.errors import ListingError
from basic.listing.listing import to_text
from basic.listing.saving import write_atomically


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.bas").write_text("OLD")
    return tmp_path / "old.bas"


def test_only_a_program_that_looks_damaged_is_marked():
    assert to_text({10: ' PRINT "A', 20: " PRNT\nX"}) == '10 PRINT "A\n20 PRNT\n\rX\n'
    assert to_text({10: " A=1 20 END"}) == "# pybasic: load as written\n10 A=1 20 END\n"


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_the_mode_and_a_link_survive(old):
    old.chmod(0o750)
    (link := old.with_name("link.bas")).symlink_to(old)
    write_atomically(str(link), "É\n")
    assert (old.read_bytes(), old.stat().st_mode & 0o777, link.is_symlink()) == ("É\n".encode(), 0o750, True)


def test_a_failure_leaves_the_file_and_no_litter(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ListingError, match="no space left"):
        write_atomically(str(old), "NEW")
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "OLD")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("old.bas", "read-only"), (".", "folder"), ("no/x", "no such folder"), ("\0", "file name")],
)
def test_refusals(old, name, cause):
    old.chmod(0o444)
    with pytest.raises(ListingError, match=cause):
        write_atomically(os.path.join(old.parent, name), "NEW")
    assert old.read_text() == "OLD"
