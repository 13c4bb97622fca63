"""Whom an @ in a post means. It is settled as the post is made or edited, and kept with it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from campaigns.engine.models import Entry
from campaigns.models import Member
from rulebook.figures import Operator
from rulebook.folding import fold
from rulebook.markup.parsed import Parsed
from rulebook.seat import EVERYONE, reads
from rulebook.state import State
from rulebook.talk import Posted

LONGEST_NAME = 150
_AT = re.compile(r"(?<![\w@])@(?=\S)")
_END_OF_A_WORD = re.compile(r"(?<=\S)(?!\w)")


class Names:
    """What the members of a campaign are called: their account, their Operators, and Control."""

    def __init__(self, members: Iterable[Member], state: State) -> None:
        members = list(members)
        self._keys = {member.user_id: state.keys_of(member.seat) for member in members}
        whole: dict[str, set[int]] = defaultdict(set)
        for operator in state.all(Operator):
            whole[fold(operator.handle)] = set()
        for member in members:
            for name in _names_of(member, state):
                whole[fold(name)].add(member.user_id)
        starting: dict[str, list[set[int]]] = defaultdict(list)
        for name, people in whole.items():
            starting[name.partition(" ")[0]].append(people)
        unambiguous = {
            word: people[0]
            for word, people in starting.items()
            if people.count(people[0]) == len(people)
        }
        self._people = {name: people for name, people in (unambiguous | whole).items() if people}

    @classmethod
    def in_game(cls, game_id: UUID, state: State) -> "Names":
        return cls(Member.objects.filter(campaign=game_id).select_related("user"), state)

    def meant_by(self, typed: Iterable[str]) -> set[int]:
        return {person for name in typed for person in self._people.get(fold(name), ())}

    def found_in(self, post: Parsed, audience: Iterable[str] = EVERYONE) -> tuple[str, ...]:
        """As typed, from the writer's own words: not from a quotation, and not from code.

        A name does not count if nobody whom it means is in the post's audience.
        """
        readers = {person for person, keys in self._keys.items() if reads(keys, audience)}
        found = (
            self._longest_at_the_start(words[at.end() : at.end() + LONGEST_NAME])
            for words in post.own_words
            for at in _AT.finditer(words)
        )
        return tuple(name for name in dict.fromkeys(found) if self.meant_by([name]) & readers)

    def _longest_at_the_start(self, text: str) -> str:
        longest = ""
        for end in _END_OF_A_WORD.finditer(text):
            start = fold(text[: end.start()])
            if start in self._people:
                longest = text[: end.start()]
            elif not any(name.startswith(start) for name in self._people):
                break
        return longest


def _names_of(member: Member, state: State) -> list[str]:
    names = [member.user.username]
    names += [
        operator.handle for operator in state.all(Operator) if operator.is_played_by(member.seat)
    ]
    if member.seat.is_control:
        names.append("Control")
    return names


def settle(entry: Entry, before: State, after: State) -> None:
    posts = [told for told in entry.told if told["event"]["type"] == Posted.tag]
    calling = [told for told in posts if "@" in told["event"]["text"]]
    if calling:
        names = Names.in_game(entry.game_id, after)
        for told in calling:
            post = Posted.load(told["event"])
            told["event"]["mentions"] = list(names.found_in(post.parsed, told["to"]))
        entry.save(update_fields=["told"])
