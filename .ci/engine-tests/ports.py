"""Ports on loopback for the tests' own servers. As a program, it prints so many free ones."""

import random
import socket
import sys

# Below those that the system gives to outgoing connections, one of which could take a port before its server starts.
UNUSED = iter(random.sample(range(20_000, 32_000), 12_000))


def free_port():
    for port in UNUSED:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise OSError("No port is free on loopback.")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    print(*(free_port() for _ in range(int(sys.argv[1]))))
