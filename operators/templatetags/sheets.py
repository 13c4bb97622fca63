from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.engine.projection.figures import OperatorView

register = template.Library()

_WIDTH = 240
_HEIGHT = 40


@register.filter
def conviction_chart(operator: OperatorView) -> SafeString:
    """A step for each change, from the start of the Mission."""
    trail = operator.conviction_trail
    top = max(operator.max_conviction, *trail, 1)
    step = _WIDTH / len(trail)
    line = " ".join(
        f"{(index + side) * step:.1f},{_HEIGHT * (1 - value / top):.1f}"
        for index, value in enumerate(trail)
        for side in (0, 1)
    )
    return format_html(
        '<svg viewBox="0 0 {0} {1}" preserveAspectRatio="none" role="img" '
        'aria-label="Conviction over the Mission: {3}">'
        '<polygon points="0,{1} {2} {0},{1}"/><polyline points="{2}"/></svg>',
        _WIDTH,
        _HEIGHT,
        line,
        ", ".join(map(str, trail)),
    )
