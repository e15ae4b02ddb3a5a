"""The notations in which research software and papers give Tower of London problems."""

from solvers.tower.notations.berg_byrd import BERG_BYRD
from solvers.tower.notations.jspsych import JSPSYCH
from solvers.tower.notations.pebl import PEBL

NOTATIONS = (JSPSYCH, PEBL, BERG_BYRD)
