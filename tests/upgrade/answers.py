"""Asking a site the same questions when a fixture is written and when it is read back."""

import csv
import io

from django.conf import settings
from django.test import Client

from games.curation.models import Draft
from games.dailies.models import PuzzleSet
from solvers.commitment import commitment


def ask(path, token=None, session=None):
    """The status and content of a GET. A refusal's words may change, so they are left out."""
    client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})
    if session:
        client.cookies[settings.SESSION_COOKIE_NAME] = session
    response = client.get(path)
    if response.status_code != 200:
        return {"status": response.status_code}
    text = response.getvalue().decode("utf-8-sig")
    if response["Content-Type"].startswith("text/csv"):
        return {"status": 200, "body": list(csv.DictReader(io.StringIO(text)))}
    return {"status": 200, "body": response.json()}


def set_digests():
    """A hash of each stored set, for those that no route shows whole."""
    return {
        "sets": {f"{it.pk}": commitment(it.seed, it.puzzles) for it in PuzzleSet.objects.all()},
        "drafts": {f"{it.pk}": commitment(it.title, it.puzzles) for it in Draft.objects.all()},
    }


def cut_to(recorded, answer):
    """The answer without the fields that were added since the record was made."""
    if isinstance(recorded, dict) and isinstance(answer, dict):
        return {name: cut_to(recorded[name], answer[name]) for name in recorded if name in answer}
    if isinstance(recorded, list) and isinstance(answer, list) and len(recorded) == len(answer):
        return list(map(cut_to, recorded, answer))
    return answer
