"""The GM's side of estimating and correcting."""

from functools import partial

from PySide6.QtWidgets import QWidget

from qdr_desktop.i18n import _
from qdr_desktop.models.tabs.shot import ShotModel
from qdr_desktop.rules.ballistic.advice import aim_of
from qdr_desktop.rules.ballistic.spotting import ILLUSIONS
from qdr_desktop.widgets.common.fields import Choice, translated
from qdr_desktop.widgets.common.form import Form
from qdr_desktop.widgets.common.parts import Button, column, label, row
from qdr_desktop.widgets.shot.corrections import Corrections


class SpottingPanel(QWidget):
    def __init__(self, model: ShotModel, form: Form) -> None:
        super().__init__()
        self._model = model
        self.corrections = Corrections(model)
        self.estimate = Button(
            _("Estimate"), model.estimate, tip=_("Roll for the distance and the direction")
        )
        self.forget = Button(_("Forget"), model.forget_belief, "quiet", _("Take the belief off the map"))
        self._belief = label(role="muted", wrap=True)
        landscapes = Choice(translated(ILLUSIONS.items()))
        landscapes.setPlaceholderText(_("Your own illusion"))
        put = partial(model.set, "illusion", label=_("Landscape"))
        form.bind("landscape", landscapes, _("Landscape"), lambda: model.value.illusion, put)
        figures = form.line(
            form.number(
                "perception", _("Perception"), tip=_("The Level that judges the distance. Higher is better.")
            ),
            form.number(
                "illusion",
                _("Illusion, %"),
                tip=_("How much farther the target seems. The player never sees it."),
            ),
        )
        buttons = row((self.estimate, 1), self.forget)
        self.setLayout(column(figures, landscapes, buttons, self._belief, self.corrections, spacing=3))
        model.changed.connect(self._follow)
        model.result_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        value = self._model.value
        if value.belief is None:
            self._belief.setText(
                _("The character does not know the distance, and first rolls to estimate it.")
            )
        else:
            text = _("The character believes {place}. Drag the diamond to change it.")
            self._belief.setText(text.format(place=aim_of(value.belief, value.belief_bearing)))
        self.estimate.setEnabled(value.target is not None)
        self.forget.setEnabled(value.belief is not None)
        self.corrections.setHidden(value.belief is None)
        self.corrections.follow()
