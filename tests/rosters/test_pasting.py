import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.errors import BadInputError
from games.rosters.listed_names import clean_listed_name
from games.rosters.pasting import Line, read_roster

CLASS = ["Ana Díaz", "Ben O'Neil", "Chloë Wu"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Díaz\nBen O'Neil\nChloë Wu",
        "\ufeff  Ana \xa0Díaz \r\n\r\n\u200eBen O'Neil\t\r\nChloë Wu\u200b\r\n\r\n",
        unicodedata.normalize("NFD", "Ana Díaz\rBen O'Neil\rChloë Wu"),
        "1. Ana Díaz\n2) Ben O'Neil\n10 - Chloë Wu",
        "1.\tAna Díaz\n2.\tBen O'Neil\n3.\tChloë Wu",
        "• Ana Díaz\n- Ben O'Neil\n* Chloë Wu",
        "•\tAna Díaz\n•\tBen O'Neil\n•\tChloë Wu",
        "Díaz, Ana\nO'Neil, Ben\nWu, Chloë",
        "Ana Díaz\nO'Neil, Ben\nChloë Wu,",
        '"Díaz, Ana"\n"O\'Neil, Ben"\n"Wu, Chloë"',
        "Name\nDíaz, Ana\nO'Neil, Ben\nWu, Chloë",
        "Surname, Given name\nDíaz, Ana\nO'Neil, Ben\nWu, Chloë",
        "First name, Last name\nAna, Díaz\nBen, O'Neil\nChloë, Wu",
        "Ana\tDíaz\nBen\tO'Neil\nChloë\tWu",
        "1\tAna\tDíaz\tF\t7B\n2\tBen\tO'Neil\tM\t7B\n3\tChloë\tWu\tF\t7B",
        "Ana Díaz\tBlue\ta@x.org\nBen O'Neil\tRed\t\nChloë Wu\tRed\tc@x.org",
        "\tDíaz, Ana\t12\n\tO'Neil, Ben\t11\n\t\t\n\tWu, Chloë\t12",
        "Maths 2026\n\nStudent ID\tLAST NAME\tFirst Name\tTutor\n"
        "7\tDíaz\tAna\tMr Fox\n8\tO'Neil\tBen\tMr Fox\n9\tWu\tChloë\tMs Day",
        "Name;Vorname\nDíaz;Ana\nO'Neil;Ben\nName;Vorname\nWu;Chloë",
        "E-mail,Student's name\na@x.org,\"Díaz, Ana\"\nb@x.org,Ben O'Neil\nc@x.org,Chloë Wu",
        "| Name | Age |\n|---|---|\n| Ana Díaz | 12 |\n| Ben O'Neil | 11 |\n| Chloë Wu | 12 |",
        '"First\nname"\tSurname\nAna\tDíaz\nBen\tO\'Neil\nChloë\tWu',
        "Name,Note\nAna Díaz,late; ill\nBen O'Neil,\nChloë Wu,",
        "Class 7B\nAna Díaz\nBen O'Neil\nChloë Wu\nTotal: 3",
        "Ana Díaz, Ben O'Neil, Chloë Wu",
        "Ana Díaz\tBen O'Neil\tChloë Wu",
        "Ana Díaz <a@x.org>; Ben O'Neil <b@x.org>; Chloë Wu <c@x.org>",
    ],
)
def test_a_class_reads_the_same_however_it_is_pasted(text):
    assert read_roster(text).names == CLASS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Díaz, Ana", ["Ana Díaz"]),
        ("King, Martin, Jr.\nSam Lee, Jr.", ["Martin King Jr.", "Sam Lee Jr."]),
        ("Pupil 1\nPupil 2", ["Pupil 1", "Pupil 2"]),
        ("Christian\tChild\nAna\tLast", ["Christian Child", "Ana Last"]),
        ("Julia\tChild\nRyan\tJames\nJames\tRyan", ["Julia Child", "Ryan James", "James Ryan"]),
        ("王芳\nمحمد علي\n<b>=1+1", ["王芳", "محمد علي", "<b>=1+1"]),
        ("Sam Lee\nSAM LEE\nLee, Sam", ["Sam Lee", "SAM LEE (2)", "Sam Lee (3)"]),
    ],
)
def test_names_that_could_be_misread(text, names):
    assert read_roster(text).names == names


