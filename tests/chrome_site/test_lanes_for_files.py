"""Requests that wait for another process hold up nobody's play."""

import asyncio

from chrome_site.lanes import THREADS, Lanes

CAMPAIGN = "/campaigns/00000000-0000-4000-8000-000000000000"


def request(person, method, path, content_type=b"application/json"):
    headers = [(b"authorization", person.encode()), (b"content-type", content_type)]
    return {"method": method, "path": path, "headers": headers}


async def admitted(requests):
    """Those that get a thread, if none of them ever finishes."""
    lanes = Lanes()
    running = []

    async def run(scope):
        async with lanes.turn_of(scope):
            running.append(scope)
            await asyncio.Event().wait()

    tasks = [asyncio.create_task(run(scope)) for scope in requests]
    await asyncio.sleep(0)
    for task in tasks:
        task.cancel()
    return running


def test_any_number_of_uploads_and_imports_leave_their_senders_free_to_play():
    files = [
        request(f"person {number}", "POST", path, b"multipart/form-data; boundary=x")
        for number in range(20)
        for path in ("/campaigns/import/", f"{CAMPAIGN}/handout/")
    ]
    play = [request("person 0", method, f"{CAMPAIGN}/") for method in ("POST", "GET")]
    running = asyncio.run(admitted(files + play))
    assert running == [files[0], files[1], files[3], *play]
    assert len(running) < THREADS
