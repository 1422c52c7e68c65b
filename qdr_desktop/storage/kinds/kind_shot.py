"""Ballistic shots, in their scene."""

import msgspec
from msgspec.structs import replace

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import N_, _, pgettext
from qdr_desktop.rules.ballistic import words
from qdr_desktop.rules.ballistic.engagement import Engagement, Landing
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.ballistic.spotting import Estimate
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.kinds import Document, Kind, Viewer
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.log.roll import Roll

Outcome = Landing | Estimate
ShotRoll = Roll[Engagement, Outcome]
_TARGET_KEYS = ("target", "target_bearing")  # format 1 had them, and the scene now holds the target
_PROJECTILE_KEYS = ("projectile_name", "damage", "loss")


def _target_of(state: Engagement) -> Document:
    scenario = state.scenario
    return {key: getattr(scenario, key) for key in _TARGET_KEYS}


class ShotKind(Kind[Engagement, Outcome]):
    name, state_type, outcome_type = "shot", Engagement, Outcome
    is_document, is_secret, masked_name = True, True, N_("Shot")
    passing_fields = ("aim", "aim_bearing", "ds", "target_id", "aim_follows")

    def report(self, roll: ShotRoll) -> Report:
        outcome = roll.outcome
        return words.report(outcome) if isinstance(outcome, Landing) else words.estimate_report(outcome)

    def caption(self, roll: ShotRoll) -> str:
        if roll.action == "estimate":
            return _("Estimate")
        return super().caption(roll) if roll.preset_name else _("Ballistic Shot")

    def view(self, roll: ShotRoll, viewer: Viewer) -> Report:
        if viewer != "player_view":
            return self.report(roll)
        outcome = roll.outcome
        return (
            words.player_report(outcome) if isinstance(outcome, Landing) else words.player_estimate(outcome)
        )

    def summary(self, state: Engagement, contents: Contents) -> str:
        return pgettext("kind of preset", "shot")

    def pictures(self, state: Engagement) -> set[str]:
        return {state.scene.picture.hash} if state.scene.picture else set()

    def to_file(self, state: Engagement, links: Links) -> Document:
        return super().to_file(state, links) | _target_of(state)

    def from_file(self, document: Document, links: Links) -> Document:
        if "scene" in document:
            state = msgspec.convert({k: v for k, v in document.items() if k not in _TARGET_KEYS}, Engagement)
            if state.shooter not in state.scene.on_side("friend"):
                raise InputError(_("The shooter must be a friend in the scene."))
            # Where a script has changed the old keys, they move the target.
            written = _target_of(state) | {key: document[key] for key in _TARGET_KEYS if key in document}
            if written != _target_of(state):
                wanted = msgspec.convert(written, Scenario)
                moved = state.with_target_at(wanted.target, wanted.target_bearing)
                state = replace(moved, aim=state.aim, aim_bearing=state.aim_bearing)  # it has keys of its own
        else:
            projectile = {key: document[key] for key in _PROJECTILE_KEYS if key in document}
            single_shot = {key: value for key, value in document.items() if key not in projectile}
            state = Engagement.of(msgspec.convert(single_shot, Scenario))
            return super().to_file(state, links) | projectile
        return super().to_file(state, links)


KIND = ShotKind()
