from django.urls import path

from combat import views

urlpatterns = [
    path("aim/<uuid:combatant_id>/", views.aim, name="aim"),
    path("backgrounds/<slug:name>/", views.background, name="background"),
    path("log/<int:number>/replay/", views.replay, name="replay"),
    path("prep/", views.library, name="library"),
    path("prep/<uuid:prepared_id>/", views.prepared, name="prepared"),
]
