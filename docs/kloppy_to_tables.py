"""Writes any tracking data that kloppy can load as Touchline's tables.

    python3 kloppy_to_tables.py sportec META.xml POSITIONS.xml FOLDER
    python3 kloppy_to_tables.py skillcorner META.json RAW.jsonl FOLDER
    python3 kloppy_to_tables.py pff META.json ROSTER.json RAW.jsonl FOLDER

For another provider, load its dataset with kloppy and pass it to `write_tables`.
"""

import csv
import sys
from pathlib import Path

from kloppy import pff, skillcorner, sportec
from kloppy.domain import AttackingDirection, Frame, Orientation, TrackingDataset

COLUMNS = ["period", "time", "team", "number", "keeper", "x", "y", "z", "in_play"]
SHOOT_OUT = 5


def turn(frame: Frame, orientation: Orientation) -> int:
    """-1 if home attacks toward -x in this frame, and otherwise 1."""
    # In a shoot-out both teams kick at one goal, so kloppy has no direction for it.
    if orientation == Orientation.NOT_SET or frame.period.id >= SHOOT_OUT:
        return 1
    team = frame.ball_owning_team
    way = AttackingDirection.from_orientation(orientation, frame.period, team, team)
    return -1 if way == AttackingDirection.RTL else 1


def write_tables(dataset: TrackingDataset, folder: str | Path) -> None:
    pitch, orientation = dataset.metadata.pitch_dimensions, dataset.metadata.orientation
    home, away = dataset.metadata.teams
    about = [f"home: {home.name}", f"away: {away.name}"]
    if pitch.pitch_length and pitch.pitch_width:
        about.append(f"pitch: {pitch.pitch_length}x{pitch.pitch_width}")
    if orientation == Orientation.NOT_SET:
        about.append("direction: unknown")
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "about.txt").write_text("\n".join(about) + "\n", encoding="utf-8")
    with open(folder / "tracking.csv", "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(COLUMNS)
        # Metres from the centre spot.
        for frame in dataset.transform(to_coordinate_system="secondspectrum"):
            when = [frame.period.id, frame.timestamp.total_seconds()]
            in_play = frame.ball_state and int(frame.ball_state.value == "alive")
            sign = turn(frame, orientation)
            if ball := frame.ball_coordinates:
                place = [sign * ball.x, sign * ball.y, getattr(ball, "z", None)]
                rows.writerow([*when, "ball", None, 0, *place, in_play])
            for player, data in frame.players_data.items():
                if at := data.coordinates:
                    keeper = int(str(player.starting_position) == "Goalkeeper")
                    who = [player.team.ground.value, player.jersey_no, keeper]
                    place = [sign * at.x, sign * at.y, None]
                    rows.writerow([*when, *who, *place, in_play])


def load(arguments: list[str]) -> TrackingDataset:
    match arguments:
        case ["sportec", meta, raw]:
            return sportec.load_tracking(meta, raw, only_alive=False)
        case ["skillcorner", meta, raw]:
            return skillcorner.load(meta, raw, only_alive=False)
        case ["pff", meta, roster, raw]:
            # kloppy turns extra time about the origin, which must be the centre spot.
            return pff.load_tracking(meta, roster, raw, coordinates="pff")
    sys.exit(__doc__)


if __name__ == "__main__":
    write_tables(load(sys.argv[1:-1]), sys.argv[-1])
