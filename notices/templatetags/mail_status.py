from django import template
from django.conf import settings

from notices import mail_faults, outbox
from notices.forms import TestMailForm

register = template.Library()


@register.inclusion_tag("notices/mail_status.html", takes_context=True)
def mail_status(context: template.Context) -> dict[str, object]:
    """The Site page's section on mail."""
    return {
        "mail_is_on": settings.MAIL_IS_ON,
        "server": f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT}",
        "sender": settings.DEFAULT_FROM_EMAIL,
        "worker_is_alive": outbox.PULSE.is_alive(),
        "faults": mail_faults.recent(),
        "form": TestMailForm(initial={"address": context["user"].email}),
    }
