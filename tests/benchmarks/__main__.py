"""Prints every speed figure as a ratio measured in this run. Name sections to run only those."""

import os
import platform
import sys

from tests.benchmarks import (
    against_peers,
    at_scale,
    characters,
    chat,
    engine,
    fight,
    forecast,
    long_sheet,
    responsiveness,
    scenes,
    start_up,
)

SECTIONS = {
    "start": start_up.measure,
    "frame": responsiveness.measure,
    "scene": scenes.measure,
    "scale": at_scale.measure_growth,
    "characters": characters.measure,
    "sheet": long_sheet.measure,
    "fight": fight.measure,
    "engine": engine.measure,
    "forecast": forecast.measure,
    "chat": chat.measure,
    "rolls": at_scale.measure_many_rolls,
    "log": at_scale.measure_log,
    "odds": against_peers.measure_odds,
    "roller": against_peers.measure_rolls,
}

print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n{name}: {SECTIONS[name].__doc__}")
    SECTIONS[name]()
