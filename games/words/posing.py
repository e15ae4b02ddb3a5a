"""Names and titles that seem to speak for the site."""

from functools import lru_cache

from games.words.finding import is_legible, reached, said
from games.words.letters import Spelling
from games.words.lexicon import Lexicon, Match, Reach, Word

# A player's name may not have any of these as a word.
_OFFICES = (
    *("admin", "admins", "adrnin", "sysadmin", "sysop", "webmaster", "moderation"),
    *("official", "officials", "oficial", "officiel", "offiziell"),
)
# Nor these, even inside another word.
_PLAIN_OFFICES = (
    *("administrator", "administrador", "administrateur", "管理员", "管理員", "管理者", "管理人"),
    *("moderator", "moderators", "rnoderator", "moderador", "modérateur", "modératrice"),
    *("モデレーター", "官方", "運営"),
)
# Nor these, but a title may: a school has a staff team.
_ROLES = ("staff", "mod", "mods", "スタッフ")
# These pose only beside the site's name, or in a name that has nothing else.
_DESKS = (
    *("support", "helpdesk", "system", "security", "soporte", "suporte"),
    *("サポート", "客服", "الإدارة", "الدعم"),
)
_BODIES = ("team", "crew", "help", "hq", "bot", "dev", "owner", "equipo", "équipe", "公式", "فريق")
_FILLERS = ("the", "real", "site", "head", "chief", "game", "tech", "super", "im", "iam", "xx")


def posing_in_name(spelling: Spelling, site_name: str) -> list[Match]:
    matches = _legible(spelling, site_name)
    offices = (*_OFFICES, *_PLAIN_OFFICES, *_ROLES)
    found = [match for match in said(spelling, matches) if match.word.text in offices]
    if _covers(spelling, matches):
        found += [match for match in matches if match.word.text in (*_DESKS, site_name)]
    return found + _beside_site_name(spelling, matches, site_name)


def posing_in_title(spelling: Spelling, site_name: str) -> list[Match]:
    """A title such as "Official Staff" poses, and "Official chess club" does not."""
    matches = _legible(spelling, site_name)
    offices = (*_OFFICES, *_PLAIN_OFFICES)
    found = [match for match in matches if match.word.text in offices]
    beside = _beside_site_name(spelling, matches, site_name)
    return beside + found if _covers(spelling, matches) else beside


def _beside_site_name(spelling: Spelling, matches: list[Match], site_name: str) -> list[Match]:
    spoken = said(spelling, matches)
    sites = [match for match in spoken if match.word.text == site_name]
    return [
        match
        for match in spoken
        if any(match.end == site.start or match.start == site.end for site in sites)
    ]


def _covers(spelling: Spelling, matches: list[Match]) -> bool:
    """Whether the text is made of nothing but these words and a number at its end."""
    letters = spelling.letters
    return any(all(each.kind == "sign" for each in letters[at:]) for at in reached([0], matches))


def _legible(spelling: Spelling, site_name: str) -> list[Match]:
    return [each for each in _lexicon(site_name).matches(spelling) if is_legible(spelling, each)]


@lru_cache(maxsize=2)
def _lexicon(site_name: str) -> Lexicon:
    labelled = {
        Reach.ANYWHERE: _PLAIN_OFFICES,
        Reach.COMPOUNDS: (*_OFFICES, *_ROLES, *_DESKS, *_BODIES, site_name),
        Reach.FILLER: _FILLERS,
    }
    return Lexicon(Word(text, reach) for reach, texts in labelled.items() for text in texts)
