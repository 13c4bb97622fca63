from django.urls import include, path

from campaigns import charter, command_views, face_views, invitations, odds_views, people_views

in_a_campaign = [
    path("commands/", command_views.command, name="command"),
    path("do/<slug:name>/", command_views.do, name="do"),
    path("odds/<slug:name>/", odds_views.odds, name="odds"),
    path("log/before/<int:before>/", command_views.earlier, name="earlier"),
    path("log/after/<int:after>/", command_views.later, name="later"),
    path("log/<int:number>/details/", command_views.details, name="details"),
    path("faces/<uuid:owner_id>/<slug:name>/", face_views.portrait, name="face"),
    path("charter/", charter.charter, name="charter"),
    path("charter/edit/", charter.edit, name="edit_charter"),
    path("charter/add/", charter.add_boundary, name="add_boundary"),
    path("charter/<int:boundary_id>/remove/", charter.remove_boundary, name="remove_boundary"),
    path("timers/<uuid:timer_id>/retry/", command_views.retry_timer, name="retry_timer"),
    path("people/", people_views.people, name="people"),
    path("people/<int:member_id>/role/", people_views.set_role, name="set_role"),
    path("people/<int:member_id>/remove/", people_views.remove_member, name="remove_member"),
    path("people/<int:member_id>/hand-over/", people_views.hand_over, name="hand_over"),
    path("invitations/", people_views.invite, name="invite"),
    path(
        "invitations/<int:invitation_id>/revoke/",
        people_views.revoke_invitation,
        name="revoke_invitation",
    ),
    path("leave/", people_views.leave, name="leave"),
    path("rename/", people_views.rename, name="rename_campaign"),
    path("delete/", people_views.delete, name="delete_campaign"),
]

urlpatterns = [
    path("join/<slug:token>/", invitations.join, name="join"),
    path("faces/choices/", face_views.face_choices, name="face_choices"),
    path("faces/<int:seed>.svg", face_views.drawn_face, name="drawn_face"),
    path("campaigns/new/", people_views.new_campaign, name="new_campaign"),
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
]
