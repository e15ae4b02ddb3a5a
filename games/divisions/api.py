from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.queries.callers import caller
from games.divisions.actions.turning import settled_table
from games.divisions.tiers import Zone
from games.engine.rules import rules_for
from games.errors import NotFoundError
from games.leaderboards.api import Row
from games.web.api.base import PrivateView, Shape, answers


class DivisionRow(Row):
    zone = serializers.ChoiceField(
        [zone.value for zone in Zone],
        allow_null=True,
        help_text="Where the player would go if the week ended now.",
    )


class Division(Shape):
    week = serializers.CharField(help_text="Such as 2026-W52.")
    tier = serializers.IntegerField(help_text="The caller's own, from 1, even if seated lower.")
    results = DivisionRow(many=True)


class OwnDivisionView(PrivateView):
    @extend_schema(operation_id="get_own_division", responses=answers({200: Division}, 404))
    def get(self, request: Request, game: str) -> Response:
        """The caller's division of this week."""
        if caller(request).is_private:
            raise NotFoundError(_("A private account has no division."))
        table = settled_table(caller(request), rules_for(game).name)
        if table is None:
            raise NotFoundError(
                _("An account's first ranked daily of the week gives it a division.")
            )
        results = [{**member.row.to_json(), "zone": member.zone} for member in table.members]
        return Response({"week": table.week.slug, "tier": table.tier, "results": results})


urlpatterns = [path("divisions/<str:game>/me", OwnDivisionView.as_view())]
