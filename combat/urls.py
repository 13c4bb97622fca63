from django.urls import path

from combat import views
from combat.maps import views as map_views

urlpatterns = [
    path("aim/<uuid:combatant_id>/", views.aim, name="aim"),
    path("backgrounds/<slug:name>/", map_views.background, name="background"),
    path("maps/progress/", map_views.import_progress, name="map_progress"),
    path("maps/<uuid:map_id>/as-players/", map_views.as_players, name="map_as_players"),
    path("maps/<uuid:map_id>/ping/", map_views.ping, name="ping"),
    path("maps/<uuid:map_id>/<int:scale>/<int:column>/<int:row>/", map_views.tile, name="tile"),
    path("log/<int:number>/replay/", views.replay, name="replay"),
    path("prep/", views.library, name="library"),
    path("prep/<uuid:prepared_id>/", views.prepared, name="prepared"),
]
