"""Drawing a forecast."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rulebook.odds.forecasts import LABELS, Forecast
from rulebook.odds.histogram import Bar, percent

register = template.Library()
register.filter("percent", percent)

_WIDTH = 250
_HEIGHT = 36


@register.filter
def labelled(odds: Forecast) -> list[tuple[str, float]]:
    return [(LABELS[key], chance) for key, chance in odds.chances.items()]


@register.filter
def chart(bars: tuple[Bar, ...]) -> SafeString:
    """Bars that pass are filled, and those that fail are hollow."""
    step = _WIDTH / len(bars)
    tallest = max(bar.chance for bar in bars)
    rects = format_html_join(
        "",
        '<rect class="{}" x="{}" y="{}" width="{}" height="{}"><title>{}: {}</title></rect>',
        (
            (
                "fails" if bar.passes is False else "passes",
                f"{index * step + 1:.1f}",
                f"{_HEIGHT - height:.1f}",
                f"{step - 2:.1f}",
                f"{height:.1f}",
                bar.label,
                percent(bar.chance),
            )
            for index, bar in enumerate(bars)
            for height in [(_HEIGHT - 1) * bar.chance / tallest]
        ),
    )
    return format_html(
        '<svg viewBox="0 0 {} {}" preserveAspectRatio="none" role="img" '
        'aria-label="Histogram from {} to {}">{}</svg>',
        _WIDTH,
        _HEIGHT,
        bars[0].low,
        bars[-1].high,
        rects,
    )
