"""Ballistic shots."""

from qdr_desktop.i18n import _, pgettext
from qdr_desktop.rules.ballistic.scenario import Scenario
from qdr_desktop.rules.report import Report
from qdr_desktop.storage.contents import Contents
from qdr_desktop.storage.kinds import Kind
from qdr_desktop.storage.roll import Roll

ShotRoll = Roll[Scenario, tuple[Report, Report]]


class ShotKind(Kind[Scenario, tuple[Report, Report]]):
    name, state_type, outcome_type = "shot", Scenario, tuple[Report, Report]
    is_document, is_secret = True, True
    passing_fields = ("aim", "aim_bearing", "ds", "belief")

    def report(self, roll: ShotRoll) -> Report:
        return roll.outcome[0]

    def caption(self, roll: ShotRoll) -> str:
        if roll.action == "estimate":
            return _("Estimate")
        return super().caption(roll) if roll.preset_name else _("Ballistic Shot")

    def public_report(self, roll: ShotRoll) -> Report:
        return roll.outcome[1]

    def public_caption(self) -> str:
        return _("Shot")

    def summary(self, state: Scenario, contents: Contents) -> str:
        return pgettext("kind of preset", "shot")


KIND = ShotKind()
