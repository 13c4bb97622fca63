"""Where clocks and votes are kept."""

from campaigns.engine.stores import RowStore, register
from missions.models import ClockRow, VoteRow
from rulebook.calendar.clocks import Clock
from rulebook.pace.votes import Vote

register(RowStore("clock", Clock, ClockRow))
register(RowStore("vote", Vote, VoteRow))
