import json

from games.accounts.queries.export import export_json


def download_of(player):
    return json.loads(b"".join(export_json(player)))
