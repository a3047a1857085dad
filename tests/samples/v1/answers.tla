(
    version: 1,
    pack: 377971361,
    title: "New lesson",
    name: "Trainee",
    started: "2027-01-02T13:37:24Z",
    answers: [
        (decision: Other, restart: Penalty, card: Red),
        (decision: Other, restart: Penalty, card: Red),
        (decision: Foul, restart: DirectFreeKick, card: NoCard),
    ],
    check: 647927362,
)
