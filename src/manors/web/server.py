"""Running the app until it is told to stop."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from manors.storage import Store
from manors.web.app import create_app
from manors.web.listeners import Listeners, url_of
from manors.web.options import Options
from manors.web.services import ServerServices

# Entered once the server answers, and left as soon as it is told to stop.
WhileServing = Callable[[ServerServices], AbstractContextManager[None]]


def local_url(options: Options) -> str:
    everywhere = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
    return url_of("http", everywhere.get(options.host) or str(options.host), options.port)


def serve(options: Options, listening: socket.socket, store: Store, while_serving: WhileServing) -> None:
    options = replace(options, port=listening.getsockname()[1])
    options = replace(options, node_url=options.node_url or local_url(options))
    _allow_many_sockets()
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_serve(options, listening, store, while_serving))


async def _serve(
    options: Options, listening: socket.socket, store: Store, while_serving: WhileServing
) -> None:
    app = create_app(options, store)
    services: ServerServices = app.state.services
    listeners = services.lan.listeners = Listeners(app, options)
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    app.state.stopping = stopping

    def stop(*_: object) -> None:
        _on_stop_signals(signal.SIG_DFL)  # A second Ctrl-C ends it at once, which loses nothing either.
        loop.call_soon_threadsafe(stopping.set)

    _on_stop_signals(stop)
    async with app.router.lifespan_context(app):
        try:
            listeners.add(listening)
            if options.lan:
                services.lan.open()
            gc.collect()
            gc.freeze()  # A full collection would otherwise walk every imported module, and miss a tick.
            with while_serving(services):
                await stopping.wait()
            await services.tables.stop()
        finally:
            await listeners.close()


def _on_stop_signals(handler: Callable[..., None] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # On the default loop, one aborted connection closes the listener for good (cpython#93821).
        return asyncio.SelectorEventLoop()
    import uvloop

    return uvloop.new_event_loop()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))
