"""Answers that are large enough to be worth compressing: replays, and lists of plans."""

import gzip
from collections.abc import Mapping

from fastapi import Request, Response

from manors.messages import translate
from manors.tables.protocol import encode


def compressed(request: Request, answer: Mapping[str, object], language: str) -> Response:
    """Compressed here, since middleware would do it on the event loop."""
    body, headers = encode(translate(dict(answer), language)).encode(), {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=5), "gzip"
    return Response(body, media_type="application/json", headers=headers)
