from django.urls import path

from notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("campaigns/<uuid:campaign_id>/webhook/", views.webhook, name="webhook"),
]
