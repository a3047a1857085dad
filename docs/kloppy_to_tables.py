"""Writes any tracking data that kloppy can load as Touchline's tables.

    python3 kloppy_to_tables.py sportec META.xml POSITIONS.xml FOLDER
    python3 kloppy_to_tables.py skillcorner META.json RAW.jsonl FOLDER

For another provider, load its dataset with kloppy and pass it to `write_tables`.
"""

import csv
import sys
from pathlib import Path

from kloppy import skillcorner, sportec


def write_tables(dataset, folder):
    pitch = dataset.metadata.pitch_dimensions
    # Metres from the centre spot, with home attacking toward +x in every period.
    dataset = dataset.transform(
        to_coordinate_system="secondspectrum", to_orientation="STATIC_HOME_AWAY"
    )
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    home, away = dataset.metadata.teams
    about = f"pitch: {pitch.pitch_length}x{pitch.pitch_width}\nhome: {home.name}\naway: {away.name}\n"
    (folder / "about.txt").write_text(about, encoding="utf-8")
    with open(folder / "tracking.csv", "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow("period time team number keeper x y z in_play".split())
        for frame in dataset:
            when = [frame.period.id, frame.timestamp.total_seconds()]
            in_play = frame.ball_state and int(frame.ball_state.value == "alive")
            if ball := frame.ball_coordinates:
                z = getattr(ball, "z", None)
                rows.writerow([*when, "ball", None, 0, ball.x, ball.y, z, in_play])
            for player, data in frame.players_data.items():
                if at := data.coordinates:
                    keeper = int(str(player.starting_position) == "Goalkeeper")
                    who = [player.team.ground.value, player.jersey_no, keeper]
                    rows.writerow([*when, *who, at.x, at.y, None, in_play])


if __name__ == "__main__":
    loaders = {"sportec": sportec.load_tracking, "skillcorner": skillcorner.load}
    if len(sys.argv) != 5 or sys.argv[1] not in loaders:
        sys.exit(__doc__)
    write_tables(loaders[sys.argv[1]](*sys.argv[2:4], only_alive=False), sys.argv[4])
