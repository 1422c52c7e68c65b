"""What a game master does in a seeded fight. A script depends on its seed alone, and not on the dice."""

import random

GRENADES = ("fragmentation", "high_explosive", "flash_bang")
STANCES = ("partial_cover", "good_cover", "prone", "running", "in_melee", "in_vehicle", "unaware")
LIGHTS = ("partial_light", "dark", "glare", "light_smoke", "heavy_smoke", "thermal_smoke")
TACTICS = ("point_blank", "off_hand", "from_cover", "blind", "past_armor", "charging", "touch_only")
AMMUNITION = ("apds", "explosive", "gel", "flechette", "stick_n_shock")


def _choices(character):
    """Each twice as often as a grenade."""
    own = [["weapon", each["id"]] for each in character["weapons"]] + [["weapon", "unarmed"]]
    own += [["spell", each["id"]] for each in character["spells"]]
    own += [["summon", ""], ["bind", ""]] if character["spells"] else []
    return 2 * own + [["grenade", kind] for kind in GRENADES]


def _plan(r, character, size):
    return {
        "choice": r.choice(_choices(character)),
        "target": r.randint(1, size),
        "fire": r.choice([None, "single", "short", "long", "full"]),
        "wide": r.random() < 0.3,
        "distance": r.choice([2, 4, 8, 10, 18]),
        "force": r.choice([None, 2, 5, 7]),
        "aim": r.choice([0, 0, 0, 2]),
        "called_dv": r.choice([0, 0, 0, 2]),
        "tactics": r.sample(TACTICS, r.choice([0, 0, 1])),
        "others": {r.randint(1, size): r.choice([-3, 1, 4]) for _ in range(2)},
        "at_spot": r.random() < 0.2,
        "counterspeller": r.choice([None, r.randint(1, size)]),
    }


def _attack(r):
    steps = [["roll"]] + [["edge", r.randrange(99)] for _ in range(r.choice([0, 0, 1, 2]))]
    return [*steps, [r.choice(["apply"] * 6 + ["discard", "roll"])]]


def sr4_script(seed, cast):
    r, steps, joined = random.Random(seed), [], []
    for side in ("runners", "runners", "runners", "opposition", "opposition"):
        name = r.choice(sorted(cast))
        size = 1 if side == "runners" else r.choice([1, 3])
        steps.append(["join", name, side, size, r.choice([None, 2]) if size > 1 else None])
        joined += [cast[name]] * size
    size = len(joined)
    steps += [["old_rules"]] if r.random() < 0.2 else []
    steps += [["map"]] if r.random() < 0.3 else []
    steps.append(["initiative"])
    for _ in range(24):
        who = r.randint(1, size)
        steps.append(["plan", who, _plan(r, joined[who - 1], size)])
        steps += r.choice(
            [
                [["stance", r.randint(1, size), r.choice(STANCES), r.random() < 0.8]],
                [["light", r.choice(LIGHTS), r.random() < 0.5]],
                [["full_defence", r.randint(1, size)]],
                [["ammunition", who, joined[who - 1]["weapons"][0]["id"], r.choice(AMMUNITION)]],
                [["edge_first", r.choice(["attack", "defence", "resist"]), r.randint(1, size)]],
                [["out_of_turn", who]],
                [["out_of_turn", who]],
                [],
            ]
        )
        steps += [*_attack(r), *(_attack(r) if r.random() < 0.4 else []), ["next"]]
    return steps


def sheet_script(seed, cast):
    r, steps, joined = random.Random(seed), [], []
    for side, size in (("runners", 1), ("runners", 1), ("opposition", 3)):
        name = r.choice(sorted(cast))
        steps.append(["join", name, side, size, None])
        joined += [cast[name]] * size
    steps.append(["initiative"])
    for _ in range(20):
        who = r.randint(1, len(joined))
        picks = [[kind, row["name"], 0] for kind in ("weapons", "spells") for row in joined[who - 1][kind]]
        plan = {"pick": r.choice(picks), "target": r.randint(1, len(joined)), "situation": r.randint(-3, 1)}
        steps += [["plan", who, plan], ["roll"], [r.choice(["apply", "apply", "discard", "next"])], ["next"]]
    return steps


def script(seed, casts):
    """The game and its steps. Every fifth fight is one of 2D6 sheets."""
    if seed % 5 == 4:
        return "sr2d6", sheet_script(seed, casts["sr2d6"])
    return "sr4", sr4_script(seed, casts["sr4"])


def line(faces, rows):
    """What is kept of one step: its dice, and each row's id and boxes, in the order of the list."""
    boxes = " ".join(f"{row_id}:{'/'.join(map(str, filled))}" for row_id, filled in rows)
    return f"{''.join(map(str, faces))} {boxes}".strip()
