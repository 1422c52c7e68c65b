"""What the list of a fight shows of a combatant, whatever the game or the kind of combatant."""

from typing import NamedTuple

from qdr_desktop.i18n import N_


class Track(NamedTuple):
    """One condition monitor. `filled` may pass `boxes`, for overflow. `coming` boxes wait for Apply."""

    name: str
    filled: int
    boxes: int
    title: str = N_("Boxes")
    coming: int = 0


def physical_track(filled: int, boxes: int, coming: int = 0) -> Track:
    return Track("physical", filled, boxes, N_("Physical"), coming)


def stun_track(filled: int, boxes: int, coming: int = 0) -> Track:
    return Track("stun", filled, boxes, N_("Stun"), coming)


class Vitals(NamedTuple):
    """The figures beside a name. `notes` are single words, such as "prone"."""

    score: int | None
    tracks: tuple[Track, ...] = ()
    notes: tuple[str, ...] = ()
    out: bool = False
    edge: int = 0
    edge_left: int = 0

    @property
    def is_worn(self) -> bool:
        return self.edge_left < self.edge or any(track.filled for track in self.tracks)
