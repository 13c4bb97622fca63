from django.urls import path

from operators import views

urlpatterns = [
    path("memorial/", views.memorial, name="memorial"),
    path("operators/mine/", views.mine, name="my_operator"),
    path("operators/new/", views.new, name="new_operator"),
    path("operators/new/guided/", views.guided, name="guided_operator"),
    path("operators/new/prospect/", views.prospect, name="prospect"),
    path("operators/new/typed/", views.typed, name="typed_operator"),
    path("operators/<uuid:operator_id>/", views.sheet, name="sheet"),
    path("operators/<uuid:operator_id>/edit/<slug:part>/", views.edit, name="edit_sheet"),
    path("operators/<uuid:operator_id>/portrait/<slug:name>/", views.portrait, name="portrait"),
]
