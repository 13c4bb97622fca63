from archive import stand_ins
from campaigns import invitations

invitations.on_return.append(stand_ins.take_over)
