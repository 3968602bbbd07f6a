"""gRPC over HTTP/2 on a Unix socket, framed by the referee itself."""
