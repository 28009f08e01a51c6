"""`{% remember card=card %}…{% endremember %}`: draw a fragment once for each set of values.

Most of a table is the same from one move to the next. The fragment is given only the values that
it names, which must be hashable, so it cannot show anything that was meant for someone else.
Each language has its own drawing.
"""

import re

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.translation import get_language

MOST_CHARACTERS = 4_000_000
"""Of each fragment, in each worker. That is the chairs of 250 tables."""
INDENTATION = re.compile(r"\n\s*")
"""It is for whoever reads the template, and would only be compressed and sent with every move."""

register = template.Library()


class RememberNode(template.Node):
    def __init__(self, values: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist
        self._drawn: dict[tuple[object, ...], str] = {}
        self._characters = 0

    def render(self, context: template.Context) -> str:
        values = [value.resolve(context) for value in self.values.values()]
        key = (get_language(), *values)
        if (html := self._drawn.get(key)) is None:
            if self._characters >= MOST_CHARACTERS:
                self._drawn, self._characters = {}, 0
            own = context.new(dict(zip(self.values, values, strict=True)))
            html = self._drawn[key] = INDENTATION.sub(" ", self.nodelist.render(own))
            self._characters += len(html)
        return html


@register.tag
def remember(parser: Parser, token: Token) -> RememberNode:
    bits = token.split_contents()[1:]
    values = token_kwargs(bits, parser)
    if bits:
        raise template.TemplateSyntaxError(f"remember takes name=value, not {bits[0]}.")
    nodelist = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(values, nodelist)
