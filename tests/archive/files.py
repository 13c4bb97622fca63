import io
import json
import re
from zipfile import ZIP_DEFLATED, ZipFile

from archive import packing, unpacking
from campaigns.models import Campaign


def exported(campaign):
    """The archive's files, by name."""
    packing.write(campaign, file := io.BytesIO())
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    file.name = "campaign.zip"
    file.seek(0)
    return file


def imported(files, person):
    return Campaign.objects.get(pk=unpacking.read(zipped(files), person.user).campaign.pk)


def comparable(files):
    """Without the time of export, and with each id numbered as it first appears."""
    ids, manifest = {}, json.loads(files["campaign.json"]) | {"exported_at": ""}
    text = json.dumps(manifest, indent=1, ensure_ascii=False) + files["log.jsonl"].decode()
    text += files.get("world.jsonl", b"").decode()
    uuid = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    text = re.sub(uuid, lambda found: f"id{ids.setdefault(found[0], len(ids))}", text)
    return text.splitlines(), {name: each for name, each in files.items() if "uploads" in name}


def with_a_long_log(files, posts):
    """The last entry is repeated. If it has a roll, each copy has one of its own."""
    lines = files["log.jsonl"].splitlines()
    last = json.loads(lines[-1])
    for _ in range(posts):
        last["number"] += 1
        for told in last["told"]:
            if "roll" in told:
                told["roll"] += 1
        lines.append(json.dumps(last).encode())
    return files | {"log.jsonl": b"\n".join(lines)}


def long_archive(login, posts):
    """The files of a campaign on a running server, lengthened by so many posts with a roll."""
    login.do("post", text="The rain keeps on, and *nobody* comes for [[1d6]] hours.")
    with login.session() as session:
        download = session.get(f"{login.demo.path}/export/")
    with ZipFile(io.BytesIO(download.content)) as archive:
        return with_a_long_log({name: archive.read(name) for name in archive.namelist()}, posts)
