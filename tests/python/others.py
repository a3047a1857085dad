"""Other people's readers, run on Touchline's input and output for tests/it/real_data.rs."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import cdf
from kloppy import metrica, sportscode
from kloppy.domain import Orientation, Point

sys.path.insert(0, str(Path(__file__).parents[2] / "docs"))
from kloppy_to_tables import write_tables


def unmirrored(point: Point) -> Point:
    return replace(point, y=1 - point.y)


job, *paths = sys.argv[1:]
if job == "metrica":
    dataset = metrica.load_tracking_csv(*paths[:2])
    # Metrica counts y from the top. kloppy's CSV reader, unlike its EPTS reader, turns y into
    # 1 - y and still labels it as counted from the top, which mirrors the pitch.
    for frame in dataset:
        ball = frame.ball_coordinates
        frame.ball_coordinates = ball and unmirrored(ball)
        for data in frame.players_data.values():
            data.coordinates = unmirrored(data.coordinates)
    write_tables(dataset, paths[2])
elif job in ("epts", "shoot-out", "no-direction"):
    dataset = metrica.load_tracking_epts(*paths[:2])
    if job == "shoot-out":
        dataset.metadata.periods[-1].id = 5
    elif job == "no-direction":
        dataset.metadata.orientation = Orientation.NOT_SET
    write_tables(dataset, paths[2])
elif job == "validate":
    for name, validator in [
        ("meta.json", cdf.MetaSchemaValidator),
        ("match.json", cdf.MatchSchemaValidator),
        ("events.jsonl", cdf.EventSchemaValidator),
        ("tracking.jsonl", cdf.TrackingSchemaValidator),
    ]:
        validator().validate_schema(Path(paths[0], name), mode="strict", limit=None)
else:
    for code in sportscode.load(paths[0]):
        times = [code.timestamp.total_seconds(), code.end_timestamp.total_seconds()]
        print(json.dumps({"code": code.code, "times": times, "labels": code.labels}))
