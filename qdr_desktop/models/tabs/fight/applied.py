"""Which results the library already bears, so that no window and no saved copy applies one again."""

from qdr_desktop.models.session.services import Services
from qdr_desktop.rules.fight.state import FightOutcome


def _key(outcome: FightOutcome) -> str:
    return f"applied/{outcome.id}"


def was_applied(services: Services, outcome: FightOutcome) -> bool:
    return services.store.recall(_key(outcome), False)


def note_applied(services: Services, outcome: FightOutcome) -> None:
    """Notes that a result has reached the library. The note is stored and undone with the wounds."""
    key = _key(outcome)

    def put(_before: bool, applied: bool) -> None:
        services.store.pass_on(key, applied, lambda database: database.set_setting(key, applied))

    put(False, True)
    services.history.record("-", put, False, True)
