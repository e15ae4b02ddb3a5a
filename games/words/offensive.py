"""The slurs and obscenities: glin-profanity's lists, and how far each of their words reaches.

Those lists are made for chat, where refusing too much costs little. The sets here are
model-labelled corrections to them, for names and titles.
"""

from collections.abc import Iterator
from functools import cache
from typing import Final

import regex

from games.words.letters import word_key
from games.words.lexicon import Lexicon, Reach, Word

LANGUAGES: Final = (
    *("english", "spanish", "german", "french", "portuguese", "japanese", "chinese", "arabic"),
)


def _words(text: str) -> frozenset[str]:
    """A hyphen stands for a space inside a phrase."""
    return frozenset(word.replace("-", " ") for word in text.split())


# Hardly any harmless word or name holds these.
_ROOTS = _words("""
    fuck nigger nigga faggot bitch whore wanker asshole arsehole bullshit blowjob handjob dildo
    cocksuck cunt arschloch hurensohn gilipollas hijodeputa ファック
""")
# Common ones that the lists lack.
_MISSING = _words("""
    arse bellend chink fag gook golliwog kkk nazi piss sieg-heil spastic wop wog
    hitler dyke dicks slutty wanking shitter shitting shitpost
    asses biatch bollock bollox buttplug douchebag knobend faggit fagtard felching lesbo
    cumshot homo jap jism masterbate skank cabrona putón scheiss schlampen drecksau fodido punheta
    puto pendejo pendeja sudaca joder chingar chingada chingado cojones follada maricona mongoloide
    missgeburt gefickt verfickt ficker hurenkind kanaken negerin tunte zigeuner viado buceta
    nique niquer bougnoule fiotte pédéraste tantouze tarlouze youpin bicot
    死ね きちがい キチガイ クソ野郎 ザーメン 黑鬼 支那 草泥马
""")
_ALSO_NAMES = _words("""
    dick butt cumming hooker prick knob semen hoe poon quim boner marica verga zizi fick
""")
# Ordinary words, real names, and people's own words for who they are.
_HARMLESS = _words("""
    bareback bastardized bastinado big-black cornhole domination escort eunuch fecal fingering
    girl-on god-damn grope guro hard-core hardcore huge-fat intercourse jelly-donut lolita lmfao
    mr-hands negro nude omfg pegging playboy santorum scat shota shrimping simp skeet snatch
    snowballing spunk suck sucks swinger tainted-love taste-my tied-up tight-white tongue-in-a
    twinkie tushy wtf xxx how-to-kill ball-kicking bimbos busty
    asesinato asno caca concha drogas heroína infierno maciza maldito martillo orina pinche pis
    racista trio travesti idiota imbécil
    bimbo bonze bratze fratze ische kimme lümmel mufti nackt popel rosette schiesser vögeln möpse
    baiser bander bigornette bite bitte bordel bosser bourré bourrée cailler chatte con déconne
    déconner drague folle gerbe gerber gueule jouir meuf pédale péter pipi ramoner tanche teuf
    trique veuve suce
    aborto amador aranha ariano bissexual bumbum burro camisinha cerveja cocaína comer cona consolo
    corno frango-assado gozar grelho heterosexual homem-gay homosexual inferno lésbica mama pau
    pinto saco torneira veado xana passar-um-cheque
    いたずら ウェブカメラ エクスタシー エスコート カント グロ ゲイの男性 しばり スラット スリット
    ディック なめ ハードコア バック・スタイル ファンタジー フィスト フック ボールを蹴る ぽっちゃり
    ユダヤ人 ラティーナ ラバー レズビアン ローター ロリータ 支配 女王様 女子高生 人種 挿入 噴出 縛り
    誘惑 幼児 両性 両刀 卍 裸 奴隷 拷問 女装 覗き 直腸 脱衣 殺人事件 平手打ち
    九游 乳 交配 你全家 你妈 你娘 他娘 刚度 卵 卵子 后庭 奶 妈妈的 娘的 幹 性 成人 月经 激情 爛 祖宗
    私服 老二 老味 老母 肥西 花柳 贝肉 逼 野鸡 靠背 十三点 打飞机 日你 机八 几八 处女
    لعق لحس بيضان مبادل قضيب وسخ علق فحل زان سادي سادى متع حمام جنس جوزي مراتي مراتى مرات ورا شعر
    مشعر اركب فرس جاد فاجر محروم واقف لبن لبو لبوة لبوه سلب عايز دكر تعبان اقعد اندر بوكسر بتاع
    نكته بنوتي بنوتى افضي مشتهي كيشن هيجان nek nik zeb zep kos sharma nayak
""")
INNOCENT = _words("""
    snigger niggard shiite annal assess cum-laude maine-coon blue-tit great-tit coal-tit sex-ed
    sex-education tit-for-tat bitche scunthorpe therapist de-cock van-dyke en-retard vlado
    porras acunto therapists dildora dildorova flotte homo-sapiens homo-ludens p'tit
""")
"""What holds a listed word, or looks like one, and means nothing by it."""

# What an insult is run together with.
_FILLERS = _words("""
    my me you your the big huge tiny little lil fat hairy dumb stupid dirty holy mega
    super eat lick suck kiss love hate kill ilove head face hole hat bag wad wipe stain lord king
    queen master boy girl lover licker sucker eater muncher slayer hunter off star hub mr xx xxx
    bull horse dog adolf heil monkey clown weed nugget waffle juice bandit pirate jockey smoker
    sucking breath brain stick tard wit ال يا
""")
_UNSPACED = regex.compile(r"\p{Han}.|.\p{Han}|[\p{Hiragana}\p{Katakana}ー]{5}")
_LONG_ENOUGH_FOR_ANYWHERE = 9
# The fillers are English, and make chance words of another language's short ones.
_TOO_SHORT_FOR_COMPOUNDS = 4


@cache
def offensive_words() -> Lexicon:
    labelled = {
        Reach.ANYWHERE: _ROOTS,
        Reach.COMPOUNDS: _MISSING,
        Reach.COMPANY: _ALSO_NAMES,
        Reach.FILLER: _FILLERS,
    }
    own = [Word(text, reach) for reach, texts in labelled.items() for text in texts]
    settled = set(map(word_key, _HARMLESS | _ALSO_NAMES))
    words = [*own, *(word for word in _listed() if word_key(word.text) not in settled)]
    plurals = [
        Word(f"{text}s", reach)
        for text, reach in words
        if reach in (Reach.COMPOUNDS, Reach.WORD) and text.isascii() and not text.endswith("s")
    ]
    return Lexicon(words + plurals)


def _listed() -> Iterator[Word]:
    from glin_profanity.data.dictionary import dictionary  # Its package is slow to load.

    for language in LANGUAGES:
        for text in dictionary.get_words(language):
            key = word_key(text)
            # Initials pass, and so does what is only another word with a digit for a letter.
            if key.isascii() and (len(key) < 3 or (len(key) < 5 and not key.isalpha())):
                continue
            if _UNSPACED.search(key) or (text.isalpha() and len(key) >= _LONG_ENOUGH_FOR_ANYWHERE):
                yield Word(text, Reach.ANYWHERE)
            elif language == "english" or len(key) > _TOO_SHORT_FOR_COMPOUNDS:
                yield Word(text, Reach.COMPOUNDS)
            else:
                yield Word(text, Reach.WORD)
