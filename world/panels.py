from campaigns.engine.live import panels
from campaigns.engine.projection.viewer import Viewer
from world.access import readable_page
from world.dialogs.handouts import prepared_for
from world.history import History
from world.laying_out import PageView

AT_A_GLANCE = 5
MOST_HANDOUTS = 100


def page_context(viewer: Viewer, page_id: str) -> dict[str, object]:
    page = readable_page(viewer, page_id)
    if page is None:
        return {}
    history = History(viewer, page, AT_A_GLANCE)
    mentions, more_mentions = history.pages(AT_A_GLANCE)
    return {
        "page": page,
        "view": PageView(viewer, page),
        "history": history,
        "mentions": mentions,
        "more_mentions": more_mentions,
    }


def handouts_context(viewer: Viewer, argument: str) -> dict[str, object]:
    return {"handouts": prepared_for(viewer)[:MOST_HANDOUTS]}


panels.register("page", "world/page_panel.html", page_context, personal=True)
panels.register("handouts", "world/handouts.html", handouts_context, control_only=True)
