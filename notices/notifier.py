"""Writing notices. It is part of the command's transaction, so nothing is doubled or lost."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from campaigns.engine.models import Entry
from campaigns.models import Member
from notices import discord, mail, push
from notices.models import Notice, Reach, Webhook
from rulebook.pace.waits import Wait
from rulebook.seat import EVERYONE
from rulebook.state import State


@dataclass
class Notifier:
    game_id: UUID
    state: State

    @cached_property
    def members(self) -> list[Member]:
        return list(Member.objects.filter(campaign=self.game_id).select_related("user"))

    @cached_property
    def webhook(self) -> Webhook | None:
        return Webhook.objects.filter(pk=self.game_id).first()

    def owing(self, wait: Wait) -> list[Member]:
        return [member for member in self.members if wait.is_on(self.state, member.seat)]

    def tell(self, member: Member, kind: Notice.Kind, text: str, **fields: object) -> None:
        notice = Notice.objects.create(
            member=member, kind=kind, text=text, at=timezone.now(), **fields
        )
        mail.expect(member.user, member)
        push.expect(notice)

    def of_wait(
        self,
        member: Member,
        wait: Wait,
        due: datetime | None,
        text: str,
        entry: Entry | None = None,
    ) -> None:
        fields = {"about": wait.key, "due": due, "otherwise": wait.otherwise, "entry": entry}
        self.tell(member, Notice.Kind.WAIT, text, **fields)
        if wait.room >= self.state.readers(wait.scene):
            self.ping(
                member, text if wait.room == EVERYONE and wait.kind in ("turn", "orders") else ""
            )

    def ping(self, member: Member, text: str = "") -> None:
        if self.webhook and (discord_id := Reach.of(member.user_id).discord_id):
            discord.ping(self.webhook, discord_id, text or "The game is waiting on you.")
