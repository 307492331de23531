"""What routes take from a request, and how they answer in JSON."""

from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import msgspec
from fastapi import Depends, Request, Response

from duralex.engine.errors import BadInput
from duralex.engine.settings import in_plain_words
from duralex.tables.host import Host
from duralex.tables.table import Table

Shape = TypeVar("Shape")


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


TheHost = Annotated[Host, Depends(_host)]


def _table(table_id: str, host: TheHost) -> Table:
    return host.table(table_id)


TheTable = Annotated[Table, Depends(_table)]


def body(shape: type[Shape]) -> Callable[[Request], Awaitable[Shape]]:
    async def read(request: Request) -> Shape:
        try:
            return msgspec.json.decode(await request.body(), type=shape)
        except msgspec.ValidationError as problem:
            raise BadInput(f"The request is not right: {in_plain_words(problem)}.") from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise BadInput("The request is not JSON.") from None

    return read


def json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
