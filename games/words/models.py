from django.db import models

LONGEST_WORD = 60
MOST_WORDS = 2000


class Treatment(models.TextChoices):
    REFUSED = "refused", "Refuse it as a word"
    REFUSED_ANYWHERE = "anywhere", "Refuse it inside other words too"
    ALLOWED = "allowed", "Allow it"


class ListedWord(models.Model):
    """A word or phrase about which the host overrules the word list."""

    text = models.CharField(max_length=LONGEST_WORD)
    key = models.TextField(unique=True, editable=False)
    treatment = models.CharField(max_length=8, choices=Treatment)

    class Meta:
        verbose_name = "word"

    def __str__(self) -> str:
        return self.text
