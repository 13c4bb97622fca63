from django.urls import path

from combat import views
from combat.forecasts import views as forecast_views
from combat.maps import views as map_views

urlpatterns = [
    path("aim/<uuid:combatant_id>/", views.aim, name="aim"),
    path("backgrounds/<slug:name>/", map_views.background, name="background"),
    path("maps/progress/", map_views.import_progress, name="map_progress"),
    path("maps/<uuid:map_id>/as-players/", map_views.as_players, name="map_as_players"),
    path("maps/<uuid:map_id>/ping/", map_views.ping, name="ping"),
    path("maps/<uuid:map_id>/<int:scale>/<int:column>/<int:row>/", map_views.tile, name="tile"),
    path("forecast/<uuid:subject>/", forecast_views.forecast, name="forecast"),
    path("forecast/<uuid:subject>/results/", forecast_views.results, name="forecast_results"),
    path("forecasts/<uuid:job_id>/cancel/", forecast_views.cancel, name="cancel_forecast"),
    path("log/<int:number>/replay/", views.replay, name="replay"),
    path("prep/", views.library, name="library"),
    path("prep/<uuid:prepared_id>/", views.prepared, name="prepared"),
]
