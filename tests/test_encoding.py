"""Bytes to text, for listings and for data files."""

import pytest

from basic.devices.sequential import InputFile
from basic.encoding import decode


@pytest.mark.parametrize("text", ["", "10 END", '10 PRINT "█▓▒"\n20 PRINT "°"\n', '10 PRINT "½\x01\x1b[2J"'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_however_unlike_prose_it_is(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_other_bytes_are_in_the_code_page():
    assert decode(b'PRINT "\x93\xc9\xcd\xbb"') == ('PRINT "“ÉÍ»"', "cp1252")
    assert decode(b'PRINT "\x93\xc9\xcd\xbb"', "cp437") == ('PRINT "ô╔═╗"', "cp437")
    assert decode(b'PRINT "\x81"') == ('PRINT "\x81"', "latin_1")


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xc3\xa9\n\x93\x1a", "\xc3\xa9\n\x93"),
        (b"\xc3\xa9\x1a", "\xc3\xa9"),
        (b"\xff\xfeAB\x1a", "\xff\xfeAB"),
        (b"\xfe\xffAB\0\0", "\xfe\xffAB\0\0"),
        ("π\n\x1a".encode("utf-8-sig"), "π\n"),
        ("é\n".encode(), "é\r\n"),
        (b"\xe9\x93\n", "\xe9\x93\r\n"),
        ("ANN,12\r\n".encode("utf-16"), "ANN,12\r\n"),
    ],
)
def test_a_data_file_is_decoded_only_if_basic_did_not_write_it(data, text):
    assert "".join(iter(InputFile("DATA", data).take, "")) == text
