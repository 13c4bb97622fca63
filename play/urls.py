from django.urls import include, path

from play import away, leaving, search, timeline, trying, views

in_a_campaign = [
    path("", views.table, name="table"),
    path("map/", views.table, {"tab": "map"}, name="map_tab"),
    path("me/", views.table, {"tab": "me"}, name="me_tab"),
    path("squad/", views.table, {"tab": "squad"}, name="squad_tab"),
    path("dashboard/", views.dashboard, name="dashboard"),
    path("as/<int:member_id>/", views.as_player, name="as_player"),
    path("try/", trying.take_a_seat, name="take_a_seat"),
    path("try/others/", trying.play_the_others, name="play_the_others"),
    path("try/back/", trying.back_to_control, name="back_to_control"),
    path("figures/<uuid:figure_id>/", views.figure, name="figure"),
    path("awaited/", views.awaited, name="awaited"),
    path("palette/", views.palette, name="palette"),
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:key>/", views.rule, name="rule"),
    path("rolls/", views.rolls, name="rolls"),
    path("search/", search.search, name="search"),
    path("timeline/", timeline.timeline, name="timeline"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("away/", away.days_away, name="days_away"),
    path("accounts/delete/", leaving.leave_site, name="leave_site"),
    path("api/v1/docs", views.api_docs, name="api_docs"),
    path("demo/", views.add_demo, name="add_demo"),
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
]
