from django.urls import path

from play import leaving, views

urlpatterns = [
    path("", views.home, name="home"),
    path("accounts/delete/", leaving.leave_site, name="leave_site"),
    path("api/v1/docs", views.api_docs, name="api_docs"),
    path("demo/", views.add_demo, name="add_demo"),
    path("campaigns/<uuid:campaign_id>/", views.table, name="table"),
    path("campaigns/<uuid:campaign_id>/as/<int:member_id>/", views.as_player, name="as_player"),
    path("campaigns/<uuid:campaign_id>/rules/", views.rules, name="rules"),
    path("campaigns/<uuid:campaign_id>/rolls/", views.rolls, name="rolls"),
    path("campaigns/<uuid:campaign_id>/dashboard/", views.dashboard, name="dashboard"),
]
