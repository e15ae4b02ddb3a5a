from games.curation import queries
from games.curation.actions.drafts import delete_draft, start_test
from games.curation.actions.scheduling import schedule
from games.runs.models import Run
from tests.support.play import play_daily
from tests.support.staff import MIDNIGHT, TOMORROW


def test_a_test_play_knows_its_set_until_that_is_deleted(cora, draft):
    start_test(cora, draft)
    assert queries.test_play_origin(Run.objects.get()) == draft
    delete_draft(draft)
    assert queries.test_play_origin(Run.objects.get()) is None


def test_a_daily_on_a_curated_set_is_no_test_play(cora, draft, clock):
    schedule(draft, TOMORROW)
    clock.move_to(MIDNIGHT)
    assert queries.test_play_origin(play_daily(cora, solve=1)) is None
