"""One cast for every test: Control, two players, a spectator and an outsider."""

from functools import cached_property
from io import BytesIO
from zipfile import ZipFile

from django.test import Client
from django.urls import reverse

from accounts.models import ApiToken, User
from campaigns import membership
from campaigns.engine import stores
from campaigns.engine.commands import execute
from campaigns.engine.live import panels
from campaigns.engine.live.updates import Watcher, updates_for
from campaigns.engine.models import Game
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member, MissionRow
from campaigns.watchers import seats_of_sessions
from notices.models import Notice
from operators.models import OperatorRow
from play.demo_cast import PLAIN
from rulebook.figures import Figure
from rulebook.parsing import parse_command
from rulebook.seat import Role

PASSWORD = "correct horse battery"


def saved(download):
    return b"".join(download.streaming_content)


class Person:
    def __init__(self, name):
        self.user = User.objects.create_user(name, password=PASSWORD)
        self.campaign = None
        self.operator = None

    @property
    def member(self):
        return Member.objects.get(user=self.user, campaign=self.campaign)

    @cached_property
    def browser(self):
        client = Client()
        client.force_login(self.user)
        return client

    @cached_property
    def bot(self):
        return Client(headers={"Authorization": f"Bearer {ApiToken.issue(self.user, 'test')}"})

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def get(self, route, *args, **query):
        return self.browser.get(self.url(route, *args), query)

    def post(self, route, /, *args, key="", **data):
        headers = {"HX-Request": "true", "Idempotency-Key": key}
        return self.browser.post(self.url(route, *args), data, headers=headers)

    def say(self, text, thread="story", **data):
        """Through the composer."""
        url = f"{self.url('post')}?thread={thread}"
        return self.browser.post(url, {"text": text, **data}, headers={"HX-Request": "true"})

    def read_to(self, number, thread="story"):
        return self.browser.post(f"{self.url('read')}?thread={thread}", {"number": number})

    @property
    def notices(self):
        return [each.text for each in Notice.objects.filter(member__user=self.user).order_by("pk")]

    def do(self, tag, key="", **fields):
        settings = Viewer(Game.objects.get(pk=self.campaign.pk), self.member.seat).settings
        command = parse_command({"type": tag, **fields}, settings=settings)
        return execute(self.campaign.pk, self.member.seat, command, key=key)

    def send(self, tag, key="", **fields):
        return self.bot.post(
            self.url("api:commands"),
            {"type": tag, **fields},
            content_type="application/json",
            headers={"Idempotency-Key": key},
        )

    def table(self):
        return self.bot.get(self.url("api:campaign")).json()

    def log(self, after=0):
        return self.bot.get(self.url("api:log"), {"after": after}).json()["entries"]

    def api(self, method, route, *args, **body):
        send = getattr(self.bot, method)
        return send(self.url(f"api:{route}", *args), body, content_type="application/json")

    def write(self, title, kind="person", text="", **more):
        """A new page, whose id this returns."""
        reply = self.api("post", "pages", title=title, kind=kind, text=text, **more)
        assert reply.status_code == 200, reply.text
        return reply.json()["id"]

    def page(self, page_id):
        """None if there is none for them."""
        reply = self.bot.get(self.url("api:page", page_id))
        return reply.json() if reply.status_code != 404 else None

    def search(self, words, **filters):
        return self.bot.get(self.url("api:search"), {"q": words, **filters}).json()

    def recruit(self, handle):
        entry = self.do("create_operator", handle=handle, sheet=PLAIN)
        return str(OperatorRow.objects.get(began=entry).pk)

    def _page_ids(self):
        return [page["id"] for page in self.bot.get(self.url("api:pages")).json().get("pages", ())]

    def streamed(self):
        """What the stream sends a page that asks for every panel, from the campaign's start."""
        table = self.table()
        arguments = [
            thing["id"] for thing in (*table.get("operators", ()), *table.get("scenes", ()))
        ]
        arguments += self._page_ids()
        specs = [f"{name}:{argument}" for name in panels.names() for argument in ("", *arguments)]
        watcher = Watcher(self.browser.session.session_key, specs, wants_log=True, revision=0)
        return str(updates_for(self.campaign.pk, [watcher], seats_of_sessions))

    def fetch_all(self):
        """All that this person can fetch of the campaign, by where it is from."""
        table = self.table()
        routes = (
            "table",
            "people",
            "rolls",
            "memorial",
            "threads",
            "export_rolls",
            "world",
            "timeline",
            "page_names",
            *("ledger", "downtime", "export_ledger", "export_catalogue"),
        )
        urls = ["/", "/notices/", *map(self.url, routes), f"{self.url('search')}?q=e"]
        for thread in ("ooc", *(scene["id"] for scene in table["scenes"])):
            urls.append(f"{self.url('table')}?thread={thread}")
        for operator in table["operators"]:
            urls += [self.url(route, operator["id"]) for route in ("sheet", "export_sheet")]
        for mission in MissionRow.objects.filter(game=self.campaign.pk).exclude(standing="undone"):
            urls.append(self.url("mission", mission.pk))
            urls += [self.url("story", mission.pk, suffix) for suffix in ("md", "html")]
        of_a_page = ("page", "page_preview", "page_posts", "page_said", "page_mentions")
        pages = self._page_ids()
        urls += [self.url(route, page) for page in pages for route in of_a_page]
        replies = {url: self.browser.get(url) for url in urls}
        for url in (self.url("api:pages"), *(self.url("api:page", page) for page in pages)):
            replies[url] = self.bot.get(url)
        for url in map(
            self.url, ("api:campaign", "api:log", "api:rolls", "api:ledger", "api:catalogue")
        ):
            replies[url] = self.bot.get(url)
        assert {reply.status_code for reply in replies.values()} == {200}
        texts = {
            url: saved(reply).decode() if reply.streaming else reply.text
            for url, reply in replies.items()
        }
        return texts | {"stream": self.streamed(), "vault": str(self.vault())}

    def vault(self):
        """The files of their export of the World, by name."""
        with ZipFile(BytesIO(saved(self.get("export_world")))) as archive:
            return {
                name: archive.read(name).decode(errors="replace") for name in archive.namelist()
            }

    def everything(self):
        return "\n".join(self.fetch_all().values())


