"""Tables of a third game, and clients that talk to them with no socket between."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager

from manors.tables.limits import Limits
from manors.tables.protocol import TableRequest
from manors.tables.registry import Tables
from tests.support.nim import Nim

GAMES = {"nim": Nim()}
IDS = itertools.count()


class Client:
    def __init__(self, connection):
        self.connection = connection
        self.view = self.closed = self.result = None

    async def hear(self):
        message = await asyncio.wait_for(self.connection.next_message(), 30)
        if message["type"] == "view":
            self.view = message
        if message["type"] == "closed":
            self.closed = message["code"]
        return message

    async def until(self, condition):
        while not (self.view and condition(self.view)):
            await self.hear()
        return self.view

    async def until_closed(self):
        while not self.closed:
            await self.hear()
        return self.closed

    async def send_text(self, raw):
        self.connection.receive(raw)
        while (message := await self.hear())["type"] != "result":
            pass
        self.result = message
        return message.get("code", "ok")

    async def send(self, kind, **fields):
        return await self.send_text(json.dumps({"type": kind, "id": str(next(IDS)), **fields}))

    async def take(self, sticks, left, seat=0, **fields):
        return await self.send("move", seat=seat, move={"take": sticks, "left": left}, **fields)

    @property
    def names(self):
        return [seat["name"] for seat in self.view["table"]["seats"]]


class Node:
    def __init__(self, store, tables):
        self.store, self.tables = store, tables

    async def open(self, player="ann", **request):
        request.setdefault("seats", [{"name": "Ann"}])
        self.head = await self.tables.open(player, TableRequest.model_validate({"game": "nim", **request}))
        return await self.enter(player)

    async def enter(self, player, table_id=None, address="", language="en"):
        client = Client(await self.tables.connect(table_id or self.head.id, player, address, language))
        await client.until(bool)
        return client

    async def admit(self, player, name=None, language="en"):
        self.store.log.admit(self.head.id, player)
        client = await self.enter(player, language=language)
        if name:
            assert await client.send("sit", name=name) == "ok"
        return client


@asynccontextmanager
async def running(store, games=GAMES, **limits):
    async with Tables(store, games, Limits(**limits)) as tables:
        yield Node(store, tables)
