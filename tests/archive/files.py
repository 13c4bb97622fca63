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
    uuid = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    text = re.sub(uuid, lambda found: f"id{ids.setdefault(found[0], len(ids))}", text)
    return text.splitlines(), {name: each for name, each in files.items() if "uploads" in name}
