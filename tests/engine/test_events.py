from games.engine.events import Event, Kind, count_moves, pack, unpack

EVENTS = [
    Event(Kind.NEXT, 1950, credit_ms=35),
    Event(Kind.MOVE, 2762, "01"),
    Event(Kind.TIMEOUT, 46_985),
    Event(Kind.NEXT, 50_000),
    Event(Kind.SKIP, 50_000),
    Event(Kind.RESIGN, 50_001),
    Event(Kind.CLOSE, 50_002),
]
STORED = "n950,35 m812,01 t44223 n3015 s0 r1 c1 "


def test_version_1_of_the_log_never_changes():
    assert pack(EVENTS, since=1000) == STORED
    assert unpack(STORED, since=1000) == EVENTS


def test_moves_are_counted_from_the_text_of_logs():
    assert count_moves("m812,01 n950,35 m7,N t44223 m1,m ") == 3
    assert count_moves("") == 0


def test_every_kind_has_a_letter_of_its_own():
    assert len({pack([Event(kind, 0)], since=0) for kind in Kind}) == len(Kind)
