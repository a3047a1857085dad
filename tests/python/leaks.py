"""Tries to tell how a referee's clip ends from what it shows half a second before the contact.

Usage: leaks.py FOLDER, where the folder has KIND-before.csv and KIND-after.csv for each kind.
A row is the story and then the features. The second table, from after the contact, shows that
the classifiers can learn from these features when there is something to learn.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

MOST_POINTS_OVER_GUESSING = 5.0
LEAST_POINTS_LEARNED_AFTER = 20.0


def scores(table: Path) -> tuple[float, float]:
    """Percent right by always giving the commonest answer, and by the better of two classifiers."""
    rows = np.loadtxt(table, delimiter=",")
    stories, features = rows[:, 0].astype(int), rows[:, 1:]
    folds = StratifiedKFold(5, shuffle=True, random_state=1)
    models = [
        RandomForestClassifier(100, random_state=1),
        make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000)),
    ]
    best = max(
        cross_val_score(it, features, stories, cv=folds, n_jobs=-1).mean()
        for it in models
    )
    return 100 * float(np.bincount(stories).max() / len(stories)), 100 * float(best)


def main(folder: Path) -> int:
    tables = sorted(folder.glob("*-before.csv"))
    faults = int(not tables)
    print("kind       guessing  before   after")
    for table in tables:
        kind = table.name.removesuffix("-before.csv")
        guessing, before = scores(table)
        _, after = scores(folder / f"{kind}-after.csv")
        print(f"{kind:10} {guessing:8.1f} {before:7.1f} {after:7.1f}", flush=True)
        faults += before > guessing + MOST_POINTS_OVER_GUESSING
        faults += after < guessing + LEAST_POINTS_LEARNED_AFTER
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
