"""XLSX and ODS, read in a child process.

A workbook of 5 kB with one far-off cell makes calamine ask for gigabytes and abort the interpreter,
so it never runs in the caller's.
"""

import io
import multiprocessing
import pickle
import subprocess
import sys
import zipfile
from multiprocessing.connection import Connection

from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.limits import MOST_UNPACKED_BYTES
from manors.deepwail.decks.sheets import Choices
from manors.messages import msg

MOST_SECONDS = 20
DAMAGED = msg("This is not an XLSX or ODS workbook that can be read. It may be damaged: save it again.")


def read_workbook(name: str, data: bytes, choices: Choices) -> Draft:
    refuse_oversized(data)
    # A frozen app has no interpreter to run. Elsewhere multiprocessing would run the caller's script again.
    ask = ask_spawned_child if getattr(sys, "frozen", False) else ask_interpreter
    try:
        pickled = ask(pickle.dumps((data, choices)))
    except (subprocess.TimeoutExpired, TimeoutError) as error:
        raise DeckError(msg("Reading this workbook took too long. Try again, or save it as CSV.")) from error
    except (subprocess.CalledProcessError, EOFError, ConnectionError) as error:
        reason = msg(
            "This workbook is too large to read. Look for a cell far below or to the right of the cards, "
            "or copy the cards into a new one."
        )
        raise DeckError(reason) from error
    answer: Draft | DeckError = pickle.loads(pickled)  # Written by our own code, never by the file.
    if isinstance(answer, DeckError):
        raise answer
    answer.name = name
    return answer


def ask_interpreter(request: bytes) -> bytes:
    command = [sys.executable, "-P", "-m", "manors.deepwail.decks.workbook_child"]
    return subprocess.run(
        command, input=request, capture_output=True, timeout=MOST_SECONDS, check=True
    ).stdout


def ask_spawned_child(request: bytes) -> bytes:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_answer_parent, args=(theirs,))
    with theirs:
        child.start()
    try:
        ours.send_bytes(request)
        if not ours.poll(MOST_SECONDS):
            raise TimeoutError
        return ours.recv_bytes()
    finally:
        child.kill()
        child.join()
        ours.close()


def _answer_parent(parent: Connection) -> None:
    from manors.deepwail.decks.workbook_child import answer

    parent.send_bytes(answer(parent.recv_bytes()))


def refuse_oversized(data: bytes) -> None:
    """By the sizes that the archive declares, to which unpacking holds it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise DeckError(DAMAGED) from error
    if size > MOST_UNPACKED_BYTES:
        raise DeckError(
            msg("A workbook may unpack to {size} MB, and this is larger.", size=MOST_UNPACKED_BYTES // 10**6)
        )
