"""What a bot's process runs, and in which environment."""

import os
import sys
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path

from arena.bots.program import Program
from arena.config.parameters import Parameters
from arena.config.settings import Limits
from arena.errors import MachineError
from arena.sandbox.environment import PARAMETER_PREFIX, bot_environment
from arena.sandbox.interface import Sandbox
from arena.sandbox.run import Run
from arena_sdk.parameters import ALL_PARAMETERS

__all__ = ["ProcessLauncher", "ProcessSandbox"]

if sys.platform == "win32":
    from arena.sandbox.process.windows import ProcessSandbox, system_environment
else:
    from arena.sandbox.process.posix import ProcessSandbox, system_environment


@dataclass(frozen=True)
class ProcessLauncher:
    run: Run
    program: Program
    folder: Path
    libraries: Path | None
    limits: Limits
    debug: bool
    """The bot gets the terminal and the user's environment, and has no limits."""
    parameters: Parameters = field(default_factory=dict, compare=False)
    """Only the copy that starts one sandbox has any."""

    def start(self, socket: Path, parameters: Parameters | None = None) -> Sandbox:
        try:
            return self.run.own(ProcessSandbox(replace(self, parameters=parameters or {}), socket))
        except OSError as error:
            raise MachineError(f"A bot's process could not be started: {error}") from error

    def command(self) -> list[str]:
        return self.program.arguments(sys.executable, str(self.folder))

    def environment(self, socket: Path, scratch: Path) -> dict[str, str]:
        roots = [self.import_root(module) for module in ("arena_sdk", "grpc", "google.protobuf")]
        path = [str(self.libraries), *roots] if self.libraries else roots
        return {
            **(_users_environment() if self.debug else system_environment(scratch)),
            **bot_environment(self.limits, str(socket), str(scratch), self.parameters),
            "PYTHONPATH": os.pathsep.join(dict.fromkeys(path)),
        }

    @staticmethod
    def import_root(module: str) -> str:
        """The folder that a package is imported from, which a child with another HOME might not find."""
        spec = find_spec(module)
        assert spec is not None and spec.origin is not None  # noqa: PT018
        return str(Path(spec.origin).parents[module.count(".") + 1])


def _users_environment() -> dict[str, str]:
    """Without parameters, which every seat would take for its own."""
    ours = (PARAMETER_PREFIX, ALL_PARAMETERS)
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}
