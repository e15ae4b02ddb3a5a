import hashlib

from solvers.commitment import commitment
from tests.solvers.support import TOWER


def test_commitment_hashes_the_seed_a_newline_and_sorted_compact_json():
    puzzles = '[{"goal":[[0],[2,1],[]],"heights":[3,2,1],"par":1,"start":[[0,1],[2],[]]}]'
    expected = hashlib.sha256(f"{'ab' * 32}\n{puzzles}".encode()).hexdigest()
    assert commitment("ab" * 32, [TOWER]) == expected
