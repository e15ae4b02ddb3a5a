"""A merge used to move the rows of every model by itself. It still does for a host's own apps."""

from typing import Any


def hand_over_other_apps_rows(guest: Any, account: Any, **_: Any) -> None:
    # Imported here, because this module is loaded before Django's models are.
    from games.accounts.actions.players import hand_over

    for relation in guest._meta.get_fields(include_hidden=True):
        model = relation.related_model
        if relation.one_to_many and model._meta.app_label != guest._meta.app_label:
            field = relation.field.name
            hand_over(model._base_manager.filter(**{field: guest}), account, field)
