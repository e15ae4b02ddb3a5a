"""The host's additions and exceptions to the word list."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.infra.text import normal_line
from games.staff.base import page, refusals_into, route
from games.staff.site import staff_site
from games.words.actions import list_words, unlist_word
from games.words.models import LONGEST_WORD, ListedWord, Treatment
from games.words.queries import current_screen

CHANGE_WORDS = "games.change_listedword"


class WordsForm(forms.Form):
    # Not trimmed, because the lines are counted.
    words = forms.CharField(
        label="Words or phrases",
        strip=False,
        help_text="One a line. A refused word is found in disguise too, so write it plainly.",
        widget=forms.Textarea({"rows": 3, "dir": "auto", "autocapitalize": "none"}),
    )
    treatment = forms.ChoiceField(
        label="What to do with each",
        choices=Treatment,
        help_text="Chinese and Japanese have no spaces, so refuse those inside other words too.",
    )


def words(request: HttpRequest) -> HttpResponse:
    form = WordsForm(request.POST or None)
    if form.is_valid():
        with refusals_into(form):
            list_words(form.cleaned_data["words"].splitlines(), form.cleaned_data["treatment"])
            messages.success(request, "The list is saved.")
            return redirect("admin:words")
    tried = normal_line(request.GET.get("name", "")[:LONGEST_WORD])
    return page(
        request,
        "moderation/words",
        "Words",
        form=form,
        listed=ListedWord.objects.order_by("treatment", "key"),
        longest=LONGEST_WORD,
        tried=tried,
        is_offensive=tried and current_screen().is_offensive(tried),
        poses=tried and current_screen().name_poses(tried),
    )


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    if unlist_word(pk):
        messages.success(request, "The word is off the list.")
    else:
        messages.error(request, "That word was changed or removed meanwhile. Nothing was done.")
    return redirect("admin:words")


staff_site.extra_urls += [
    route("words/", words, "words", CHANGE_WORDS),
    route("words/<int:pk>/remove/", remove, "remove-word", CHANGE_WORDS),
]
