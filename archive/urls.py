from django.urls import include, path

from archive import views
from archive.missions import views as missions
from archive.vaults import views as vaults

in_a_campaign = [
    path("export/", views.export_campaign, name="export_campaign"),
    path("world/export/", vaults.export_world, name="export_world"),
    path("world/import/", vaults.import_world, name="import_world"),
    path("world/import/progress/", vaults.import_progress, name="vault_progress"),
    path("plans/import/", missions.import_mission, name="import_mission"),
    path("plans/starter/", missions.add_starter, name="add_starter"),
    path("plans/<uuid:plan_id>/export/", missions.export_mission, name="export_mission"),
    path("ledger/export/", views.export_ledger, name="export_ledger"),
    path("catalogue/export/", views.export_catalogue, name="export_catalogue"),
    path("catalogue/import/", views.import_catalogue, name="import_catalogue"),
    path("rolls/export/", views.export_rolls, name="export_rolls"),
    path("missions/<uuid:mission_id>/story.<slug:suffix>", views.story, name="story"),
    path("operators/new/import/", views.import_sheet, name="import_sheet"),
    path("operators/<uuid:operator_id>/export/", views.export_sheet, name="export_sheet"),
]

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/import/progress/", views.import_progress, name="import_progress"),
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
]
