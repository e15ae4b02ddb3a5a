"""The words in a pasted list that are no pupil's name.

A list may be in any of the site's languages, whichever its owner reads the site in.
"""

import regex


def _any_of(*patterns: str) -> regex.Pattern[str]:
    return regex.compile("|".join(patterns))


_WHO = "(?:student|pupil|child|learner|member|player|participant)"
_OWN = f"(?:{_WHO}s?)?(?:legal|preferred)?"
_WHO_DE = "(?:schuler(?:in|innen)?|teilnehmer(?:in|innen)?)"
_WHO_ES_PT = "(?:alum?n(?:[oa]s?){1,2}|alumnado|estudi?antes?|participantes?)"
_WHO_FR = "(?:eleves?|etudiante?s?)"
_WHO_AR = "(?:ال(?:طالب|تلميذ)(?:ة|ه|ات)?|الطلاب|الطلبة|التلاميذ)"
_WHO_JA_ZH = "(?:生徒|児童|学生|学员)"
_OF_DE = f"(?:de[sr]{_WHO_DE}s?)?"
_OF_ES_PT = f"(?:d(?:el?|ela|oa?|a){_WHO_ES_PT})?"
_OF_FR = f"(?:de[ls]{_WHO_FR})?"

# A column's heading is matched in small letters, with no accent, hamza, space or punctuation.
GIVEN = _any_of(
    f"{_OWN}(?:first|given|(?:first|given|fore|christian)names?)",
    f"(?:vornamen?|rufname){_OF_DE}|voornaam",
    f"(?:nombres?|nomes?){_OF_ES_PT}|nombredepila|primernombre|primeironome|prenome",
    f"prenoms?{_OF_FR}",
    "名|名前|お名前|下の名前",
    "الاسم(?:الاول|الشخصي)",
)
FAMILY = _any_of(
    f"{_OWN}(?:last|(?:last|family|sur|second)names?)",
    f"(?:nach|familien|zu)namen?{_OF_DE}|achternaam",
    f"(?:apellidos?|sobrenomes?){_OF_ES_PT}|ultimonome|cognome",
    "(?:primer|1(?:er|o)?)apellido|apellido(?:1o?|paterno)",
    f"noms?(?:defamille)?{_OF_FR}",
    "姓|氏|姓氏|苗字",
    "(?:اسم)?العايل[ةه]|الاسم(?:الاخير|العايلي)|اللقب|النسب|الكنية",
)
SECOND_FAMILY = _any_of("(?:segundo|2(?:d?o)?)apellido|apellido(?:2o?|materno)")
WHOLE = _any_of(
    f"{_OWN}(?:full|display)?names?(?:of{_WHO}s?)?|{_WHO}s?|children",
    "(?:last|sur)(?:name)?(?:first|fore|given)(?:name)?",
    f"(?:schuler|vollstandiger)?namen?{_OF_DE}|{_WHO_DE}|naam",
    "vor(?:name)?(?:und)?(?:nach|zu)?name|(?:nach)?name(?:und)?vorname",
    f"(?:nombre|nome)completo{_OF_ES_PT}|{_WHO_ES_PT}|nomee?sobrenome",
    f"(?:nombres?y?apellidos?|apellidos?y?nombres?){_OF_ES_PT}",
    f"(?:nomcomplet|noms?(?:et)?prenoms?|prenoms?(?:et)?noms?){_OF_FR}|{_WHO_FR}",
    # 名字 is the family name in Japanese and the given name in Chinese, so its neighbour decides.
    f"{_WHO_JA_ZH}?(?:氏名|姓名|名字)(?:漢字)?|{_WHO_JA_ZH}名?|全名",
    "(?:ال)?اسم(?:الكامل|الثلاثي|الرباعي|واللقب|والنسب)?|الاسماء",
    f"(?:اسم|اسماء)?{_WHO_AR}(?:الكامل|الثلاثي|الرباعي)?",
)
# A pupil can be called any of these, so one beside another name makes no header.
ALSO_NAMES = ("child", "given", "last", "player", "schüler", "schuler")

_OPENERS = (
    "class|year|grade|form|period|room|group|teacher|total"
    "|klasse|jahrgang|gruppe|kurs|lehrkraft|gesamt|summe"
    "|clase|curso|grado|grupo|profesora?|turma|série|professora?"
    "|classe|groupe|professeure?|effectif"
    "|الصف|الفصل|الشعبة|المجموعة?|المعلمة?"
)
HEADING = regex.compile(
    rf"(?i)[:：]$|^(?:{_OPENERS})\b|^(?:合計|合计|总计|担任|班主任|班级)|年.{{1,3}}組|年级"
)
TITLE = _any_of(
    HEADING.pattern,
    r"\b(?:roster|register|club|school|students|pupils|(?:klassen|schüler)?liste|schule"
    r"|lista|alum?nos|escuela|escola|col[eé]gio|élèves|école|collège|قائمة|كشف|مدرسة)\b",
    "名簿|名单|名册|学校",
)
SEXES = {
    *("m", "f", "w", "d", "x", "h", "male", "female", "boy", "girl", "männlich", "weiblich"),
    *("masculino", "femenino", "feminino", "masculin", "féminin", "garçon", "fille"),
    *("男", "女", "ذكر", "أنثى"),
}
