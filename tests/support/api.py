"""Calling the API as an outside program does."""

import json

import httpx
from django.test import Client

PASSWORD = "correct horse battery"


class Api:
    """One caller. With a URL it calls a live server; without, Django's test client."""

    def __init__(self, url=None, token=None):
        self.url = url
        self.token = token

    def request(self, method, route, body=None):
        path = route if route.startswith(("/api/", "/healthz")) else f"/api/v1{route}"
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        if self.url is None:
            return Client().generic(method, path, content, "application/json", headers=headers)
        headers["Content-Type"] = "application/json"
        return httpx.request(
            method, self.url + path, content=content, headers=headers, timeout=60, verify=False
        )

    def get(self, route):
        return self.request("GET", route)

    def post(self, route, body=None):
        return self.request("POST", route, body)

    def delete(self, route):
        return self.request("DELETE", route)

    def guest(self):
        return self._caller(self.post("/guests"))

    def sign_up(self, name):
        return self._caller(self.post("/players", {"name": name, "password": PASSWORD}))

    def sign_in(self, name):
        return self._caller(self.post("/sessions", {"name": name, "password": PASSWORD}))

    def start(self, game="tower", mode="daily", **fields):
        response = self.post("/runs", {"game": game, "mode": mode, **fields})
        assert response.status_code in (200, 201), response.content
        return response.json()

    def _caller(self, response):
        assert response.status_code == 201, response.content
        return Api(self.url, response.json()["token"])


def refusal(response):
    """An error's status and code, once it is seen to have the promised shape."""
    body = response.json()
    assert set(body) == {"code", "message"}
    assert body["message"]
    return response.status_code, body["code"]
