from django.urls import include, path

from world import editing_views, views

of_a_page = [
    path("", views.page, name="page"),
    path("preview/", views.preview, name="page_preview"),
    path("in-mind/", views.secrets, name="page_secrets"),
    path("posts/", views.mentions, {"part": "posts"}, name="page_posts"),
    path("said/", views.mentions, {"part": "said"}, name="page_said"),
    path("pages/", views.mentions, {"part": "pages"}, name="page_mentions"),
    path("edits/", views.edits, name="page_edits"),
    path("pictures/<slug:name>/", views.picture, name="page_picture"),
    path("edit/", editing_views.edit_page, name="edit_page"),
    path("secrets/new/", editing_views.edit_secret, name="new_secret"),
    path("secrets/<uuid:secret_id>/", editing_views.edit_secret, name="edit_secret"),
    path("stats/", editing_views.edit_stats, name="edit_stats"),
    path("note/", editing_views.edit_note, name="edit_note"),
    path("speak/", editing_views.speak_as, name="speak_as"),
]

urlpatterns = [
    path("", views.world, name="world"),
    path("names/", views.names, name="page_names"),
    path("new/", editing_views.new_page, name="new_page"),
    path("pictures/", editing_views.add_picture, name="add_picture"),
    path("<uuid:page_id>/", include(of_a_page)),
]
