"""A design's card in the gallery: a picture of its whole set, and what that takes to print."""

import base64
import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from threading import Lock

from ..cache import keys_of
from ..design.compiler import compile_design
from ..errors import TentilesError, message_of
from ..output.examples import set_picture
from ..output.loading import short_totals
from ..output.plan import make_plan
from ..output.preview import png
from ..workers import Crew
from ..workshop import Workshop
from .draft import Draft, as_named, buildable
from .form import Json, labelled
from .store import Store


class Cards:
    """Makes cards in a process of their own, so that no edit waits for one.

    That process starts with the first card that is not in the cache.
    """

    def __init__(self, store: Store, *, has_cache: bool) -> None:
        self._store = store
        self._has_cache = has_cache
        self._cache = Workshop.of(cache=has_cache).cache
        self._crew = Crew(1)
        self._turn = Lock()

    def card(self, draft: Draft) -> Json:
        """Its `picture`, `totals` and `headline`; or the `refusal` of a draft that has a fault."""
        (key,) = keys_of(_card, [(json.dumps(asdict(draft), sort_keys=True),)])
        if self._cache and (known := self._cache.get(key)):
            return json.loads(known)
        try:
            with self._turn:
                task = draft, self._store.folder, self._has_cache
                (card,) = self._crew.results_of(_card, [task])
        except TentilesError as error:
            return {"refusal": as_named(draft, self._store)(labelled(message_of(error)))}
        if self._cache:
            self._cache.put(key, card)
        return json.loads(card)


@cache
def _workshop(has_cache: bool) -> Workshop:
    return Workshop.of(cache=has_cache)


def _card(draft: Draft, store_folder: Path, has_cache: bool) -> bytes:
    workshop = _workshop(has_cache)
    plan = make_plan(compile_design(buildable(draft, Store(store_folder)), workshop), workshop)
    picture = base64.b64encode(png(set_picture(plan))).decode()
    card = {
        "picture": f"data:image/png;base64,{picture}",
        "totals": short_totals(plan),
        "headline": plan.kit.headline,
    }
    return json.dumps(card).encode()
