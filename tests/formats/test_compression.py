import bz2
import gzip
import io
import lzma
import random
import zipfile

import numpy as np
import openpyxl
import pytest
from backports import zstd

from sweat_core.errors import SweatError
from sweat_core.formats.compression import unpack
from sweat_core.formats.files import File

TEXT = b"".join(b"line %d\n" % number for number in range(5000))


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return stream.getvalue()


def long_window(content):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(content) + packer.flush()


PACKERS = {
    "gzip": lambda content: gzip.compress(content, mtime=0),
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zstd": zstd.compress,
    "zstd, long window": long_window,
    "zip": lambda content: zipped({"a": content}),
    "gzip in zip": lambda content: zipped({"a": gzip.compress(content, mtime=0)}),
    "zip in gzip": lambda content: gzip.compress(zipped({"a": content}), mtime=0),
}
each_packer = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)


def contents(packed, **options):
    return {file.name: file.head(-1) for file in unpack(File.of("upload", packed), **options)}


@each_packer
def test_is_recognised_by_content_and_can_be_read_twice(pack):
    (file,) = unpack(File.of("upload.txt", pack(TEXT)))
    assert file.head(-1) == TEXT
    with file.open() as stream:
        assert list(stream) == TEXT.splitlines(keepends=True)
        stream.seek(7)
        assert stream.readline() == b"line 1\n"


def test_plain_files_arrays_and_spreadsheets_give_themselves():
    arrays, sheet = io.BytesIO(), io.BytesIO()
    np.savez(arrays, a=np.ones(3))
    openpyxl.Workbook().save(sheet)
    for content in (TEXT, b"", b"BZh9 is a word", arrays.getvalue(), sheet.getvalue()):
        file = File.of("upload", content)
        assert unpack(file) == [file]


def test_members_keep_their_folder_and_clutter_is_skipped():
    clutter = ["__MACOSX/left/._a.txt", "left/.DS_Store", ".git/config", "left/", "left/Thumbs.db"]
    wanted = {"left/a.txt": b"1", "./right/a.txt": b"2"}
    assert contents(zipped(wanted | dict.fromkeys(clutter, b""))) == wanted


@each_packer
def test_truncation_is_named(pack):
    with pytest.raises(SweatError, match="truncated"):
        contents(pack(TEXT)[:-30])


@each_packer
def test_the_limit_holds(pack):
    with pytest.raises(SweatError, match="unpacks to more than"):
        contents(pack(TEXT), limit=len(TEXT) - 1)


def test_the_limit_is_shared_by_members_but_rereading_is_free():
    (file,) = unpack(File.of("upload", gzip.compress(TEXT)), limit=len(TEXT))
    assert file.head(-1) == file.head(-1) == TEXT
    with pytest.raises(SweatError, match="unpacks to more than"):
        contents(zipped(dict.fromkeys("abc", gzip.compress(TEXT))), limit=2 * len(TEXT))


def test_locked_empty_and_deeply_nested_archives_are_explained():
    locked = bytearray(zipped({"a": TEXT}))
    locked[locked.rindex(b"PK\x01\x02") + 8] |= 1
    nested = gzip.compress(gzip.compress(gzip.compress(gzip.compress(TEXT))))
    for content, cause in [(locked, "password"), (zipped({}), "no files"), (nested, "nested")]:
        with pytest.raises(SweatError, match=cause):
            contents(bytes(content))


@each_packer
def test_damage_raises_only_our_error(pack):
    rng, refused = random.Random(0), 0
    packed = pack(TEXT[:300])
    for _ in range(300):
        damaged = bytearray(packed)
        damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        try:
            contents(bytes(damaged))
        except SweatError:
            refused += 1
    assert refused
