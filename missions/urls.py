from django.urls import path

from missions import views

urlpatterns = [
    path("missions/<uuid:mission_id>/", views.mission, name="mission"),
    path("missions/<uuid:mission_id>/recap/", views.recap, name="recap"),
    path("plans/new/", views.new_plan, name="new_plan"),
    path("plans/<uuid:plan_id>/", views.edit_plan, name="edit_plan"),
    path("plans/<uuid:plan_id>/read/", views.read_plan, name="read_plan"),
    path("plans/<uuid:plan_id>/scenes/new/", views.plan_scene, name="new_planned_scene"),
    path("plans/<uuid:plan_id>/scenes/<int:scene_id>/", views.plan_scene, name="planned_scene"),
]
