"""The home page: what is waiting on one person, across all their campaigns."""

from dataclasses import dataclass
from datetime import UTC, datetime

from accounts.models import User
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.threads import OOC, STORY
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from posts.conversation import floor_of
from posts.reading import Unread, unread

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

    @property
    def tasks(self) -> list[Task]:
        table, member = self.table, self.member
        tasks = [
            Task(member, each.text, each.since, each.due, each.otherwise)
            for each in table.waits
            if each.yours
        ]
        if table.paused and member.seat.is_control:
            tasks.append(Task(member, "The campaign is paused until you resume it.", None))
        mine = {each.id for each in table.operators if each.mine}
        for scene in table.scenes:
            floor = floor_of(table, scene)
            if floor and (
                mine.intersection(floor.operators) if floor.operators else member.seat.is_control
            ):
                tasks.append(Task(member, f"{scene.title} is waiting for your post.", floor.since))
        return tasks


def seats_of(user: User) -> list[Seated]:
    seats = []
    for member in user.memberships.select_related("campaign__game"):
        viewer = Viewer(member.campaign.game, member.seat)
        counts = unread(viewer)
        seats.append(Seated(member, viewer.table, counts[STORY], counts[OOC]))
    return seats


def most_pressing_first(seats: list[Seated]) -> list[Task]:
    tasks = (task for each in seats for task in each.tasks)
    return sorted(tasks, key=lambda task: (task.due or _NEVER, task.since or _NEVER))
