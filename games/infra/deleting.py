from typing import Any

from django.db import transaction
from django.db.models import QuerySet

_BATCH = 200


def delete_in_batches(rows: QuerySet[Any]) -> int:
    """Delete and count the rows in short transactions, because on SQLite moves wait for each."""
    removed = 0
    while keys := list(rows.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            # The filter is applied again under the lock, because a row may have changed since.
            locked = rows.filter(pk__in=keys).select_for_update().order_by("pk")
            _, counts = rows.filter(pk__in=list(locked.values_list("pk", flat=True))).delete()
        removed += counts.get(rows.model._meta.label, 0)
    return removed
