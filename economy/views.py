from django.http import HttpResponse
from django.utils.text import slugify

from campaigns.access import Visit, for_members


def _chosen(visit: Visit, name: str) -> str:
    return slugify(visit.request.GET.get(name, "")[:40])


@for_members
def ledger(visit: Visit) -> HttpResponse:
    return visit.render("economy/ledger.html", purse=_chosen(visit, "purse"))


@for_members
def downtime(visit: Visit) -> HttpResponse:
    return visit.render("economy/downtime.html", chosen=_chosen(visit, "operator"))
