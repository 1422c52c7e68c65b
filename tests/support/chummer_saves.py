"""Made-up saves in Chummer's layout."""

SCORES = {"BOD": 4, "AGI": 5, "REA": 4, "STR": 5, "CHA": 2, "INT": 3, "LOG": 3, "WIL": 3, "EDG": 3, "MAG": 4}


def tag(element, /, *children, **fields):
    inside = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<{element}>{inside}{''.join(children)}</{element}>"


def skill(name, rating, total, attribute="AGI", **more):
    return tag("skill", name=name, rating=rating, totalvalue=total, attribute=attribute, **more)


def improvement(kind, val=0, **more):
    return tag("improvement", improvementttype=kind, val=val, **more)


def weapon(*parts, **fields):
    usual = {"name": "Gun", "category": "Heavy Pistols", "type": "Ranged", "damage": "5P", "ap": "-1"}
    return tag("weapon", *parts, **usual | fields)


def save(scores=None, **sections):
    """A list is a section's elements; anything else is a plain field."""
    attributes = [
        tag("attribute", name=code, totalvalue=total) for code, total in (SCORES | (scores or {})).items()
    ]
    attributes.append(tag("attribute", name="INI", totalvalue=2, metatypeaugmax=18))
    sections = {"name": "Wren", "metatype": "Human", "attributes": attributes} | sections
    fields = {name: "".join(each) if isinstance(each, list) else each for name, each in sections.items()}
    return '<?xml version="1.0" encoding="utf-16"?>\n' + tag("character", **fields)


def chummer_save(
    skills=(("Pistols", 4, 9, "Revolvers"), ("Archery", 0, 4, "")), name="Wren", extra="", edge=3
):
    """A made-up character in Chummer's layout."""
    scores = {"BOD": 5, "AGI": 5, "REA": 4, "STR": 3, "CHA": 3, "INT": 3, "LOG": 3, "WIL": 2}
    scores |= {"EDG": edge, "MAG": 1}
    attributes = "".join(
        f"<attribute><name>{n}</name><totalvalue>{v}</totalvalue></attribute>" for n, v in scores.items()
    )
    listed = "".join(
        f"<skill><name>{skill}</name><rating>{rating}</rating><attribute>AGI</attribute>"
        f"<spec>{speciality}</spec><totalvalue>{pool}</totalvalue></skill>"
        for skill, rating, pool, speciality in skills
    )
    return (
        f'<?xml version="1.0" encoding="utf-16"?>\n'
        f"<character><name>{name}</name><magenabled>False</magenabled>"
        f"<attributes>{attributes}</attributes><skills>{listed}</skills>{extra}</character>"
    )