@pytest.mark.parametrize(
    "heading",
    [
        *("Nombre", "Nombre y apellidos", "Alumno/a", "Name des Schülers", "Vor- und Nachname"),
        *("Schüler*innen", "Nom", "Nom de l’élève", "ELEVES", "Nome completo", "Nome do aluno"),
        *("氏名", "氏　名", "名前", "生徒氏名", "姓名", "学生姓名"),
        *("الاسم", "الإسم الكامل", "اسم الطالبة", "الاسـم"),
    ],
)
def test_a_column_of_names_is_found_by_its_heading_in_any_language(heading):
    text = f"A\tB\t{heading}\nRed\tOak\tAna Díaz\nBlue\tElm\tBen O'Neil"
    assert read_roster(text).names == CLASS[:2]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Apellidos;Nombre\nDíaz;Ana", ["Ana Díaz"]),
        ("Apellido 1;Apellido 2;Nombre\nDíaz;Ruiz;Ana", ["Ana Díaz Ruiz"]),
        ("Nombre;Primer apellido;Segundo apellido\nAna;Díaz;Ruiz", ["Ana Díaz Ruiz"]),
        ("Nachname;Vorname\nWeiß;Jörg", ["Jörg Weiß"]),
        ("NOM;PRENOM\nRoy;Chloé", ["Chloé Roy"]),
        ("Sobrenome;Primeiro nome\nSilva;João", ["João Silva"]),
        ("名\t姓\tふりがな\n太郎\t山田\tやまだ", ["山田 太郎"]),
        ("名字\t名前\n山田\t太郎", ["山田 太郎"]),
        ("名字\t姓氏\n芳\t王", ["王 芳"]),
        ("اسم العائلة؛الاسم الأول\nعلي؛محمد", ["محمد علي"]),
        ("اللقب\tالاسم\nعلي\tمحمد", ["محمد علي"]),
        ("序号，姓名，性别\n1，王芳，女\n2，李明，男", ["王芳", "李明"]),
        ("王芳\t女\n李明\t男", ["王芳", "李明"]),
        ("王芳、李明、张伟", ["王芳", "李明", "张伟"]),
        ("3年2組\n山田, 太郎\n佐藤, 花子\n合計 2", ["山田 太郎", "佐藤 花子"]),
        ("Klassenliste\nJörg Weiß\nSummer Lee\nGesamt 2", ["Jörg Weiß", "Summer Lee"]),
        ("أسماء\nطالب", ["أسماء", "طالب"]),
    ],
)
def test_lists_in_other_languages(text, names):
    assert read_roster(text).names == names


def test_what_is_left_out_is_shown_with_its_reason():
    text = "Name\tAge\nLee Sam\t12\nSam Lee\t11\nSam Lee\t11\n\t12"
    assert read_roster(text, listed=["Sam Lee"]).lines == [
        Line("Name Age", "Looks like a heading"),
        Line("Lee Sam", "Already on the roster"),
        Line("Sam Lee", "Already on the roster"),
        Line("Sam Lee (2)"),
        Line("12", "Has no name where the others do"),
    ]


def test_other_columns_can_be_chosen():
    text = "Mary Ann\tLee\t7B\nJean Luc\tRoy\t7C"
    assert [column.is_read for column in read_roster(text).columns] == [True, False, False]
    assert read_roster(text, columns=[0, 1]).names == ["Mary Ann Lee", "Jean Luc Roy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\t\n", "No names were found"),
        ("Name\n", "No names were found"),
        ("a@x.org\nb@x.org", "No names were found"),
        ("Ana\n\n" + "B" * 81, "Line 3: A pupil's name is 1 to 80 characters"),
        ("Ana\nB\x07n", "Line 2: A pupil's name cannot hold control"),
        ("Ana\n" * 201, "201 names"),
        ("Ana\n" * 5000, "5,000 names"),
        ("Ana, " * 5000, "Line 1 has 5,001 parts"),
        ("A" * 100_001, "over 100,000 characters"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read_roster(text)


@given(st.lists(st.sampled_from([*'\n\n\t,;"| .1@\0é', "Ana", "Name", "Surname", "Jr"])))
def test_any_text_gives_names_that_can_be_added_or_a_refusal(pieces):
    try:
        lines = read_roster("".join(pieces)).lines
    except BadInputError:
        return
    assert [clean_listed_name(line.name) for line in lines] == [line.name for line in lines]
