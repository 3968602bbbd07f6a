from arena_sdk.wire.codec import METHOD

REQUEST = {":method": "POST", ":scheme": "http", ":authority": "localhost", ":path": METHOD}


def frame(kind, flags, stream, body):
    return len(body).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + body


def framed(message, compressed=0):
    return bytes([compressed]) + len(message).to_bytes(4) + message
