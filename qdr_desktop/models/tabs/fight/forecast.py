"""The forecast of the Fight tab's fight. It runs on a thread of its own, and changes nothing."""

import random
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QAbstractEventDispatcher, QObject, QThreadPool, QTimer, Signal

from qdr_desktop.dice import Dice
from qdr_desktop.errors import InputError, QdrError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.store import report_unexpected
from qdr_desktop.models.tabs.fight.tab import FightModel
from qdr_desktop.odds.budget import CancelledError
from qdr_desktop.rules.fight.engine import step
from qdr_desktop.rules.fight.events import Event
from qdr_desktop.rules.fight.fight import Fight
from qdr_desktop.rules.fight.forecast import squads, words
from qdr_desktop.rules.fight.forecast.forecast import FIGHTS, SECONDS, Figures, Forecast, tactics_for
from qdr_desktop.rules.fight.forecast.squads import SquadSize
from qdr_desktop.rules.sr4.fight.fight import Sr4Fight
from qdr_desktop.rules.sr4.fight.plan import Plan

FIGHTS_FOR_EACH_SIZE = 200
_FIRST_FIGHTS, _FIRST_FOR_EACH_SIZE = 200, 25  # so that the chart comes before the last digit does
_REPORTS_EVERY, _GIVES_WAY_EVERY, _WAITS_AT_MOST = 0.1, 0.001, 0.1  # seconds
_RESTARTS_AFTER_MS = 200


class Progress(NamedTuple):
    """All that is known so far. `by_size` holds the runners' chance to win for sizes of `squad`."""

    figures: Figures | None = None
    left_out: Sequence[str] = ()
    story: Sequence[str] = ()
    squads: Sequence[SquadSize] = ()
    squad: SquadSize | None = None
    by_size: Mapping[int, float | None] = {}
    share_done: float = 0.0
    refusal: str = ""


class _Run:
    """One forecast, from its first fight to its last. `work` runs on the thread."""

    def __init__(
        self,
        fight: Fight,
        metres: float,
        squad: int | None,
        idle: threading.Event,
        report: Callable[["_Run", Progress], None],
    ) -> None:
        self._fight, self._metres, self._squad, self._idle, self._report = fight, metres, squad, idle, report
        self.cancelled = False
        self._progress = Progress()
        self._forecasts: dict[int, Forecast] = {}  # by the squad's size
        self._began = self._gave_way = self._reported = time.monotonic()
        self._seconds = SECONDS

    def _give_way(self, _fight: Fight, _events: list[Event]) -> None:
        """Python runs one thread at a time, so this one stands still whenever the window has work."""
        if self.cancelled:
            raise CancelledError
        if (now := time.monotonic()) - self._gave_way > _GIVES_WAY_EVERY:
            time.sleep(0)
            self._idle.wait(_WAITS_AT_MOST)
            self._gave_way = time.monotonic()
            if now - self._began > self._seconds and self._main.fights:
                raise TimeoutError

    def _tell(self, *, finished: bool = False) -> None:
        others = [each for each in self._forecasts.values() if each is not self._main]
        wanted = FIGHTS + FIGHTS_FOR_EACH_SIZE * len(others)
        played = sum(each.fights for each in (self._main, *others)) / wanted
        timed = (time.monotonic() - self._began) / self._seconds
        self._progress = self._progress._replace(
            figures=self._main.figures(),
            by_size={
                size: each.figures().runners_win if each.fights else None
                for size, each in self._forecasts.items()
            },
            share_done=1.0 if finished else min(0.99, max(played, timed)),
        )
        self._reported = time.monotonic()
        self._report(self, self._progress)

    def _play(self, forecast: Forecast, up_to: int) -> None:
        while forecast.fights < up_to:
            forecast.play_one(self._give_way)
            if time.monotonic() - self._reported > _REPORTS_EVERY:
                self._tell()

    def _add_sizes(self, squad: SquadSize, seed: int) -> None:
        for size in squads.sizes_to_try(self._fight, squad):
            fight, dice = self._fight, Dice(random.Random(seed))
            for command in squads.resizing(fight, self._main.tactics, squad, size):
                fight, events = step(fight, command, dice)
                self._give_way(fight, events)
            is_now = fight is self._fight
            self._forecasts[size] = self._main if is_now else Forecast(tactics_for(fight, self._metres), seed)

    def _add_story(self) -> None:
        story = words.story(self._main.tactics, self._main.typical_seed(), self._give_way)
        self._progress = self._progress._replace(story=story)

    def _sharpen(self, seed: int) -> None:
        self._play(self._main, 1)
        self._add_story()
        self._play(self._main, _FIRST_FIGHTS)
        if squad := self._progress.squad:
            self._add_sizes(squad, seed)
        for each in self._forecasts.values():
            self._play(each, _FIRST_FOR_EACH_SIZE)
        self._play(self._main, FIGHTS)
        self._add_story()
        self._seconds = 2 * SECONDS  # the answer is there, and only the chart still gains
        for up_to in range(2 * _FIRST_FOR_EACH_SIZE, FIGHTS_FOR_EACH_SIZE + 1, _FIRST_FOR_EACH_SIZE):
            for each in self._forecasts.values():
                self._play(each, up_to)

    def work(self) -> None:
        seed = random.getrandbits(32)
        try:
            tactics = tactics_for(self._fight, self._metres)
            self._main = Forecast(tactics, seed)
            found = squads.squads_of(self._fight, tactics)
            squad = min(found, key=lambda each: each.number != self._squad, default=None)
            self._progress = Progress(left_out=tactics.left_out, squads=found, squad=squad)
            with suppress(TimeoutError):
                self._sharpen(seed)
            self._tell(finished=True)
        except CancelledError:
            pass
        except QdrError as error:
            self._report(self, Progress(share_done=1.0, refusal=str(error)))
        except Exception as error:
            self._report(self, Progress(share_done=1.0, refusal=_("The forecast has failed.")))
            report_unexpected(error)


