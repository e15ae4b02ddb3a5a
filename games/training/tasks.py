from games.engine.rules import GAMES
from games.infra.schedule import every
from games.training.actions.stocking import restock


@every(seconds=30)
def stock_training_puzzles() -> int:
    """Keep graded puzzles ready for training."""
    return sum(map(restock, GAMES.values()))
