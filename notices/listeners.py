from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out

from accounts import resets
from campaigns.engine import listeners
from notices import devices, dispatch, looking, post_notices, reset_mail
from posts import presence, reading
from posts.dialogs import editing

listeners.recorded.append(dispatch.on_recorded)
listeners.undone.append(dispatch.on_undone)
editing.listeners.append(post_notices.on_edited)
reading.listeners.append(post_notices.on_read)
resets.on_request.append(reset_mail.enqueue)
presence.listeners.append(looking.note)
user_logged_out.connect(devices.forget_this_one)
password_changed.connect(devices.forget_the_others)
password_reset.connect(devices.forget_the_others)