class ForecastModel(QObject):
    """Plays the fight many times. It starts over whenever that changes, and `progress` is then stale."""

    changed = Signal()
    _reported = Signal(object, object)

    def __init__(self, model: FightModel) -> None:
        super().__init__(model)
        self._model, self._thread = model, QThreadPool(self, maxThreadCount=1)
        self._idle = threading.Event()
        self._run: _Run | None = None
        self._fight: Fight | None = None  # the one that is forecast, while the forecast is open
        self._squad: int | None = None
        self._restart = QTimer(self, singleShot=True, interval=_RESTARTS_AFTER_MS)
        self._restart.timeout.connect(self.start)
        self.metres = self._metres_in_fight = Plan().distance
        self.progress, self.is_stale = Progress(), False
        self._reported.connect(self._receive)
        model.changed.connect(self._follow_fight)
        model.services.closing.connect(self.close)

    @property
    def is_running(self) -> bool:
        return self._run is not None or self._restart.isActive()

    @property
    def needs_distance(self) -> bool:
        return self._model.value.game == "sr4" and not self._model.value.ground.in_use

    def open(self) -> None:
        """The sides start as far apart as the actor and their target, or as typed since that last changed."""
        fight = self._model.fight
        if isinstance(fight, Sr4Fight) and (actor := fight.actor) and (target := fight.target_of(actor)):
            metres = fight.distance(actor, target)
            if metres != self._metres_in_fight:
                self.metres = self._metres_in_fight = metres
        self.start()

    def start(self) -> None:
        self._cancel()
        self._fight, self.is_stale = self._model.fight, True
        self._run = _Run(self._fight, self.metres, self._squad, self._idle, self._reported.emit)
        dispatcher = QAbstractEventDispatcher.instance()
        dispatcher.awake.connect(self._note_busy)
        dispatcher.aboutToBlock.connect(self._note_idle)
        self._thread.start(self._run.work)
        self.changed.emit()

    def _note_busy(self) -> None:
        self._idle.clear()

    def _note_idle(self) -> None:
        self._idle.set()

    def _cancel(self) -> None:
        self._restart.stop()
        if self._run:
            self._run.cancelled, self._run = True, None
            dispatcher = QAbstractEventDispatcher.instance()
            dispatcher.awake.disconnect(self._note_busy)
            dispatcher.aboutToBlock.disconnect(self._note_idle)
            self._idle.set()

    def stop(self) -> None:
        """What it has found so far stays."""
        self._cancel()
        self.changed.emit()

    def close(self) -> None:
        self._cancel()
        self._fight = None
        self._thread.waitForDone()

    def _start_soon(self) -> None:
        was_waiting = self._restart.isActive()
        self._cancel()
        self._restart.start()
        if not was_waiting:
            self.is_stale = True
            self.changed.emit()

    def _follow_fight(self) -> None:
        before = self._fight
        if before and (fight := self._model.fight) is not before:
            self._fight = fight
            if (fight.state, fight.library) != (before.state, before.library):
                self._start_soon()

    def _receive(self, run: _Run, progress: Progress) -> None:
        if run is self._run:
            self.progress, self.is_stale = progress, False
            if progress.share_done >= 1:
                self._cancel()
            self.changed.emit()

    def set_metres(self, metres: float) -> None:
        self.metres = metres
        self._start_soon()

    def choose_squad(self, number: int) -> None:
        self._squad = number
        self.start()

    def set_size(self, size: int) -> None:
        """Makes the charted squad that large in the fight itself, as one step to undo."""
        fight, charted = self._model.fight, self.progress.squad
        try:
            tactics = tactics_for(fight, self.metres)
            with self._model.step(_("Change the size of the squad")):
                for squad in squads.squads_of(fight, tactics):
                    if charted and squad.number == charted.number:
                        for command in squads.resizing(fight, tactics, squad, size):
                            self._model.send(command)
        except InputError as error:
            self._model.services.told.emit(str(error), True)
