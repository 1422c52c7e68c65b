"""The weapons and projectiles that the user has made, kept in the library for every scene."""

from PySide6.QtCore import QObject, Signal

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import alphabetical, quoted
from qdr_desktop.rules.ballistic.weapons import Weapon

_SETTING = "projectiles"


class Armoury(QObject):
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._store, self._history = services.store, services.history
        self.weapons: tuple[Weapon, ...] = ()
        self._reload()
        self._store.changed_outside.connect(self._reload)

    def _stored(self) -> tuple[Weapon, ...]:
        return self._store.database.setting(_SETTING, (), tuple[Weapon, ...])

    def _reload(self) -> None:
        if (weapons := self._store.read(self._stored, self.weapons)) != self.weapons:
            self.weapons = weapons
            self.changed.emit()

    def named(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.name == name), None)

    def _exchange(self, old: Weapon | None, new: Weapon | None) -> None:
        """Reads and writes in one transaction, so what another window has kept stays."""
        names = {weapon.name for weapon in (old, new) if weapon}
        self._store.refuse_if_unsaved()
        with self._store.database.transaction():
            weapons = [weapon for weapon in self._stored() if weapon.name not in names] + (
                [new] if new else []
            )
            self._store.database.set_setting(
                _SETTING, sorted(weapons, key=lambda each: alphabetical(each.name))
            )
        self._reload()

    def _change(self, text: str, name: str, new: Weapon | None) -> None:
        self._reload()
        if (old := self.named(name)) != new:
            self._exchange(old, new)
            self._history.record(text.format(name=quoted(name)), self._exchange, old, new)

    def keep(self, weapon: Weapon) -> None:
        """Saves the weapon, in the place of one with the same name."""
        if not weapon.name:
            raise InputError(_("Type a name."))
        self._change(_("Keep {name}"), weapon.name, weapon)

    def forget(self, name: str) -> None:
        self._change(_("Forget {name}"), name, None)
