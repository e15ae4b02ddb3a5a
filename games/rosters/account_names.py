"""Names for pupils' accounts, which say nothing about the pupil."""

import secrets

from games.accounts.models import BarredName, FormerName, Player
from games.accounts.names import name_key

# Each word has seven letters at most, so that a name stays within the limit of twenty.
_ADJECTIVES = """
    agile amber azure bold brave breezy bright brisk calm cheery clever cosmic daring eager fair
    gentle glad golden grand happy hardy honest jolly keen kind lively loyal lucky merry mighty
    nimble noble plucky polar proud quick ready silver snowy solar speedy starry steady sunny
    swift violet wise witty
""".split()  # noqa: SIM905
_ANIMALS = """
    alpaca badger bison cheetah condor crane cricket deer dolphin dove dragon eagle elk falcon
    finch fox gazelle gecko hare hawk heron ibis jaguar kestrel kiwi koala lark leopard lion lynx
    marten orca osprey otter owl panda panther penguin puffin puma raven robin salmon sparrow swan
    tiger toucan wren
""".split()  # noqa: SIM905
# These make none of the numbers that a class giggles at.
_DIGITS = "23457"


def free_names(count: int) -> dict[str, str]:
    """That many names that nobody has, had or is barred from, by their keys."""
    names: dict[str, str] = {}
    while len(names) < count:
        drawn = {name_key(name): name for name in (_draw() for _ in range(count - len(names)))}
        for rows in (Player.objects, FormerName.objects, BarredName.objects):
            for key in rows.filter(name_key__in=list(drawn)).values_list("name_key", flat=True):
                drawn.pop(key, None)
        names |= drawn
    return names


def _draw() -> str:
    number = "".join(secrets.choice(_DIGITS) for _ in range(4))
    return f"{secrets.choice(_ADJECTIVES)}-{secrets.choice(_ANIMALS)}-{number}"
