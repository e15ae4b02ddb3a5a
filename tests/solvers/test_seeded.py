import hashlib

import pytest

from solvers.seeded import Stream

SEED = "ab" * 32


def test_each_draw_is_the_hash_of_seed_purpose_and_number():
    stream = Stream(SEED, "test")
    digests = [hashlib.sha256(f"{SEED}:test:{n}".encode()).hexdigest() for n in range(3)]
    assert [stream.below(1000) for _ in digests] == [int(each, 16) % 1000 for each in digests]


def test_a_sample_can_give_every_order_and_repeats_nothing():
    stream = Stream(SEED, "test")
    orders = {"".join(stream.sample("abc", 3)) for _ in range(100)}
    assert orders == {"abc", "acb", "bac", "bca", "cab", "cba"}


@pytest.mark.parametrize("seed", ["", "ab", SEED.upper(), SEED + "\n", "g" * 64])
def test_a_malformed_seed_is_refused(seed):
    with pytest.raises(ValueError, match="64 lower-case hex digits"):
        Stream(seed, "test")
