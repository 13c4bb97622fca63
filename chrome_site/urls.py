from django.contrib import admin
from django.shortcuts import redirect
from django.urls import include, path

from accounts.guards import site_owner
from chrome_site import installing
from chrome_site.health import healthz
from play.api import api

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    path("api/v1/", api.urls),
    # The admin's own login form would get around the limit on wrong passwords.
    path("admin/login/", site_owner(lambda request: redirect("admin:index")), name="admin_login"),
    path("admin/", admin.site.urls),
    path("", include("archive.urls")),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("notices.urls")),
    path("", include("play.urls")),
    path("campaigns/<uuid:campaign_id>/", include("operators.urls")),
    path("campaigns/<uuid:campaign_id>/", include("combat.urls")),
    path("campaigns/<uuid:campaign_id>/", include("posts.urls")),
    path("campaigns/<uuid:campaign_id>/", include("economy.urls")),
    path("campaigns/<uuid:campaign_id>/", include("missions.urls")),
    path("campaigns/<uuid:campaign_id>/world/", include("world.urls")),
]
