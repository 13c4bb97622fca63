from django.urls import path

from posts import views

urlpatterns = [
    path("posts/", views.post, name="post"),
    path("posts/preview/", views.preview, name="preview"),
    path("posts/<int:number>/edit/", views.edit, name="edit_post"),
]
