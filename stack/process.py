"""A server in a process group of its own, which can be stopped, killed and started again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

_PATIENCE_SECONDS = 120


class NotInstalledError(Exception):
    def __init__(self, program: str) -> None:
        super().__init__(f"{program} is not installed")


def find_program(name: str, *folders: Path) -> str:
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))
    if found is None:
        raise NotInstalledError(name)
    return found


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Process:
    """Runs inside a `with` block, and leaves nothing behind."""

    stop_signal = signal.SIGTERM
    folder: Path
    child: "subprocess.Popen[bytes]"

    def command(self) -> list[str]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        raise NotImplementedError

    def prepare(self) -> None:
        """Fill the folder before the first start."""

    def options(self) -> dict[str, Any]:
        """More arguments for `Popen`."""
        return {}

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="fewest-stack-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if hasattr(self, "child"):
            self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def running(self) -> bool:
        return self.child.poll() is None

    @property
    def log(self) -> str:
        """All that it has printed since it was last started."""
        return (self.folder / "log").read_text(errors="replace")

    def start(self) -> None:
        with (self.folder / "log").open("w") as log:
            self.child = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                start_new_session=True,
                **self.options(),
            )
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not self.is_ready():
            if not self.running or time.monotonic() > give_up:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.05)

    def stop(self) -> None:
        if self.running:
            self.child.send_signal(self.stop_signal)
            try:
                self.child.wait(_PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self) -> None:
        """End it with no chance to tidy up, as a crash would."""
        with suppress(ProcessLookupError):
            os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()
