from django.urls import path

from posts import views

urlpatterns = [path("posts/", views.post, name="post")]
