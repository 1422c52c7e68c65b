"""Characters that an earlier version imported, which took less from a Chummer save than this one does."""

from qdr_desktop.i18n import _, ngettext
from qdr_desktop.models.session.services import Services
from qdr_desktop.phrases import listed, quoted, sentences
from qdr_desktop.storage.exchange.formats.chummer_save.identity import READING

_TOLD = f"told_of_reading/{READING}"  # the setting that lists the groups of which the user has been told
_MOST_NAMES = 3


def advice_to_import_again(services: Services) -> str:
    """Returns the advice for those that have not had it yet, and notes that they now have. Else nothing."""
    library, store = services.library, services.store
    origins = ((group, library.contents(group.id).origin) for group in library.groups.values())
    earlier = [group for group, origin in origins if origin and origin.reading < READING]
    told: list[int] = store.recall(_TOLD, [], list[int]) if earlier else []
    untold = [group for group in earlier if group.id not in told]
    if not untold:
        return ""
    store.remember(_TOLD, [*told, *(group.id for group in untold)])
    advice = ngettext(
        "Import {names} from Chummer again, and vision, powers and foci count too.",
        "Import the saves of {names} from Chummer again, and vision, powers and foci count too.",
        len(untold),
    )
    names = listed([quoted(group.name) for group in untold], _MOST_NAMES)
    return sentences(advice.format(names=names), _("Wounds and your own additions stay."))
