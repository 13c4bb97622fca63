import io
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.archive.files import exported

METHODS = {"Deflate": ZIP_DEFLATED, "LZMA": ZIP_LZMA, "bzip2": ZIP_BZIP2}
by_each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
MEGABYTE = 2**20


def packed(files, method):
    with ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return bytearray(file.getvalue())


def sent(person, content):
    upload = SimpleUploadedFile("campaign.zip", bytes(content))
    return person.browser.post(reverse("import_campaign"), {"archive": upload})


def sent_with_peak_memory(person, content):
    tracemalloc.start()
    try:
        return sent(person, content), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@by_each_method
def test_a_sound_archive_opens_however_it_was_packed(cast, method):
    assert sent(cast.outsider, packed(exported(cast.campaign), method)).status_code == 302


@by_each_method
def test_a_file_that_is_far_larger_than_it_says_is_not_inflated(cast, method):
    content = packed({"campaign.json": bytes(200 * MEGABYTE), "log.jsonl": b""}, method)
    struct.pack_into("<I", content, content.index(b"PK\1\2") + 24, 100)
    reply, peak = sent_with_peak_memory(cast.outsider, content)
    assert (reply.status_code, "campaign.json cannot be unpacked" in reply.text) == (422, True)
    assert peak < 100 * MEGABYTE


@by_each_method
def test_a_damaged_file_is_refused_by_name(cast, method):
    content = packed(exported(cast.campaign), method)
    content[60:90] = b"\xff" * 30
    reply = sent(cast.outsider, content)
    assert (reply.status_code, "campaign.json cannot be unpacked" in reply.text) == (422, True)


def test_a_log_of_one_endless_line_is_not_read_to_its_end(cast):
    files = exported(cast.campaign) | {"log.jsonl": bytes(200 * MEGABYTE)}
    reply, peak = sent_with_peak_memory(cast.outsider, packed(files, ZIP_DEFLATED))
    assert "over 5 MB" in reply.text
    assert peak < 100 * MEGABYTE


def test_no_damage_to_the_list_of_files_is_a_crash(cast):
    content = packed({"campaign.json": b"{}", "log.jsonl": b""}, ZIP_DEFLATED)
    for place in range(content.index(b"PK\1\2"), len(content)):
        damaged = content.copy()
        damaged[place] ^= 0xFF
        assert sent(cast.outsider, damaged).status_code == 422


def test_an_archive_saved_as_windows_ansi_keeps_its_accents(cast):
    cast.kit.say("Zoë’s café")
    files = exported(cast.campaign)
    ansi = {name: content.decode().encode("cp1252") for name, content in files.items()}
    people = sent(cast.outsider, packed(ansi, ZIP_DEFLATED))["Location"]
    assert "Zoë’s café" in cast.outsider.browser.get(people.removesuffix("people/")).text


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_blank_lines_count_towards_the_number_of_a_faulty_one(cast, line_end):
    files = exported(cast.campaign)
    lines = [b"", files["log.jsonl"].splitlines()[0], b" ", b"", b"{"]
    content = packed(files | {"log.jsonl": line_end.join(lines)}, ZIP_DEFLATED)
    assert "log.jsonl, line 5 is not sound JSON" in sent(cast.outsider, content).text
