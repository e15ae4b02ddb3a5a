"""The host's own words."""

from collections.abc import Sequence

from django.db import transaction

from games.errors import BadInputError
from games.infra.text import clean_title, normal_line
from games.words.letters import word_key
from games.words.models import LONGEST_WORD, MOST_WORDS, ListedWord


@transaction.atomic
def list_words(lines: Sequence[str], treatment: str) -> None:
    """List a word or phrase from each line, or none. One that is listed gets the new treatment."""
    too_many = BadInputError(f"The site can have {MOST_WORDS:,} words of its own at most.")
    if len(lines) > MOST_WORDS:
        raise too_many
    texts = {}
    for number, line in enumerate(map(normal_line, lines), 1):
        if not line:
            continue
        text = clean_title(line, LONGEST_WORD, f"The word on line {number}", "bad_word")
        if not any(map(str.isalnum, key := word_key(text))):
            raise BadInputError(f"Line {number} has no word to look for.", "bad_word")
        texts[key] = text
    # Replaced rows get new ids, so a page that showed the old treatment cannot remove them.
    ListedWord.objects.filter(key__in=texts).delete()
    ListedWord.objects.bulk_create(
        [ListedWord(text=text, key=key, treatment=treatment) for key, text in texts.items()],
        ignore_conflicts=True,
    )
    if ListedWord.objects.count() > MOST_WORDS:
        raise too_many


def unlist_word(word_id: int) -> bool:
    """False if it had gone already."""
    return ListedWord.objects.filter(pk=word_id).delete()[0] > 0
