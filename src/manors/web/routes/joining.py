"""From a four-letter code to a place at a table."""

from dataclasses import replace

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from manors.messages import joined, listed, msg, translate
from manors.storage.players import LOCAL_PLAYER
from manors.tables.adapter import Json, Refused, Seat
from manors.tables.history import Replayed, member_head, replay, require_welcome
from manors.tables.names import LONGEST_NAME, READY_MADE, clean_code, clean_name
from manors.tables.protocol import Name, Strict
from manors.tables.seating import Seating
from manors.tables.spoilers import spoils, would_spoil
from manors.web.languages import Language, language_of
from manors.web.routes.tables import Opened
from manors.web.services import SAVES, Player, ServerServices, Services, address_of, is_forwarded
from manors.web.templating import render

router = APIRouter()


class Joining(Strict):
    code: Name


class Invited(Opened):
    challenge: str  # As `POST /api/tables` takes it.


class Naming(Strict):
    name: Name


def _find(request: Request, services: ServerServices, typed: str) -> Opened:
    """What a code leads to. Once an address has guessed too often, even a right code is refused."""
    code = clean_code(typed)
    guesses = services.wrong_codes.charge(address_of(request))
    if table_id := services.store.log.find(code):
        found = Opened(id=table_id, code=code, url=f"/t/{table_id}")
    elif challenge_id := services.store.challenges.find(code):
        found = Invited(id=challenge_id, challenge=challenge_id, code=code, url=f"/c/{challenge_id}")
    else:
        raise Refused("wrong_code", msg("No table has the code {code}. Check it with your host.", code=code))
    guesses.give_back()
    return found


def _table_open_to(player: str, table_id: str, services: ServerServices) -> Replayed:
    table = replay(services.store, services.games, table_id)
    is_member = services.store.log.head(table_id, player) is not None
    require_welcome(table.head, table.state, player, is_member=is_member)
    is_late = not is_member and table.state.game is not None
    if is_late and would_spoil(services.store, table_id, table.state.settings, player):
        raise spoils()
    return replace(table, state=table.state.shown(services.options.ready_made_names))


@router.post("/api/join", dependencies=SAVES)
def join(joining: Joining, request: Request, services: Services, player: Player) -> Invited | Opened:
    """Become a spectator of the table with this code. To play, connect and send `sit`.

    A challenge's code only gives its id.
    """
    found = _find(request, services, joining.code)
    if not isinstance(found, Invited):
        _table_open_to(player, found.id, services)
        services.store.log.admit(found.id, player)
    return found


@router.put("/api/me/name", include_in_schema=False, dependencies=SAVES)
def remember_name(naming: Naming, services: Services, player: Player) -> Naming:
    name = clean_name(naming.name)
    services.store.players.remember_name(player, name)
    return Naming(name=name)


@router.get("/api/names", include_in_schema=False)
def allowed_names(language: Language) -> Json:
    return {"longest": LONGEST_NAME, "ready_made": translate(READY_MADE, language)}


@router.get("/join", include_in_schema=False)
def code_page(request: Request, code: str | None = None) -> Response:
    if code is None:
        return render(request, "join.html")
    return RedirectResponse(f"/j/{clean_code(code)}", 303)


@router.get("/party", include_in_schema=False)
def newest_table(request: Request, services: Services) -> RedirectResponse:
    """Where the terminal's QR code leads: to the table that the host opened last."""
    at_home = services.lan.shown is not None and not services.options.public_url and not is_forwarded(request)
    code = services.store.log.newest_code(LOCAL_PLAYER) if at_home else None
    return RedirectResponse(f"/j/{code}" if code else "/join", 303)


def _isolated(name: str) -> str:
    """So that a right-to-left name cannot reorder the list around it."""
    return joined(["\u2068", name, "\u2069"], "")


def _seating(table: Replayed, request: Request, services: ServerServices) -> Seating:
    head, language = table.head, language_of(request)
    return Seating(
        table.game, table.state, head.players, head.secret, language, services.options.ready_made_names
    )


def _name_field(seating: Seating, offered: Seat) -> Json:
    """What the page needs to ask for a name: a field to type in, or the ready-made names to choose from."""
    taken = {seat.ready_made for seat in seating.state.seats} - {offered.ready_made}
    free = {key: name for key, name in READY_MADE.items() if key not in taken}
    choices = free if seating.allows_ready_made_only else None
    return {
        "name": offered.name,
        "ready_made": offered.ready_made,
        "longest": LONGEST_NAME,
        "choices": choices,
    }


def _newcomer(seating: Seating, services: ServerServices, player: str) -> Seat:
    if not seating.allows_ready_made_only and (remembered := services.store.players.name(player)):
        return Seat(remembered)
    key = seating.free_ready_made(player)
    return Seat(READY_MADE[key] if key else "", ready_made=key)


@router.get("/j/{code}", include_in_schema=False)
def name_page(code: str, request: Request, services: Services, player: Player) -> Response:
    found = _find(request, services, code)
    if isinstance(found, Invited):
        return RedirectResponse(found.url, 303)
    table_id = found.id
    table = _table_open_to(player, table_id, services)
    urls = services.lan.addresses.get(request.url.hostname or "")
    offers_tilt = urls is not None and request.url.scheme == "http" and table.game.uses_sensors
    seated = [seat for seat, holder in table.head.players.items() if holder == player]
    if seated and not offers_tilt:
        return RedirectResponse(f"/t/{table_id}", 303)
    seats = table.state.seats
    present = [seat.name for number, seat in enumerate(seats) if seat.bot or number in table.head.players]
    seating = _seating(table, request, services)
    own = seated[0] if seated else seating.seat_left_by(player)
    offered = _newcomer(seating, services, player) if own is None else seats[own]
    return render(
        request,
        "name.html",
        code=found.code,
        title=table.game.title,
        names=listed(map(_isolated, present)),
        seat=seated[0] if seated else None,
        has_room=bool(seated) or seating.has_room(),
        has_started=table.state.game is not None,
        secure_url=urls.secure_url if urls and offers_tilt else None,
        **_name_field(seating, offered),
    )


@router.get("/t/{table_id}/name", include_in_schema=False)
def rename_page(table_id: str, seat: int, request: Request, services: Services, player: Player) -> Response:
    """Names are typed away from the game, where shaking an iPhone would offer to undo the typing."""
    member_head(services.store, table_id, player)
    table = _table_open_to(player, table_id, services)
    held = [number for number, holder in table.head.players.items() if holder == player]
    if not held:
        return RedirectResponse(f"/t/{table_id}", 303)
    if seat not in held:  # Seats move up in the lobby, and the Back button has the old number.
        seat = max((own for own in held if own < seat), default=min(held))
    return render(
        request,
        "name.html",
        table_id=table_id,
        title=table.game.title,
        seat=seat,
        is_second_seat=seat != min(held),
        has_room=True,
        **_name_field(_seating(table, request, services), table.state.seats[seat]),
    )
