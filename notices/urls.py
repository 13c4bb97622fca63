from django.urls import path

from notices import device_views, owner_views, views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("notices/devices/", device_views.subscription, name="subscription"),
    path("notices/devices/<int:device_id>/test/", device_views.test_device, name="test_device"),
    path(
        "notices/devices/<int:device_id>/remove/", device_views.remove_device, name="remove_device"
    ),
    path("site/test-mail/", owner_views.send_test, name="test_mail"),
    path("campaigns/<uuid:campaign_id>/webhook/", views.webhook, name="webhook"),
]
