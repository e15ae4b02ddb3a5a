"""No walk reaches every branch, so the source is searched for bare English too."""

import ast
import re
from html.parser import HTMLParser

import pytest
from django.template.base import Lexer, TokenType

from catalogues.extracting import ROOT, source_files

pytestmark = pytest.mark.any_storage

# Only staff, operators and programmers read these.
IN_ENGLISH = re.compile(
    r"/admin[/.]|/api_docs/|robots\.txt|^games/(demo|staff|site/actions/(settings|invitations))"
    r"|^games/(moderation/actions/(decisions|roles)|curation/actions/scheduling|trust/run_files)"
    r"|^games/words/actions"
)
# The bare refusals of these functions are for them too, or end as a socket's close code.
FOR_NO_READER = {
    *("undo_forced_rename", "bar_former_name", "lift_bar", "reset_path"),
    *("revise", "schedule_drafts", "delete_draft", "whole_numbers", "take_run", "_take"),
}
WORD = re.compile(r"(?<![\w{-])[A-Za-z]{2,}(?![\w-]*=)")
KEPT = {("translate", "no"), ("lang", "en")}
SPOKEN = {"aria-label", "aria-roledescription", "title", "placeholder", "alt"}


class BareText(HTMLParser):
    def __init__(self, template):
        super().__init__()
        self.found, self.exempt = [], None
        self.feed(outside_translations(template))
        self.close()

    def handle_starttag(self, tag, attributes):
        if not self.exempt and (
            tag in ("code", "kbd", "pre", "style") or KEPT.intersection(attributes)
        ):
            self.exempt = tag
        self.found += [
            text
            for name, text in attributes
            if name in SPOKEN and WORD.search(text) and not self.exempt
        ]
        if tag == "input" == self.exempt:
            self.exempt = None

    def handle_endtag(self, tag):
        if tag == self.exempt:
            self.exempt = None

    def handle_data(self, text):
        if WORD.search(text) and not self.exempt:
            self.found.append(" ".join(text.split()))


def outside_translations(template):
    kept, until = [], None
    for token in Lexer(template).tokenize():
        tag = token.contents if token.token_type == TokenType.BLOCK else ""
        if until:
            until = None if tag.split()[:1] == [until] else until
        elif re.match(
            r"(blocktranslate|comment|block(?= \w*(class|attributes|tone|size)$))\b", tag
        ):
            until = f"end{tag.split()[0]}"
        else:
            kept.append(token.contents if token.token_type == TokenType.TEXT else " ")
    return "".join(kept)


def bare_refusals(code):
    """The sentences that go straight to a refusal or a page's message."""
    takers = re.compile(
        r"(Refused|BadInput|UnknownCaller|NotAllowed|NotFound|Conflict|Changed|TooLarge|TooMany"
        r"|Validation|BadPuzzle)Error|messages\.\w+|.*\.add_error|require_unchanged"
    )
    tree = ast.parse(code)
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and function.name in FOR_NO_READER:
            function.body = []
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and takers.fullmatch(ast.unparse(call.func)):
            for argument in call.args:
                parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
                texts = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
                yield from (text for text in texts if re.search("[A-Za-z] [a-z]", text))


def found_in(pattern, search):
    paths = {path.relative_to(ROOT).as_posix(): path for path in source_files(pattern)}
    return [
        f"{name}: {text}"
        for name, path in paths.items()
        if not IN_ENGLISH.search(name)
        for text in search(path.read_text(encoding="utf-8"))
    ]


def test_no_template_has_bare_text():
    assert found_in("**/templates/**/*", lambda template: BareText(template).found) == []


def test_no_refusal_is_bare_text():
    assert found_in("**/*.py", bare_refusals) == []


def test_the_searches_find_bare_text():
    template = '{% translate "Yes" %}<p title="Why">{% if a %}Because{% endif %}<code>go</code></p>'
    assert BareText(template).found == ["Why", "Because"]
    code = 'BadInputError(_("It is fine."), "code"); messages.info(request, f"{name} has left")'
    assert list(bare_refusals(code)) == [" has left"]
