"""A bot of protocol 1 that stands for those built against it. It uses no SDK, and encodes protobuf by hand.

With each move it notes a checksum of all that it was told, so the replay shows if any of that changes.
"""

import os
import zlib
from collections import defaultdict
from queue import SimpleQueue

import grpc

LAST_PLAY_VERB, LAST_VERB, LAST_EVENT_KIND, UNO = 5, 12, 29, 0x8000


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def read_varint(data, at):
    number = shift = 0
    while data[at] & 128:
        number, shift, at = number | (data[at] & 127) << shift, shift + 7, at + 1
    return number | data[at] << shift, at + 1


def fields(data):
    """The values of each field, by its number."""
    found, at = defaultdict(list), 0
    while at < len(data):
        tag, at = read_varint(data, at)
        if tag & 7 == 0:
            value, at = read_varint(data, at)
        else:
            size, at = read_varint(data, at) if tag & 7 == 2 else ({1: 8, 5: 4}[tag & 7], at)
            value, at = data[at : at + size], at + size
        found[tag >> 3].append(value)
    return found


def pick(message, first, last):
    return [message[number] for number in range(first, last + 1)]


def pieces(values, size, last_known):
    data = b"".join(values)
    return [data[at : at + size] for at in range(0, len(data), size) if data[at] <= last_known]


class Table:
    def __init__(self, opening):
        terms = fields(opening[4][0])
        rules = fields(terms[2][0])
        cards = [pick(fields(card), 1, 5) for card in rules[15]]
        self.seats = terms[1][0]
        self.told = [pick(opening, 2, 3), terms[1], pick(terms, 3, 4)]
        self.told += [pick(rules, 1, 14), cards, pick(rules, 16, 18)]

    def answer(self, turn):
        legal, events = pieces(turn[8], 2, LAST_VERB), pieces(turn[9], 4, LAST_EVENT_KIND)
        self.told = zlib.crc32(
            repr([self.told, pick(turn, 3, 7), legal, events, pick(turn, 10, 11)]).encode()
        )
        moves = [move for move in legal if move[0] <= LAST_PLAY_VERB] or legal
        move = int.from_bytes(moves[self.told % len(moves)], "big")
        return field(1, turn[1][0]) + field(2, move | UNO) + field(3, 1) + field(6, b"%08x" % self.told)

    def close(self, result):
        places = b"".join(result[3])
        assert len(places) == self.seats
        assert min(places) == 1


def play(stream):
    outbox, tables = SimpleQueue(), {}
    outbox.put(field(1, field(1, 1)))
    for message in map(fields, stream(iter(outbox.get, None))):
        for opening in map(fields, message[1]):
            tables[opening[1][0]] = Table(opening)
        for result in map(fields, message[3]):
            tables.pop(result[1][0]).close(result)
        reply = b"".join(field(2, tables[turn[2][0]].answer(turn)) for turn in map(fields, message[4]))
        if reply or message[5]:
            outbox.put(reply + field(3, len(message[5])))


options = [("grpc.default_authority", "localhost"), ("grpc.enable_http_proxy", 0)]
with grpc.insecure_channel(os.environ["ARENA_REFEREE"], options) as channel:
    play(channel.stream_stream("/arena.v1.Referee/Play"))
