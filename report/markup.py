"""Templates into fragments that Quarto includes, with all data text made inert on the way."""

import string
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from report import formats, labels
from report.analysis import telemetry

# HTML escaping is not enough: Quarto also reads shortcodes, fences and Markdown out of a page.
_ENTITIES = {ord(character): f"&#{ord(character)};" for character in string.punctuation + "\r\n"}
_FILTERS = (
    labels.arm_of,
    labels.is_hosted,
    labels.label_of,
    labels.model_of,
    formats.count,
    formats.counted,
    formats.duration,
    formats.p_value,
    formats.percent,
    formats.points,
    formats.usd,
    formats.words,
    telemetry.latency,
    telemetry.stages,
    telemetry.tokens,
    telemetry.usd_per_packet,
)


def inert(value: object) -> Markup:
    """Text that a browser shows as typed, and in which no tool before it finds any syntax."""
    if isinstance(value, Markup):
        return value
    return Markup(str(value).encode(errors="replace").decode().translate(_ENTITIES))


def fragments(template_name: str, context: Mapping[str, object]) -> dict[str, str]:
    """Each block of a template as a raw HTML block of Markdown, by the block's name."""
    template = environment().get_template(template_name)
    return {
        name: f"```{{=html}}\n{''.join(block(template.new_context(dict(context))))}\n```\n"
        for name, block in template.blocks.items()
    }


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        finalize=inert,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    templates.filters |= {function.__name__: function for function in _FILTERS}
    templates.globals["ui"] = templates.get_template("shared/ui.html").module
    return templates
