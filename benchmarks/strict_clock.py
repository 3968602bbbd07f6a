"""One table at a time in Docker, beside a bare gRPC echo on a Unix socket. Start-up is left out of both."""

import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue
from tempfile import TemporaryDirectory

import grpc

from arena.bots.examples import example_bots
from arena.bots.sources import load_package
from arena.config.settings import Limits, Settings
from arena.execution.block import Block
from arena.execution.worker.worker import Worker
from benchmarks._figures import Rate, in_turn, show_ratio

_ECHOES = 20_000
_GAMES = 500


def _serve_echo(address: str) -> None:
    def echo(messages: Iterator[bytes], _: object) -> Iterator[bytes]:
        yield from messages

    server = grpc.server(ThreadPoolExecutor(1))
    handler = grpc.method_handlers_generic_handler(
        "bare", {"Echo": grpc.stream_stream_rpc_method_handler(echo)}
    )
    server.add_generic_rpc_handlers([handler])
    server.add_insecure_port(address)
    server.start()
    server.wait_for_termination()


def _call_echo(address: str) -> Rate:
    outbox: SimpleQueue[bytes | None] = SimpleQueue()
    with grpc.insecure_channel(address) as channel:
        call = channel.stream_stream("/bare/Echo", None, None)
        replies = iter(call(iter(outbox.get, None), wait_for_ready=True))
        outbox.put(bytes(40))
        message = next(replies)
        began = time.perf_counter()
        for _ in range(_ECHOES):
            outbox.put(message)
            message = next(replies)
        seconds = time.perf_counter() - began
        outbox.put(None)
    return Rate(0, _ECHOES / seconds)


def echo() -> Rate:
    with TemporaryDirectory() as folder, multiprocessing.get_context("spawn").Pool(2) as processes:
        address = f"unix://{folder}/echo.sock"
        processes.apply_async(_serve_echo, [address])
        return processes.apply(_call_echo, [address])


def one_table() -> Rate:
    """One worker, so that there is one decision under way at a time, as in the echo."""
    bot = load_package(example_bots()["random"])
    block = Block((bot, bot), Settings(limits=Limits(tables=1)), "docker", "", "", range(_GAMES), seconds=600)
    with Worker() as worker:
        worker.play(replace(block, numbers=range(_GAMES, _GAMES + 10)))
        result = worker.play(block)
    decisions = sum(sum(record.decisions) for record in result.records)
    return Rate(_GAMES / result.seconds, decisions / result.seconds)


def main() -> None:
    ours, bare = in_turn({"tables: 1": one_table, "echo": echo})
    show_ratio("tables: 1 against the echo", ours, bare, "decisions", 0.7)
