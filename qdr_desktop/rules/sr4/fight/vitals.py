"""What the list shows of each combatant, with the boxes that the waiting result would add."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qdr_desktop.i18n import _
from qdr_desktop.phrases import listed
from qdr_desktop.rules.fight.vitals import Vitals
from qdr_desktop.rules.sr4.fight.combatants.base import Combatant

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.fight.fight import Sr4Fight


def vitals_of(fight: Sr4Fight) -> dict[int, Vitals]:
    after = fight.applied().combatants
    return {
        who: _vitals(each, after.get(who, each), _surprise_notes(fight, after.get(who, each)))
        for who, each in fight.combatants.items()
    }


def _surprise_notes(fight: Sr4Fight, combatant: Combatant) -> tuple[str, ...]:
    """Says which enemies have surprised them. Being surprised by a friend seldom matters."""
    others = (fight.get(who) for who in combatant.state.surprised_by)
    names = [each.name for each in others if each and each.side != combatant.side and each.can_act]
    if not names or not combatant.can_act:
        return ()
    enemies = (each for each in fight.combatants.values() if each.side != combatant.side and each.can_act)
    seen_coming = [each.name for each in enemies if each.id not in combatant.state.surprised_by]
    if len(names) > 1 and not seen_coming:
        return (_("surprised by all"),)
    if 0 < len(seen_coming) < len(names):
        return (_("surprised, not by {names}").format(names=listed(seen_coming)),)
    return (_("surprised by {names}").format(names=listed(names)),)


def _vitals(combatant: Combatant, after: Combatant, more_notes: tuple[str, ...]) -> Vitals:
    """Returns one row's figures. `after` is the same combatant once the waiting result is applied."""
    if combatant.missing:
        return Vitals(None, notes=combatant.notes(), out=True)
    tracks, notes = combatant.tracks, combatant.notes() + more_notes
    if after is not combatant:
        pairs = zip(tracks, after.tracks, strict=False)
        tracks = tuple(now._replace(coming=max(0, then.filled - now.filled)) for now, then in pairs)
        if coming := sum(track.coming for track in tracks):
            notes = (_("takes {boxes}").format(boxes=coming), *notes)
    return Vitals(combatant.score, tracks, notes, not combatant.can_act, combatant.edge, after.edge_left)
