"""The templates' environment, in which whatever is written into a page is text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from arena.config.units import show_size
from arena.report import wording
from arena.report.games import GameFilter
from arena.text import plural, printable
from arena.web import assets, charts


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


def compile_templates() -> None:
    """Otherwise the first visitors wait for it, and each of them does it again."""
    for name in _environment().list_templates():
        _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("arena.web"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "grouped": "{:,.0f}".format,
        "whole_percent": "{:.0%}".format,
        "signed": _signed,
        "percent": wording.percent,
        "milliseconds": wording.milliseconds,
        "in_brief": wording.rules_in_brief,
        "duration": _duration,
        "speed": _speed,
        "size": show_size,
        "plural": plural,
        "shade": charts.shade,
        "bracket": charts.bracket,
    }
    environment.globals |= {"Scale": charts.Scale, "GameFilter": GameFilter, "assets": assets, "zip": zip}
    return environment


def _as_text(value: object) -> object:
    """Escaping keeps markup out, and this keeps out terminal escapes and marks that reorder a line."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _signed(value: float) -> str:
    return wording.signed(value).replace("-", "\N{MINUS SIGN}")


def _speed(rate: float) -> str:
    return f"{rate:.1f}" if rate < 10 else f"{rate:,.0f}"


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, seconds):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"
