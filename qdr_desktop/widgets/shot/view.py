"""The Ballistic Shot tab's page: the GM's view, or the player's."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from qdr_desktop.models.shot import ShotModel
from qdr_desktop.models.workspace import Workspace
from qdr_desktop.phrases import about_metres, metres, percent
from qdr_desktop.rules.ballistic import words
from qdr_desktop.widgets.common.charts import Figures
from qdr_desktop.widgets.common.dialogs import ask_file_to_save
from qdr_desktop.widgets.common.menu_parts import menu_button
from qdr_desktop.widgets.common.parts import (
    Button,
    Note,
    Scroller,
    box,
    card,
    column,
    heading,
    label,
    row,
    styled,
)
from qdr_desktop.widgets.common.result_view import ResultParts
from qdr_desktop.widgets.common.tab_view import TabView, odds_status
from qdr_desktop.widgets.shot.aim_chart import AimChart
from qdr_desktop.widgets.shot.canvas import KEYS, Canvas
from qdr_desktop.widgets.shot.inputs import ShotInputs
from qdr_desktop.widgets.shot.player_pane import PlayerPane


class ShotView(TabView[ShotModel]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "shot", ResultParts("Drag the aim or the target, then fire.", 46), "Fire")
        model, result = self.model, self.result
        self.inputs, self.canvas = ShotInputs(model, self.form), Canvas(model)
        self.first_field = self.form["target"]
        typed = self.typed_dice(
            "Luck and bad luck for the shot, then luck and bad luck for the side: 7 6 3 5"
        )
        left = card(
            (Scroller(column(self.inputs), 214), 1),
            self.error,
            self.form.line(typed, captions=False),
            self.roll_button,
        )
        styled(result.detail, "")
        middle = card(result.headline, result.detail, (self.canvas, 1), self._map_tools(), spacing=2)
        self._gm_view = box(row(left, (middle, 1), self._plan_card()))
        self.player = PlayerPane(model)
        self.player_window: PlayerPane | None = None
        self.switch_view = Button(
            "", lambda: workspace.set_player_view(not workspace.player_view, workspace.player_window), "quiet"
        )
        self.second_window = Button(
            "Player window",
            self._open_player_window,
            "quiet",
            "The player view in a window of its own, to share on a screen",
        )
        self.finish(
            column(
                self.header(self.switch_view, self.second_window),
                (self._gm_view, 1),
                (self.player, 1),
                spacing=4,
            )
        )
        model.plan.changed.connect(self._show_plan)
        workspace.player_view_changed.connect(self._show_side)
        self._show_side()
        self._show_plan()

    def _map_tools(self) -> QWidget:
        canvas = self.canvas
        more = {
            "Grid or range rings": canvas.toggle_grid,
            "Clear the impacts": self.model.clear_shots,
            "Copy the picture": lambda: QApplication.clipboard().setImage(canvas.image()),
            "Copy the picture as SVG": self._copy_svg,
            "Save the picture…": lambda: ask_file_to_save(
                self, "Save the picture", "Shot", {"PNG": ".png", "SVG": ".svg"}, self.save_picture
            ),
        }
        return box(
            row(
                Button("−", lambda: canvas.zoom(1 / 1.4), "quiet", "Zoom out"),
                Button("+", lambda: canvas.zoom(1.4), "quiet", "Zoom in"),
                Button("Fit", canvas.fit, "quiet", KEYS),
                Button("Close up", canvas.close_in, "quiet", "Look at the target's surroundings"),
                None,
                menu_button("Map", more),
                self.copy_button(),
                spacing=0,
            )
        )

    def _plan_card(self) -> QWidget:
        self.chance, self.figures = Figures("Chance to hit", 2.1), Figures("Scatter", 1.1)
        self.aim_chart, self.advice, self.warning = AimChart(self.model), label(wrap=True), Note("warning")
        self.best_aim = Button("Best aim", self.model.aim_best, "offer")
        plan = (
            heading("Exact odds"),
            self.chance,
            self.figures,
            self.aim_chart,
            self.warning,
            self.advice,
            self.best_aim,
        )
        return card(Scroller(column(*plan, (self.result.dice, 0), (self.result.working, 1), spacing=5), 204))

    def _copy_svg(self) -> None:
        data, svg = QMimeData(), self.canvas.svg()
        data.setData("image/svg+xml", svg)
        data.setText(svg.decode())
        QApplication.clipboard().setMimeData(data)

    def save_picture(self, path: Path) -> None:
        with self.workspace.reporting():
            self.model.save_picture(
                path, self.canvas.write_svg if path.suffix.lower() == ".svg" else self.canvas.write_png
            )
            self.workspace.told.emit(f"Saved {path.name}.", False)

    def _open_player_window(self) -> None:
        workspace = self.workspace
        if not self.player_window:
            self.player_window = window = PlayerPane(self.model)
            window.setParent(self, Qt.WindowType.Window)
            window.setWindowTitle("Player view")
            window.resize(640, 540)
            window.closed.connect(lambda: workspace.set_player_view(workspace.player_view, False))
            QShortcut(QKeySequence("Ctrl+R"), window, self.model.roll)
            window.dice.returnPressed.connect(self.model.roll)
        workspace.set_player_view(workspace.player_view, True)
        self.player_window.show()
        self.player_window.raise_()

    def _show_side(self) -> None:
        hidden = self.workspace.player_view
        self._gm_view.setVisible(not hidden)
        self.player.setVisible(hidden)
        self.switch_view.set_caption("Back to the GM's view" if hidden else "Player view")
        self.first_field = self.player.fire if hidden else self.form["target"]
        self._follow_value()

    def show_value(self) -> None:
        self.inputs.show_scenario()

    def _show_plan(self) -> None:
        plan = self.model.plan.value
        self.aim_chart.update()
        if not plan:
            self.advice.setText(odds_status(self.model.plan))
            return
        scenario, impacts, aiming = plan
        self.chance.show_figures({"to hit": percent(impacts.hit)})
        median = about_metres(impacts.median_miss)
        self.figures.show_figures({"median miss": median, "hits the shooter": percent(impacts.self_hit)})
        self.advice.setText(words.advice(scenario, impacts.hit, aiming))
        self.aim_chart.setAccessibleDescription(self.advice.text())
        self.warning.say(words.reach_warning(scenario))
        self.best_aim.set_caption(
            f"Best aim: {metres(aiming.best_aim)}" if aiming.best_chance else "Best aim"
        )
        self.best_aim.setEnabled(aiming.best_chance > 0)
