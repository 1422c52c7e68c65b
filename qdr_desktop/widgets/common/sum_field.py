"""A field for a whole number that does the sum itself."""

import re

from qdr_desktop.errors import InputError
from qdr_desktop.i18n import _
from qdr_desktop.limits import plain_signs
from qdr_desktop.phrases import number, quoted
from qdr_desktop.widgets.common.fields import NumberField

_TERM = r"[+-][0-9]{1,6}"
# A last sign is on its way to another term.
_SUM = re.compile(rf"[+-]?[0-9]{{1,6}}(?:{_TERM})*[+-]?")


class SumField(NumberField):
    """Takes `2-1-2` as well as `-1`. The text stays as it was typed, and the value is its total."""

    def _number(self, text: str) -> float | None:
        clean = re.sub(r"\s*([+-])\s*", r"\1", plain_signs(text).strip())
        if not clean:
            return None if self.limits.optional else self.limits.clamp(0)
        if not _SUM.fullmatch(clean):
            message = _("{name} must be a whole number or a sum such as 2-1-2, not {text}.")
            raise InputError(message.format(name=self._name, text=quoted(text, 16)))
        total = sum(int(term) for term in re.findall(r"[+-]?[0-9]+", clean))
        if total != self.limits.clamp(total):
            message = _("{name} comes to {total}, but must be from {low} to {high}.")
            low, high = number(self.limits.low), number(self.limits.high)
            raise InputError(message.format(name=self._name, total=number(total), low=low, high=high))
        return total
