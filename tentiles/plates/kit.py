"""What a design calls for: which models, how many of each, in which colours. No kernel is needed."""

from dataclasses import dataclass

from ..design.derived import details, layers_for, room_for, spools, tile_layers, two_parts
from ..design.limits import notices
from ..design.parameters import Design
from ..design.sets import file_stem
from ..errors import Notice
from ..faces.artwork import design_font, tile_artwork, title_artwork
from ..fonts.load import Font
from ..models.box import Box, Lid
from ..models.box_plan import plan_box
from ..models.kernel import Model
from ..models.solitaire import Bowl, Counter, plan_bowls
from ..models.tile import Tile


@dataclass(frozen=True)
class Item:
    name: str
    model: Model
    value: int | None = None


@dataclass(frozen=True)
class Batch:
    """Things that can share a plate, since they share their colours and the height of the change."""

    name: str
    kind: str
    counts: tuple[tuple[Item, int], ...]
    colours: tuple[str, ...]
    player: str = ""


@dataclass(frozen=True)
class Kit:
    batches: tuple[Batch, ...]
    font: Font | None
    notices: tuple[Notice, ...]


def kit_for(design: Design) -> Kit:
    return _tile_kit(design) if design.game == "ten" else _solitaire_kit(design)


def _tile_kit(design: Design) -> Kit:
    artwork = tile_artwork(design)
    font = artwork.font or (design_font(design) if design.font else None)
    counts = []
    for value, mark in zip(design.values, artwork.marks, strict=True):
        model = Tile(
            design.size,
            details(design),
            tile_layers(design),
            mark,
            design.rim,
            design.style,
            two_parts(design),
        )
        counts.append((Item(f"tile {value.number}", model, value.number), value.count))
    batches = [
        Batch(file_stem(player.name), "tiles", tuple(counts), spools(design, player), player.name)
        for player in design.players
    ]
    first, said = design.players[0], [*notices(design), *artwork.notices]
    if design.sample:
        batches = [
            Batch("sample", "tiles", ((counts[-1][0], 1),), spools(design, first), first.name)
        ]
    elif design.box:
        plan, title = (
            plan_box(design),
            title_artwork(design, lambda tried: plan_box(tried).title_room),
        )
        lid, font = Lid(plan, title.marks[0], two_parts(design)), title.font
        said += title.notices
        if plan.boxes > 1:
            said.append(
                Notice(
                    "box",
                    f"One box for all the tiles would not fit the bed, so there are {plan.boxes}.",
                )
            )
        batches.append(
            Batch("box", "box", ((Item("box", Box(plan)), plan.boxes),), (first.colour,))
        )
        batches.append(
            Batch(
                "lid", "lid", ((Item("lid", lid), plan.boxes),), (first.colour, first.mark_colour)
            )
        )
    return Kit(tuple(batches), font, tuple(said))


def _solitaire_kit(design: Design) -> Kit:
    colours, said = (design.players[0].colour,), list(notices(design))
    font = design_font(design) if design.font else None
    item = Item("counter", _counter(design))
    if design.sample:
        return Kit((Batch("sample", "counters", ((item, 1),), colours),), font, tuple(said))
    batches = [Batch("counters", "counters", ((item, design.counters),), colours)]
    if not (bowls := bowls_for(design)):
        said.append(
            Notice(
                "bed",
                "No bowl that a hand gets into fits this bed, so it is left out. Use any low dish.",
            )
        )
    else:
        batches.append(Batch("bowl", "bowl", ((Item("bowl", bowls[0]), len(bowls)),), colours))
    if len(bowls) > 1:
        said.append(
            Notice(
                "counters", f"One low bowl on this bed cannot hold them all, so print {len(bowls)}."
            )
        )
    return Kit(tuple(batches), font, tuple(said))


def _counter(design: Design) -> Counter:
    return Counter(design.counter_size, layers_for(design, design.counter_thickness))


def bowls_for(design: Design) -> list[Bowl]:
    areas = room_for(design).clear_areas
    room = max((min(area.width, area.depth) for area in areas), default=0)
    return plan_bowls(
        design.counters * _counter(design).loose_volume, room, layers_for(design, 1.4)
    )
