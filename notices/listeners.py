from accounts import resets
from campaigns.engine import listeners
from notices import dispatch, post_notices, reset_mail
from posts import reading
from posts.dialogs import editing

listeners.recorded.append(dispatch.on_recorded)
listeners.undone.append(dispatch.on_undone)
editing.listeners.append(post_notices.on_edited)
reading.listeners.append(post_notices.on_read)
resets.on_request.append(reset_mail.enqueue)
