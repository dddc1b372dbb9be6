import asyncio

from websockets.asyncio.client import connect

from manors.web.direct_socket import DirectSocket
from manors.web.listeners import Listeners, bind
from manors.web.options import Options


def test_inputs_frames_and_beats_pass_asgi_by(tmp_path):
    through_asgi = []

    async def echo(scope, receive, send):
        await receive()
        direct = DirectSocket.of(scope)
        direct.on_bytes = direct.send_now
        await send({"type": "websocket.accept"})
        direct.send_now("beat")
        while (message := await receive())["type"] == "websocket.receive":
            through_asgi.append(message.get("text") or message["bytes"])

    async def talk():
        listeners, listening = Listeners(echo, Options(tmp_path)), bind("127.0.0.1", 0)
        listeners.add(listening)
        try:
            async with connect(f"ws://127.0.0.1:{listening.getsockname()[1]}", proxy=None) as socket:
                assert await asyncio.wait_for(socket.recv(), 30) == "beat"
                await socket.send(b"tilt")
                echoed = await asyncio.wait_for(socket.recv(), 30)
                await socket.send("move")
                return echoed
        finally:
            await listeners.close()

    assert asyncio.run(talk()) == b"tilt"
    assert through_asgi == ["move"]
