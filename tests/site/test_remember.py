import pytest
from django.template import Context, Template, TemplateSyntaxError

from game.templatetags import remember


def fragment(body):
    template = Template(f"{{% load remember %}}{{% remember n=name %}}{body}{{% endremember %}}")
    return lambda **context: template.render(Context(context))


class Counted:
    drawings = 0

    def __str__(self):
        self.drawings += 1
        return "<Ann>"


def test_a_fragment_is_drawn_once_for_each_value():
    draw, name = fragment("{{ n }}"), Counted()
    assert [draw(name=each) for each in (name, "Bo", name)] == ["&lt;Ann&gt;", "Bo", "&lt;Ann&gt;"]
    assert name.drawings == 1


def test_it_sees_only_what_it_names():
    assert fragment("{{ n }}{{ hand }}")(name="Ann", hand="AS") == "Ann"


def test_it_keeps_only_so_many(monkeypatch):
    monkeypatch.setattr(remember, "MOST_CHARACTERS", len("&lt;Ann&gt;Bo"))
    draw, name = fragment("{{ n }}"), Counted()
    for each in (name, "Bo", "Cy", name):
        draw(name=each)
    assert name.drawings == 2


def test_a_value_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="not chair"):
        Template("{% load remember %}{% remember chair %}{% endremember %}")
