from itertools import product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.accounts.names import GUEST_PREFIX
from games.rosters import account_names
from games.words.offensive import LANGUAGES
from games.words.screen import Screen

SCREEN = Screen("Oak Hill")

OFFENSIVE = {
    "plain": "fuck you,Cunt,retard,kike,Heil Hitler,shit happens,blow job,🖕",
    "case": "FuCk,sHiT,PENIS",
    "separators": "f.u.c.k,f u c k you,fu ck,s_h_i_t,sh it,pen is,sh\u200bit",
    "digits and signs": "sh1t,$hit,a55,n1gg3r,p3n15,f*ck,d1ck,cunt69,fvck,nlgger",
    "repeats": "fuuuuuuuck,shiiit,shitt,biitch,niggger,puuuta",
    "accents": "fück,şhït,cúnt,encule",
    "other scripts": "ѕех,ꜰᴜᴄᴋ,🅵🆄🅲🅺,ＦＵＣＫ,ЅНІТ,ΝΑΖΙ",
    "run together": "fuckyou,xXfuckerXx,ShitLord,bigdick,Big Dick,kissmyass,pornstar,analsex",
    "languages": "putas,Hijo de puta,Scheisse,connard,caralho,ちんこ,我操你妈,الشرموطة",
}
REAL = """
    Scunthorpe,Penistone,Dickinson,Hancock,Cockburn,Sussex,Nigel,Niger,Shital,Kshitij,Fukuda,Assunta
    Stafford,Badminton,Modesto,Dick Van Dyke,Ana L.,Matsushita,Cummings,Titus,Clitheroe,Montenegro
    Pornchai,Analía,Hassan,Phuc,Nazlı,Ashkenazi,Wankel,Tiit,Vlado,Porras,Sharma,Pinto,Concha,Butt
    Anni G. Garcia,Josh Ito,Mose,Shota,Lolita,Рита,Modi,Staffan,Dev Patel,Team Rocket,カント,جاد
"""
ORDINARY_TITLES = """
    Class 7IT,Room 455,The pen is mightier,Push it,Hardcore puzzlers,World domination,Tit for tat
    Assessment,Cum laude,Spicy cocktails,Therapists,Staff room,Staff team,Official chess club
    Fewest moves,Oak Hill chess,Trio con amigos,Cerveja e torres,El cono,Pedro pede
    ファンタジー,成人组,Le P’tit Prince
"""


def each_of(text):
    return [each for line in text.strip().splitlines() for each in line.strip().split(",")]


@pytest.mark.parametrize("disguise", OFFENSIVE)
def test_an_offensive_word_is_found(disguise):
    assert [text for text in each_of(OFFENSIVE[disguise]) if not SCREEN.is_offensive(text)] == []


def test_real_names_and_places_pass():
    assert [n for n in each_of(REAL) if SCREEN.is_offensive(n) or SCREEN.name_poses(n)] == []


def test_ordinary_titles_pass():
    titles = each_of(ORDINARY_TITLES)
    assert [t for t in titles if SCREEN.is_offensive(t) or SCREEN.title_poses(t)] == []


def test_an_innocent_word_shelters_nothing_beside_it():
    assert all(map(SCREEN.is_offensive, ["Scunthorpe cunt", "scunthorpefuck", "sn1gger"]))


def test_what_poses_as_staff_is_found():
    both = each_of("""
        Official Staff,M0derator,Oak Hill Team,OakHillTeam,team oak-hill,0ak H1ll Support,admin123
        TheAdmin,a d m i n,Аdmin,adrnin,ADMlN,officialstaff,Moderaaator,Modérateur,Official Oak Hill
    """)
    names = each_of("Admin Bob,Mod Sarah,moderatorbob,St4ff,Tech Support,Oak Hill,管理员小王")
    assert [name for name in both + names if not SCREEN.name_poses(name)] == []
    assert [title for title in both + names if SCREEN.title_poses(title)] == both


@given(st.text("ab0145789f", min_size=14, max_size=14))
@example("1a551b00b5fa91")
def test_a_guests_name_never_trips_it(digits):
    name = GUEST_PREFIX + digits
    assert not SCREEN.is_offensive(name)
    assert not SCREEN.name_poses(name)


def test_a_pupils_generated_name_never_trips_it():
    pairs = product(account_names._ADJECTIVES, account_names._ANIMALS)
    assert [pair for pair in pairs if SCREEN.is_offensive("{}-{}-7457".format(*pair))] == []


@given(st.text(st.characters(), max_size=60))
def test_any_text_can_be_listed_and_judged(text):
    assert not Screen(listed=[(text, "allowed")]).is_offensive(text)


def test_the_package_still_has_a_list_for_each_language():
    """It answers with an empty list where a file is missing."""
    from glin_profanity.data.dictionary import dictionary

    assert min(len(dictionary.get_words(language)) for language in LANGUAGES) > 50
