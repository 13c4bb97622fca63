from django.urls import path

from play import views

urlpatterns = [
    path("", views.home, name="home"),
    path("demo/", views.add_demo, name="add_demo"),
    path("campaigns/<uuid:campaign_id>/", views.table, name="table"),
    path("campaigns/<uuid:campaign_id>/rules/", views.rules, name="rules"),
    path("campaigns/<uuid:campaign_id>/rolls/", views.rolls, name="rolls"),
    path("campaigns/<uuid:campaign_id>/dashboard/", views.dashboard, name="dashboard"),
]
