from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.engine.projection.figures import OperatorView

register = template.Library()

_WIDTH = 240
_HEIGHT = 40


@register.simple_tag
def step_chart(trail: Sequence[int], top: int, label: str) -> SafeString:
    """A step for each value."""
    step = _WIDTH / len(trail)
    line = " ".join(
        f"{(index + side) * step:.1f},{_HEIGHT * (1 - value / max(top, 1)):.1f}"
        for index, value in enumerate(trail)
        for side in (0, 1)
    )
    return format_html(
        '<svg viewBox="0 0 {0} {1}" preserveAspectRatio="none" role="img" aria-label="{3}">'
        '<polygon points="0,{1} {2} {0},{1}"/><polyline points="{2}"/></svg>',
        _WIDTH,
        _HEIGHT,
        line,
        label,
    )


@register.filter
def conviction_chart(operator: OperatorView) -> SafeString:
    trail = operator.conviction_trail
    label = f"Conviction over the Mission: {', '.join(map(str, trail))}"
    return step_chart(trail, max(operator.max_conviction, *trail), label)
