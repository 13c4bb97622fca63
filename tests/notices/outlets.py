"""Every way in and out of a campaign, for tests that sweep them all."""

from django.urls import reverse

from campaigns.engine.models import Entry
from campaigns.models import MissionRow
from tests.cast import saved
from tests.chrome_site.routes import campaign_routes, site_routes


def pages_for(cast, person, routes):
    """Every route that can be read, for every entry, Operator and Scene."""
    urls = [reverse(name, args=args) for name, args in routes]
    for number in Entry.objects.values_list("number", flat=True):
        urls += [person.url(name, number) for name in ("permalink", "post_history", "edit_post")]
    for figure in cast.control.table()["operators"] + cast.control.table()["npcs"]:
        urls += [person.url(name, figure["id"]) for name in ("sheet", "aim", "export_sheet")]
    urls += [
        f"{person.url('table')}?thread={each['id']}" for each in cast.control.table()["scenes"]
    ]
    urls += [f"{person.url('search')}?q=zq", f"{person.url('table')}?thread=ooc"]
    urls.append(person.url("story", MissionRow.objects.get().pk, "html"))
    for url in urls:
        client = person.bot if url.startswith("/api/") else person.browser
        reply = client.get(url)
        body = saved(reply) if reply.streaming else reply.content
        yield url, reply, body.decode(errors="replace")


def readable_routes(cast):
    """It starts a fight, and makes whatever else the routes need to exist."""
    cast.setup_token = "none"
    cast.invitation = cast.campaign.invitations.create(
        role="player", made_by=cast.control.user, expires_at="2099-01-01T00:00Z"
    )
    cast.fight()
    every = site_routes(cast) + [
        (name, [cast.campaign.pk, *args], *rest) for name, args, *rest in campaign_routes(cast)
    ]
    return [(name, args) for name, args, method, _ in every if method == "get"]
