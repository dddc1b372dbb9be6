"""Whatever goes wrong, the player hears a reason."""

import logging

from pydantic import ValidationError

from manors.messages import joined, msg
from manors.storage import Conflict, Damaged, Pruned, Unavailable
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
            return Refused("stale", msg("The game moved on somewhere else. Look again, and try once more."))
        case Pruned():
            reason = msg("This game was cleared away to make room. Only its score was kept.")
            return Refused("missing", reason)
        case Damaged():
            logger.error("The database is damaged: %s. `manors export` saves what can be read.", error)
            reason = msg("Some of what the server has saved is damaged, and trying again will not help.")
            return Refused("damaged", reason)
        case Unavailable():
            logger.warning("Storage is unavailable: %s", error)
            if "full" in str(error) or "No space" in str(error):
                cause = msg("The server's disk is full.")
            else:
                cause = msg("The server cannot use its database just now.")
            return Refused("unavailable", joined([cause, msg("Your game is safe: try again in a moment.")]))
    logger.error("Unexpected error", exc_info=error)
    return Refused("failed", msg("Something went wrong on the server, and nothing was changed."))
