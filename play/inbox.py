"""The home page: what is waiting on one person, across all their campaigns."""

from dataclasses import dataclass
from datetime import UTC, datetime

from accounts.models import User
from campaigns.engine import games
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.threads import OOC, STORY
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from posts.conversation import Floor, floors_of_each
from posts.reading import Unread, unread_of_each

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Task:
    member: Member
    text: str
    since: datetime | None
    due: datetime | None = None
    otherwise: str = ""


@dataclass(frozen=True)
class Seated:
    member: Member
    table: TableView
    story: Unread
    ooc: Unread
    floors: dict[str, Floor | None]

    @property
    def tasks(self) -> list[Task]:
        table = self.table
        member = self.member
        tasks = [
            Task(member, wait.text, wait.since, wait.due, wait.otherwise)
            for wait in table.waits
            if wait.yours
        ]
        if table.paused and member.seat.is_control:
            tasks.append(Task(member, "The campaign is paused until you resume it.", None))
        mine = {operator.id for operator in table.operators if operator.mine}
        for scene in table.scenes:
            floor = self.floors.get(scene.id)
            if floor and (
                mine.intersection(floor.operators) if floor.operators else member.seat.is_control
            ):
                tasks.append(Task(member, f"{scene.title} is waiting for your post.", floor.since))
        return tasks


def seats_of(user: User) -> list[Seated]:
    """It takes the same queries however many campaigns there are."""
    members = list(user.memberships.select_related("campaign__game"))
    games.load_together([member.campaign.game for member in members])
    viewers = [Viewer(member.campaign.game, member.seat) for member in members]
    return [
        Seated(member, viewer.table, unread[STORY], unread[OOC], floors)
        for member, viewer, unread, floors in zip(
            members, viewers, unread_of_each(viewers), floors_of_each(viewers), strict=True
        )
    ]


def most_pressing_first(seats: list[Seated]) -> list[Task]:
    tasks = (task for seated in seats for task in seated.tasks)
    return sorted(tasks, key=lambda task: (task.due or _NEVER, task.since or _NEVER))
