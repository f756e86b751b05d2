"""A plain file server on loopback, with the site under a sub-path."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATH = "/games/usoneko/"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(
            path.removeprefix(PATH) if path.startswith(PATH) else "/outside-the-site"
        )

    def log_message(self, *args):
        pass


@contextmanager
def file_server(folder, handler=Files):
    """Yields the site's address, and a function that cuts the network by stopping the server."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def stop():
        server.shutdown()
        server.server_close()

    try:
        yield f"http://127.0.0.1:{server.server_port}{PATH}", stop
    finally:
        stop()


def shown(page):
    """The frame that the site shows its pages in."""
    return page.locator("#page").element_handle().content_frame()
