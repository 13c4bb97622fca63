from django.contrib.auth.signals import user_logged_out

from campaigns import watchers

user_logged_out.connect(watchers.end_streams)