class Cast:
    """Kit and Mox are plain Operators, in the first Scene of a Mission."""

    def __init__(self):
        self.control = Person("gm")
        self.kit, self.mox = Person("kits-player"), Person("moxs-player")
        self.spectator, self.outsider = Person("watcher"), Person("stranger")
        self.campaign = membership.found("Night Shift", self.control.user)
        for person in (self.control, self.kit, self.mox, self.spectator, self.outsider):
            person.campaign = self.campaign
        membership.admit(self.campaign, self.spectator.user, Role.SPECTATOR)
        for player, handle in ((self.kit, "Kit"), (self.mox, "Mox")):
            membership.admit(self.campaign, player.user, Role.PLAYER)
            player.operator = player.recruit(handle)
        self.control.do("start_mission", name="Cold Storage")

    @property
    def state(self):
        """Straight from the rows, past every cache."""
        return stores.load(self.campaign.pk)

    def seat(self, handle):
        """One more player, with an Operator of that name."""
        player = Person(f"player-{User.objects.count()}")
        player.campaign = self.campaign
        membership.admit(self.campaign, player.user, Role.PLAYER)
        player.operator = player.recruit(handle)
        return player

    def figure(self, handle):
        return next(each for each in self.state.all(Figure) if each.handle == handle)

    def run_round(self):
        [fight] = self.control.table()["encounters"]
        return self.control.do("run_round", encounter=fight["id"], round=fight["round"])

    def fight(self, **guard):
        """Kit, then Mox, then a Guard, whose id this returns."""
        self.control.do("add_npc", **{"name": "Guard", "hp": 20, **guard})
        self.control.do("start_encounter", faces=[9, 6, 3])
        return self.figure(guard.get("name", "Guard")).id
