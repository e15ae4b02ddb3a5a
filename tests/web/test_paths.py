from frontend.templatetags.paths import breakable


def test_a_path_gains_break_points_and_stays_text():
    assert breakable("/runs/<id>") == "<wbr>/runs<wbr>/&lt;id&gt;"
