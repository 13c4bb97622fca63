from django.urls import include, path

from chrome_site.health import healthz
from play.api import api

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("notices.urls")),
    path("", include("play.urls")),
    path("campaigns/<uuid:campaign_id>/", include("operators.urls")),
    path("campaigns/<uuid:campaign_id>/", include("combat.urls")),
    path("campaigns/<uuid:campaign_id>/", include("posts.urls")),
]
