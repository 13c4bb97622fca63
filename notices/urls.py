from django.urls import path

from notices import owner_views, views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("site/test-mail/", owner_views.send_test, name="test_mail"),
    path("campaigns/<uuid:campaign_id>/webhook/", views.webhook, name="webhook"),
]
