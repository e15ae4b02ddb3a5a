"""The balls in the coach's sentences.

A name is a tag that never inflects. A language with cases or genders keeps its word for "ball" in
each sentence, so articles, pronouns and verbs agree with that one word whichever ball is meant.
"""

from solvers.language import pgettext


def with_balls(sentence: str, **balls: int) -> str:
    """A translated sentence with a ball's name in each placeholder."""
    return sentence % {placeholder: _name(ball) for placeholder, ball in balls.items()}


def _name(ball: int) -> str:
    match ball:
        case 0:
            # Translators: A Tower ball, by its colour and the shape on it. The same text goes into
            # all of the coach's sentences, as subject, object or owner, so it must not inflect.
            # Leave out the article and the word "ball", and write those in each sentence instead:
            # "mit dem roten Dreieck" for "Die Kugel %(ball)s …", or "del triángulo rojo" for
            # "La bola %(ball)s …". Everything in the sentence then agrees with "ball".
            return pgettext("tag of a ball", "red triangle")
        case 1:
            return pgettext("tag of a ball", "green square")
        case 2:
            return pgettext("tag of a ball", "blue ring")
        case 3:
            return pgettext("tag of a ball", "yellow star")
        case _:
            return pgettext("tag of a ball", "purple cross")
