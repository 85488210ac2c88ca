"""A loopback proxy to the tests' PostgreSQL that can lose the reply to a commit, or go away."""

import re
import selectors
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from psycopg.conninfo import conninfo_to_dict, make_conninfo

# The server is ready again, outside a transaction, after a commit or a lone update.
_COMMITTED = re.compile(rb"(COMMIT|UPDATE 1)\0Z\0\0\0\x05I")


class LossyProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.socket_path = f"{conninfo_to_dict(url)['host']}/.s.PGSQL.5432"
        self.url = make_conninfo(url, host="127.0.0.1", port=self.server_address[1])
        self.is_down = False
        self.lost = 0
        self.marker = None
        self.meanwhile = None

    def lose_reply_to_commit(self, of, meanwhile=lambda: None):
        """Once: for the next transaction whose traffic holds the bytes `of`."""
        self.marker, self.meanwhile = of, meanwhile


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with (
            suppress(ConnectionError),
            socket.socket(socket.AF_UNIX) as server,
            selectors.DefaultSelector() as selector,
        ):
            server.connect(proxy.socket_path)
            selector.register(client, selectors.EVENT_READ, server)
            selector.register(server, selectors.EVENT_READ, client)
            is_marked = False
            while not proxy.is_down:
                for key, _ in selector.select(0.05):
                    if not (data := key.fileobj.recv(65536)):
                        return
                    is_marked = is_marked or (proxy.marker and proxy.marker in data)
                    if is_marked and key.fileobj is server and _COMMITTED.search(data):
                        proxy.marker = None
                        proxy.lost += 1
                        proxy.meanwhile()
                        return
                    key.data.sendall(data)


@contextmanager
def lossy_proxy(url):
    with LossyProxy(url) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        yield proxy
        proxy.is_down = True
        proxy.shutdown()
