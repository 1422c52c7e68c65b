"""Shadowrun 4 pools."""

from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from qdr_desktop.formula.sr4_die import sr4_setup
from qdr_desktop.i18n import _, in_english
from qdr_desktop.rules.report import Report
from qdr_desktop.rules.sr4.characters import sources
from qdr_desktop.rules.sr4.characters.standing import Standing
from qdr_desktop.rules.sr4.pools import chat_words, words
from qdr_desktop.rules.sr4.pools.play import Attempt, Outcome
from qdr_desktop.rules.sr4.pools.pool import Tally
from qdr_desktop.rules.sr4.pools.setup import Source, Sr4Test
from qdr_desktop.storage.kinds import Document, Kind
from qdr_desktop.storage.library.contents import Contents
from qdr_desktop.storage.library.links import Links
from qdr_desktop.storage.log.roll import Roll

if TYPE_CHECKING:
    from qdr_desktop.rules.sr4.solo.played import Played


def _played(stored: dict[str, Any]) -> "Played":
    from qdr_desktop.rules.sr4.solo.played import Played

    return Played.read(stored)


class StoredOutcome(Struct, frozen=True):
    """An `Outcome`, with its die left as the formula and the variables that make it.

    An action of the fight is `played` instead: a `Played` as plain data, so that a pool never loads it.
    """

    standing: Standing
    variables: dict[str, int]
    attempts: tuple[Attempt, ...]
    opponent: Tally | None
    helpers: tuple[Tally, ...]
    bought: bool
    played: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        if self.played:
            _played(self.played)  # refuses what cannot be read, so that the log shows the stored words

    @staticmethod
    def of_played(played: dict[str, Any], standing: Standing) -> "StoredOutcome":
        return StoredOutcome(standing, {}, (), None, (), bought=False, played=played)

    @staticmethod
    def of(outcome: Outcome, variables: dict[str, int]) -> "StoredOutcome":
        thrown = (outcome.attempts, outcome.opponent, outcome.helpers, outcome.bought)
        return StoredOutcome(outcome.setup.standing, variables, *thrown)


Sr4Roll = Roll[Sr4Test, StoredOutcome]


def outcome_of(roll: Sr4Roll) -> Outcome:
    stored = roll.outcome
    setup = sr4_setup(roll.inputs, stored.standing, stored.variables)
    return Outcome(setup, stored.attempts, stored.opponent, stored.helpers, stored.bought)


class Sr4Kind(Kind[Sr4Test, StoredOutcome]):
    name, state_type, outcome_type = "sr4", Sr4Test, StoredOutcome
    passing_fields = ("attacked",)

    def report(self, roll: Sr4Roll) -> Report:
        if roll.outcome.played:
            from qdr_desktop.rules.sr4.solo import words as solo_words

            return solo_words.report(_played(roll.outcome.played), wide=roll.inputs.choices.wide)
        outcome = outcome_of(roll)
        return replace(
            words.report(outcome, words.glitch_sentences), for_chat=chat_words.sentences_of(outcome)
        )

    def caption(self, roll: Sr4Roll) -> str:
        test = roll.inputs
        unsaved = sources.title_of(test.source) if test.source else _("Pool {n}").format(n=test.pool)
        is_skills_own = test.source == Source("skill", roll.preset_name)
        what = roll.preset_name if roll.preset_name and not is_skills_own else unsaved
        if roll.outcome.played:
            from qdr_desktop.rules.sr4.solo import words as solo_words

            what = solo_words.caption(_played(roll.outcome.played))
        if test.edge_before and not (roll.outcome.bought or test.attacked):
            what = _("{roll} + {n} Edge").format(roll=what, n=roll.outcome.standing.edge)
        return f"{roll.group_name} · {what}" if roll.group_name else what

    def resolved(self, state: Sr4Test, contents: Contents) -> Sr4Test:
        return sources.derived(state, contents.character and contents.boosted)

    def summary(self, state: Sr4Test, contents: Contents) -> str:
        if state.is_action and state.source and sources.pool_of(contents.roller, state.source) is None:
            return ""
        return str(max(0, state.size_for(contents.standing)))

    def listing(self, state: Sr4Test) -> dict[str, object]:
        return {"pool": state.pool}

    def from_old_log(self, document: Document, caption: str) -> Document:
        """`from_file` drops the source again if the character's pool is another."""
        name = caption.rpartition(" · ")[2]
        with in_english():
            named = {sources.title_of(source): source for source in sources.COMMON}
        source = sources.RESIST if name == "Resist damage (add armor)" else named.get(name)
        return document | {"source": msgspec.to_builtins(source)} if source else document

    def from_file(self, document: Document, links: Links) -> Document:
        """A pool that was changed in the file is the user's own, and no longer the character's."""
        test = msgspec.convert(document, Sr4Test)
        return document if self.resolved(test, links.contents) == test else document | {"source": None}


KIND = Sr4Kind()
