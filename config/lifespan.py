from typing import Any

from games.hints import hub
from games.sockets.writer import writer


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    hub.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await writer.close()
    await send({"type": "lifespan.shutdown.complete"})
