"""Whatever goes wrong, the player hears a reason."""

import logging

from pydantic import ValidationError

from manors.storage import Conflict, Unavailable
from manors.tables.adapter import Refused
from manors.tables.protocol import malformed

logger = logging.getLogger(__name__)


def as_refusal(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case ValidationError():
            return malformed(error.errors())
        case Conflict():
            return Refused("stale", "The game moved on somewhere else. Look again, and try once more.")
        case Unavailable():
            logger.warning("Storage is unavailable: %s", error)
            full = "full" in str(error) or "No space" in str(error)
            cause = "The server's disk is full" if full else "The server cannot use its database just now"
            return Refused("unavailable", f"{cause}. Your game is safe: try again in a moment.")
    logger.error("Unexpected error", exc_info=error)
    return Refused("failed", "Something went wrong on the server, and nothing was changed.")
