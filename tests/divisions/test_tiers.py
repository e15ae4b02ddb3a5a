import pytest

from games.divisions.tiers import next_tier, open_tiers


@pytest.mark.parametrize(("size", "moving"), [(1, 0), (9, 0), (10, 2), (14, 2), (27, 5), (30, 6)])
def test_a_fifth_rounded_down_moves_each_way_in_a_division_of_ten_or_more(size, moving):
    following = [next_tier(3, rank, size) for rank in range(1, size + 1)]
    assert following == [4] * moving + [3] * (size - 2 * moving) + [2] * moving


def test_nobody_leaves_the_five_tiers():
    assert (next_tier(5, 1, 30), next_tier(1, 30, 30)) == (5, 1)


def test_a_tier_has_divisions_of_its_own_after_a_week_with_ten_players():
    assert open_tiers({}) == [1]
    assert open_tiers({1: 3, 2: 9, 3: 10, 5: 40}) == [1, 3, 5]
