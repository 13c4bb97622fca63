from django.urls import path

from economy import views

urlpatterns = [
    path("ledger/", views.ledger, name="ledger"),
    path("downtime/", views.downtime, name="downtime"),
]
