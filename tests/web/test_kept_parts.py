from itertools import count

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils import translation
from django.utils.safestring import mark_safe

from games.accounts.models import Player


def template(source):
    compiled = Template("{% load i18n kept %}" + source)
    return lambda **context: compiled.render(Context(context))


def test_a_part_is_rendered_once_for_each_choice_of_its_values():
    class Counter:
        turn = count(1).__next__

    render, counter = template("{% kept c n %}{{ n }}:{{ c.turn }}{% endkept %}"), Counter()
    assert [render(c=counter, n=n) for n in "aba"] == ["a:1", "b:2", "a:1"]


def test_a_part_sees_nothing_that_its_tag_does_not_name():
    render = template("{% kept name=a %}{{ name }}[{{ secret }}]{% endkept %}")
    assert render(a="<b>", secret="Ada") == "&lt;b&gt;[]"


def test_each_language_has_its_own():
    render = template("{% kept %}{% translate 'Leaderboards' %}{% endkept %}")
    assert render() == "Leaderboards"
    with translation.override("de"):
        assert render() == translation.gettext("Leaderboards") != "Leaderboards"


def test_each_page_gets_its_own_csrf_token():
    render = template("{% kept %}{% csrf_token %}{% endkept %}")
    assert 'value="first"' in render(csrf_token="first")
    assert 'value="second"' in render(csrf_token="second")


def test_values_that_are_equal_but_read_differently_are_kept_apart():
    render = template("{% kept n %}{{ n }}{% endkept %}")
    assert [render(n=n) for n in (1, True, 1.0)] == ["1", "True", "1.0"]
    assert [render(n=n) for n in (mark_safe("<b>"), "<b>")] == ["<b>", "&lt;b&gt;"]


def test_a_list_is_kept_item_by_item():
    render = template("{% kept_each items as item with end %}{{ item }}{{ end }}{% endkept_each %}")
    assert [render(items=items, end=";") for items in ("ab", "bc", "")] == ["a;b;", "b;c;", ""]


def test_a_model_is_refused_as_it_may_change():
    with pytest.raises(TypeError, match="name the fields"):
        template("{% kept player %}{{ player }}{% endkept %}")(player=Player(pk=1))


def test_a_malformed_tag_says_how_to_write_it():
    with pytest.raises(TemplateSyntaxError, match="items as item"):
        template("{% kept_each items %}{% endkept_each %}")
