"""The manors that a player can choose: the built-in ones, and their own."""

from dataclasses import dataclass

from manors.adapters.designs import DAMAGE, Refusals, SavedDesigns
from manors.messages import msg
from manors.shaky.built_in import BUILT_IN, built_in_manor
from manors.shaky.checking import ManorJson
from manors.shaky.manor import Manor
from manors.storage import Store
from manors.storage.designs import StoredDesign
from manors.tables.adapter import Json

FORMAT = 1


@dataclass(frozen=True, slots=True)
class ManorSummary:
    """What a list shows of a manor. A damaged one has only its id and name."""

    id: str
    name: str
    manor: Manor | None = None
    gist: str = ""
    saved_at: float | None = None

    @property
    def is_built_in(self) -> bool:
        return self.id in BUILT_IN

    @property
    def is_damaged(self) -> bool:
        return self.manor is None

    @property
    def version(self) -> str:
        return self.manor.fingerprint[:4].upper() if self.manor else ""


class SavedManors(SavedDesigns[Manor]):
    game = "shaky"
    built_in_ids = BUILT_IN
    refusals = Refusals(
        damaged=msg("This manor is damaged, or was saved by a newer version of Manors."),
        missing=msg("You have no such manor. It may have been deleted."),
        built_in=msg("A built-in manor cannot be changed. Save a copy of it instead."),
        stale=msg("This manor has been changed in another window since you began."),
        too_many=msg("You have too many manors. Delete one first."),
    )

    def built_in(self, design_id: str) -> Manor:
        return built_in_manor(design_id)

    def to_body(self, design: Manor) -> Json:
        return {"version": FORMAT, "manor": design.to_json()}

    def from_body(self, body: Json) -> Manor:
        if body["version"] != FORMAT:
            raise ValueError("Not a format that this version knows.")
        return Manor.from_json(body["manor"])

    def content(self, design: Manor) -> ManorJson:
        return design.to_json()


MANORS = SavedManors()


def list_manors(store: Store, player_id: str) -> list[ManorSummary]:
    """The built-in manors, then the last edited first."""
    built_in = (
        ManorSummary(key, title, built_in_manor(key), gist) for key, (title, gist) in BUILT_IN.items()
    )
    return [*built_in, *map(_stored_summary, MANORS.stored(store, player_id))]


def _stored_summary(stored: StoredDesign) -> ManorSummary:
    try:
        return ManorSummary(stored.id, stored.name, MANORS.from_body(stored.body), saved_at=stored.updated_at)
    except DAMAGE:
        return ManorSummary(stored.id, stored.name)
