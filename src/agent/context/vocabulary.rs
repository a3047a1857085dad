//! The predicates and objects that cases are written in. `docs/cases.md` says what each means.

use strum::VariantArray;

use crate::{
    cbr::{Label, Labels, PredicateId, Slot},
    files::suggestion,
};

const TRUTH: &[&str] = &["false", "true"];

/// How a predicate's label is arrived at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    /// It is one of several named things.
    Named,
    /// A number is cut into the bands of the configuration.
    Banded,
}

macro_rules! predicates {
    ($($variant:ident $name:literal $arity:literal $scale:ident $labels:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumCount)]
        pub(crate) enum Predicate {
            $($variant,)*
        }

        impl Predicate {
            #[inline]
            fn entry(self) -> &'static (&'static str, usize, Scale, &'static [&'static str]) {
                const ENTRIES: &[(&str, usize, Scale, &[&str])] =
                    &[$(($name, $arity, Scale::$scale, $labels),)*];
                &ENTRIES[self as usize]
            }
        }
    };
}

predicates! {
    Restart "restart" 0 Named &[
        "none", "kickOff", "throwIn", "goalKick", "corner", "freeKick", "penalty", "droppedBall",
    ];
    Indirect "indirect" 0 Named TRUTH;
    RestartStage "restartStage" 0 Named &["setting", "ready", "overdue"];
    Phase "phase" 0 Named &["attack", "justWon", "justLost", "defence"];
    Strategy "strategy" 0 Named &["balanced", "pressHigh", "sitDeep", "buildUp", "counter", "chase"];
    Priority "priority" 0 Named &["keepBall", "progress", "finish", "winBall", "protectGoal"];
    Instinct "instinct" 0 Named &["calm", "hero", "rattled", "allIn"];
    Scoreline "scoreline" 0 Named &["behind", "level", "ahead"];
    BallState "ballState" 0 Named &["atFeet", "inHands", "passed", "shot", "loose", "dead"];
    BallHeight "ballHeight" 0 Banded &["ground", "chest", "head"];
    ThreatensGoal "threatensGoal" 0 Named TRUTH;
    RunsOut "runsOut" 0 Named &["no", "forUs", "forThem"];
    TimeOnBall "timeOnBall" 0 Banded &["fresh", "settled", "long"];
    LastAction "lastAction" 0 Named &["none", "receive", "carry", "pass", "shot", "clearance", "tackle"];
    RaceToBall "raceToBall" 0 Banded &["losing", "even", "winning"];
    SpaceBehind "spaceBehind" 0 Banded &["little", "some", "lots"];
    Partner "partner" 1 Named TRUTH;
    Role "role" 1 Named &[
        "keeper", "centreBack", "fullBack", "anchor", "midfielder", "winger", "striker",
    ];
    IsInAttack "isInAttack" 1 Named TRUTH;
    IsBooked "isBooked" 1 Named TRUTH;
    HasBall "hasBall" 1 Named TRUTH;
    PassFor "passFor" 1 Named TRUTH;
    CameFrom "cameFrom" 1 Named TRUTH;
    FirstToBall "firstToBall" 1 Named &["first", "second", "later"];
    CallForBall "callForBall" 1 Named TRUTH;
    CallForSupport "callForSupport" 1 Named TRUTH;
    Calls "calls" 1 Named &["nothing", "oneTwo", "overlap", "thirdMan"];
    IsTarget "isTarget" 1 Named TRUTH;
    Zone "zone" 1 Banded &["ownBox", "ownThird", "ownMiddle", "theirMiddle", "finalThird", "box"];
    Channel "channel" 1 Banded &["centre", "inside", "wing"];
    Flank "flank" 1 Named &["ballSide", "farSide"];
    Orientation "orientation" 1 Banded &["backward", "sideways", "forward"];
    IsMarked "isMarked" 1 Named TRUTH;
    Pressure "pressure" 1 Banded &["tight", "some", "light", "none"];
    SpaceAhead "spaceAhead" 1 Banded &["none", "some", "lots"];
    Lane "lane" 1 Banded &["blocked", "tight", "open"];
    LaneAhead "laneAhead" 1 Banded &["blocked", "tight", "open"];
    RaceAhead "raceAhead" 1 Banded &["losing", "even", "winning"];
    Offside "offside" 1 Named TRUTH;
    GapToLine "gapToLine" 1 Banded &["level", "short", "deep"];
    ShootingChance "shootingChance" 1 Banded &["none", "poor", "fair", "good"];
    Ratio "ratio" 1 Named &["outnumbered", "even", "outnumbering"];
    Leeway "leeway" 1 Banded &["none", "scant", "little", "some", "fair", "good", "ample", "total"];
    Shadow "shadow" 1 Banded &["total", "deep", "heavy", "partial", "light", "faint", "slight", "none"];
    Queue "queue" 1 Banded &["none", "slight", "faint", "partial", "most", "one", "more", "several"];
    Line "line" 1 Banded &["first", "second", "third", "high", "middle", "low", "deep", "last"];
    Heading "heading" 1 Banded &["back", "backish", "squareBack", "square", "squareForward", "diagonal", "straight"];
    Distance "distance" 2 Banded &["touching", "close", "near", "medium", "long", "far"];
    RelativePosition "relativePosition" 2 Banded &["wellBehind", "behind", "level", "ahead", "wellAhead"];
    MarkedBy "markedBy" 2 Named TRUTH;
    ClosestTo "closestTo" 2 Named TRUTH;
    Tempo "tempo" 0 Banded &["instant", "quick", "steady", "slow"];
    Daring "daring" 0 Banded &["safe", "plain", "bold", "wild"];
    MeetsBall "meetsBall" 0 Banded &["atOwnGoal", "behindTheLine", "upfield"];
    Routine "routine" 0 Named &["none", "short", "long", "cross", "shot"];
    TeamSet "teamSet" 0 Named TRUTH;
    Part "part" 1 Named &["none", "taker", "wall", "runner", "target"];
    Sequel "sequel" 1 Named &["none", "flicksOn", "finishes"];
    CalledOn "calledOn" 0 Named &["no", "byOne", "bySeveral"];
    Trusted "trusted" 1 Banded &["little", "asUsual", "well"];
    Pace "pace" 1 Banded &["slow", "running", "fast"];
}

