"""A run's socket, which in a race also shows that its racer is still there."""

import asyncio
from collections import Counter
from contextlib import suppress

from django.db import InterfaceError, OperationalError

from games.races.actions import presence
from games.races.sockets.feeds import repeat
from games.runs.models import Run
from games.runs.sockets.consumer import RunSocket
from games.web.sockets.threads import in_thread


class PresentRacers:
    """The seats whose racers have a run socket on this process. One write renews them all."""

    def __init__(self) -> None:
        self._sockets: Counter[int] = Counter()
        self._renewing: asyncio.Task[None] | None = None

    def add(self, seat_id: int) -> None:
        if not self._sockets:
            self._renewing = asyncio.create_task(repeat(self._renew, presence.RENEW_SECONDS))
        self._sockets[seat_id] += 1

    def remove(self, seat_id: int) -> bool:
        """True if that was the seat's last socket."""
        self._sockets -= Counter([seat_id])
        if self._renewing and not self._sockets:
            self._renewing.cancel()
        return seat_id not in self._sockets

    async def _renew(self) -> None:
        await in_thread(presence.renew_racers, list(self._sockets))


present_racers = PresentRacers()


class RacerSocket(RunSocket):
    _arrival: asyncio.Task[int | None] | None = None

    async def start(self, run: Run) -> None:
        await super().start(run)
        if run.race_id:
            # A task of its own, because receiving must not wait for the database.
            self._arrival = asyncio.create_task(_arrive(run.race_id, run.player_id))

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        seat_id = await self._arrival if self._arrival else None
        if seat_id and present_racers.remove(seat_id):
            with suppress(InterfaceError, OperationalError):  # The lease then lapses by itself.
                await in_thread(presence.mark_racer_closed, seat_id)


async def _arrive(race_id: int, player_id: int) -> int | None:
    with suppress(InterfaceError, OperationalError):  # The run's own writes then fail too.
        if seat_id := await in_thread(presence.mark_racer_opened, race_id, player_id):
            present_racers.add(seat_id)
            return seat_id
    return None
