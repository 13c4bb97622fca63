from django import template

from campaigns.engine.projection.viewer import Viewer
from rulebook.seat import EVERYONE
from world.access import read_by
from world.dialogs.handouts import prepared_for
from world.panels import MOST_HANDOUTS

register = template.Library()


@register.inclusion_tag("world/handouts.html#to_give")
def prepared_handouts(viewer: Viewer) -> dict[str, object]:
    """Those that the squad has yet to be given."""
    handouts = prepared_for(viewer).exclude(read_by(EVERYONE))[:MOST_HANDOUTS]
    return {"handouts": handouts, "campaign_id": viewer.game_id}
