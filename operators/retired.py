"""Finding Operators whether or not they are still in the squad. A sheet outlasts retirement."""

from uuid import UUID

from django.http import Http404

from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.viewer import Viewer
from operators.stores import OperatorStore

_STORE = OperatorStore()


def everyone(viewer: Viewer) -> list[OperatorView]:
    """All who have been retired, alive or dead."""
    return [viewer.retired(operator) for operator in _STORE.retired(viewer.game_id)]


def serving_or_retired(viewer: Viewer, operator_id: UUID | str) -> OperatorView | None:
    if serving := viewer.table.operator(operator_id):
        return serving
    try:
        key = UUID(str(operator_id))
    except ValueError:  # A page names its live panels itself.
        return None
    retired = _STORE.one_retired(viewer.game_id, str(key))
    return viewer.retired(retired) if retired else None


def readable_or_404(viewer: Viewer, operator_id: UUID) -> OperatorView:
    operator = serving_or_retired(viewer, operator_id)
    if operator is None:
        raise Http404
    return operator
