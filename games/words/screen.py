"""The judgement of a name or a title, by the lists and by the host's own words."""

from collections.abc import Callable, Iterable
from functools import cache

from games.words.finding import said
from games.words.letters import Spelling, spell
from games.words.lexicon import Lexicon, Match, Reach, Word
from games.words.models import Treatment
from games.words.offensive import INNOCENT, offensive_words
from games.words.posing import posing_in_name, posing_in_title

_REACHES = {Treatment.REFUSED: Reach.COMPOUNDS, Treatment.REFUSED_ANYWHERE: Reach.ANYWHERE}


class Screen:
    def __init__(self, site_name: str = "", listed: Iterable[tuple[str, str]] = ()) -> None:
        """`listed` has the text and the treatment of each of the host's words."""
        rows = [(text, _REACHES.get(Treatment(treatment))) for text, treatment in listed]
        self._site_name = site_name
        self._refused = Lexicon(Word(text, reach) for text, reach in rows if reach)
        self._allowed = Lexicon(Word(text, Reach.WORD) for text, reach in rows if not reach)

    def is_offensive(self, text: str) -> bool:
        spelling = spell(text)
        hosts = list(self._refused.matches(spelling))
        innocent = _as_written(_innocent_words(), spelling)
        found = [
            match
            for match in said(spelling, [*hosts, *offensive_words().matches(spelling)])
            if match in hosts or not _is_within(match, innocent)
        ]
        return self._any_not_allowed(spelling, found)

    def name_poses(self, name: str) -> bool:
        return self._poses(name, posing_in_name)

    def title_poses(self, title: str) -> bool:
        return self._poses(title, posing_in_title)

    def _poses(self, text: str, find: Callable[[Spelling, str], list[Match]]) -> bool:
        spelling = spell(text)
        return self._any_not_allowed(spelling, find(spelling, self._site_name))

    def _any_not_allowed(self, spelling: Spelling, found: list[Match]) -> bool:
        allowed = said(spelling, _as_written(self._allowed, spelling))
        return not all(_is_within(match, allowed) for match in found)


@cache
def _innocent_words() -> Lexicon:
    return Lexicon(Word(text, Reach.ANYWHERE) for text in INNOCENT)


def _as_written(lexicon: Lexicon, spelling: Spelling) -> list[Match]:
    """Where one of its words begins a word of the text, in no disguise."""
    return [
        match
        for match in lexicon.matches(spelling)
        if match.start in spelling.edges and not match.has_stand_ins and match.longest_run == 1
    ]


def _is_within(match: Match, spans: list[Match]) -> bool:
    return any(span.start <= match.start and match.end <= span.end for span in spans)
