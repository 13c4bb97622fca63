"""Rolls whatever Control asks of your Operators, and prints what happens. Use a player's token.

python docs/bot.py http://127.0.0.1:8000 CAMPAIGN_ID TOKEN
"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

if len(sys.argv) != 4:
    sys.exit(__doc__)
site, campaign, token = sys.argv[1].rstrip("/"), *sys.argv[2:]


def call(path: str, command: dict[str, str] | None = None) -> Any:
    body = json.dumps(command).encode() if command else None
    headers = {"Authorization": f"Bearer {token}"}
    with urlopen(Request(f"{site}/api/v1/campaigns/{campaign}{path}", body, headers)) as reply:
        return json.load(reply)


seen = 0
while True:
    for prompt in call("")["prompts"]:
        if prompt["kind"] == "requested_roll":
            try:
                call("/commands", {"type": "answer", "prompt": prompt["id"], "choice": "roll"})
            except HTTPError as refusal:  # The Scene is paused, say, or Control was quicker.
                print("Refused:", json.load(refusal)["detail"], flush=True)
    for entry in call(f"/log?after={seen}")["entries"]:
        seen = entry["number"]
        print(
            entry["speaker"] or entry["person"] or "Clock",
            entry["caption"],
            *(event["line"] for event in entry["events"]),
            flush=True,
        )
    time.sleep(2)
