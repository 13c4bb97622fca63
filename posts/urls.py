from django.urls import path

from posts import drafts, presence, thread_views, views
from posts.dialogs import handouts

urlpatterns = [
    path("posts/", views.post, name="post"),
    path("posts/preview/", views.preview, name="preview"),
    path("posts/draft/", drafts.draft, name="draft"),
    path("posts/read/", thread_views.read, name="read"),
    path("posts/<int:number>/", thread_views.permalink, name="permalink"),
    path("posts/<int:number>/edit/", views.edit, name="edit_post"),
    path("posts/<int:number>/history/", views.history, name="post_history"),
    path("posts/<int:number>/picture/", handouts.picture, name="handout"),
    path("posts/<int:number>/pin/", thread_views.pin, name="pin"),
    path("presence/", presence.presence, name="presence"),
    path("threads/", thread_views.threads, name="threads"),
]
