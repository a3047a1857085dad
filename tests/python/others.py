"""Other people's readers, run on Touchline's input and output for tests/it/real_data.rs."""

import json
import sys
from pathlib import Path

import cdf
from kloppy import metrica, sportscode

sys.path.insert(0, str(Path(__file__).parents[2] / "docs"))
from kloppy_to_tables import write_tables

job, *paths = sys.argv[1:]
if job == "metrica":
    write_tables(metrica.load_tracking_csv(*paths[:2]), paths[2])
elif job == "epts":
    write_tables(metrica.load_tracking_epts(*paths[:2]), paths[2])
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
