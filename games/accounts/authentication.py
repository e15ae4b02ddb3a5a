from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from games.accounts.models import Player, Token
from games.accounts.queries.callers import bearer_token


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        authorization = request.headers.get("Authorization", "")
        token = bearer_token(authorization, only_reads=request.method in SAFE_METHODS)
        return (token.player, token) if token else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