impl Predicate {
    pub(crate) fn name(self) -> &'static str {
        self.entry().0
    }

    pub(crate) fn arity(self) -> usize {
        self.entry().1
    }

    pub(crate) fn labels(self) -> &'static [&'static str] {
        self.entry().3
    }

    pub(crate) fn is_yes_or_no(self) -> bool {
        self.labels() == TRUTH
    }

    pub(crate) fn all_labels(self) -> Labels {
        Labels::between(0, self.labels().len() as u8)
    }

    /// Whether its labels lie along a scale, so that each has neighbours.
    pub(crate) fn is_ordered(self) -> bool {
        self.entry().2 == Scale::Banded
    }

    /// How many band edges the configuration gives it.
    pub(crate) fn band_edges(self) -> usize {
        match (self, self.entry().2) {
            (_, Scale::Named) => 0,
            // The penalty areas are fixed by the Laws.
            (Self::Zone, _) => self.labels().len() - 3,
            _ => self.labels().len() - 1,
        }
    }

    pub(crate) fn named(word: &str) -> Result<Self, String> {
        let all = || Self::VARIANTS.iter().copied();
        all().find(|predicate| predicate.name().eq_ignore_ascii_case(word)).ok_or_else(|| {
            format!("unknown predicate `{word}`{}", suggestion(word, all().map(Self::name)))
        })
    }

    pub(crate) fn label(self, word: &str) -> Result<Label, String> {
        let place = self.labels().iter().position(|label| label.eq_ignore_ascii_case(word));
        place.map(|place| Label(place as u8)).ok_or_else(|| {
            format!(
                "`{}` is never `{word}`; it is one of {}",
                self.name(),
                self.labels().join(", ")
            )
        })
    }
}

impl From<Predicate> for PredicateId {
    fn from(predicate: Predicate) -> Self {
        Self(predicate as u8)
    }
}

impl From<PredicateId> for Predicate {
    fn from(id: PredicateId) -> Self {
        Self::VARIANTS[usize::from(id.0)]
    }
}

/// The other players fill the slots below this one.
pub(crate) const ME: Slot = Slot(21);
pub(crate) const BALL: Slot = Slot(22);
pub(crate) const GOAL: Slot = Slot(23);
pub(crate) const OWN_GOAL: Slot = Slot(24);
/// Where the cases of places would have him stand.
pub(crate) const MY_PLACE: Slot = Slot(25);

pub(crate) const OBJECTS: [(&str, Slot); 5] =
    [("me", ME), ("ball", BALL), ("goal", GOAL), ("ownGoal", OWN_GOAL), ("myPlace", MY_PLACE)];
