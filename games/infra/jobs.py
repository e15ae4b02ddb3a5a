"""Declaring and enqueueing jobs: work that a request causes but must not wait for.

    @job()
    def send_welcome(player_id: int) -> None: ...

    send_welcome.enqueue(player.pk)

A job is a row written in the caller's transaction, so it exists exactly if that commits. It may
run more than once, so it must be safe to repeat. Rows hold the function's name and its arguments
as JSON, so both must go on working in later releases.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any, Generic, TypeVarTuple

from django.db import transaction

from games.infra.models import Job

Arguments = TypeVarTuple("Arguments")


class Queue(StrEnum):
    """Each has a thread of its own, so that slow jobs hold up only their own kind."""

    DEFAULT = "default"
    MAIL = "mail"
    DELETIONS = "deletions"
    ANALYSIS = "analysis"
    TRAINING = "training"
    STANDINGS = "standings"
    PICTURES = "pictures"
    PUSHES = "pushes"


@dataclass(frozen=True)
class JobType(Generic[*Arguments]):
    function: Callable[[*Arguments], object]
    queue: Queue
    give_up_after: timedelta | None

    @property
    def name(self) -> str:
        return self.function.__name__

    def enqueue(self, *arguments: *Arguments) -> None:
        Job.objects.create(name=self.name, arguments=arguments)
        transaction.on_commit(enqueued[self.queue].set)

    def is_enqueued(self, *arguments: object) -> bool:
        """Whether a call with these arguments is waiting or, if none is given, any call."""
        jobs = Job.objects.filter(name=self.name)
        return (jobs.filter(arguments=arguments) if arguments else jobs).exists()


job_types: dict[str, JobType[*tuple[Any, ...]]] = {}
enqueued = {queue: threading.Event() for queue in Queue}
"""Set when this process has committed a job, so that its runner need not wait for its next poll."""


def job(
    queue: Queue = Queue.DEFAULT, give_up_after: timedelta | None = None
) -> Callable[[Callable[[*Arguments], object]], JobType[*Arguments]]:
    """Make a job of a function. If it raises, it is tried again, for ever unless told otherwise."""

    def declare(function: Callable[[*Arguments], object]) -> JobType[*Arguments]:
        declared = JobType(function, queue, give_up_after)
        if declared.name in job_types:
            raise TypeError(f"There is a job named {declared.name} already.")
        job_types[declared.name] = declared
        return declared

    return declare
