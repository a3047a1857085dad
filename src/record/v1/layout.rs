//! Everything that version 1 stored, field for field. Postcard knows fields and variants only by
//! their order, so nothing here may ever change. The names are those that today's types read.

use serde::{Deserialize, Serialize};

macro_rules! stored {
    ($($item:item)*) => { $(#[derive(Deserialize, Serialize)] $item)* };
}

type Tick = u32;
type Player = u8;
type Vec2 = [f32; 2];
type Vec3 = [f32; 3];
type Colour = [u8; 3];
/// A place in a block's list of phrases.
type Phrase = u32;
type Morale = ([u8; 3], [u8; 11], [u8; 11]);

stored! {
    pub(super) struct Header {
        made_by: String, sheets: [TeamSheet; 2], half_length: Tick, layout: Layout, seed: u64,
        choices: Choices, fingerprint: u64, first_tick: Tick, provenance: Provenance,
    }
    struct TeamSheet { name: String, kit: Kit, numbers: [u8; 11] }
    struct Kit { shirt: Colour, shorts: Colour, socks: Colour, keeper: Colour }
    struct Layout {
        field: Field, is_drill: bool, cones: Vec<Vec2>, zones: Vec<(String, Rect)>,
        mini_goals: Vec<MiniGoal>, neutrals: Vec<[Player; 2]>,
    }
    struct Field {
        half_length: f32, half_width: f32, goal_half_width: f32, goal_height: f32, scale: f32,
    }
    struct Rect { min: Vec2, max: Vec2 }
    struct MiniGoal { at: Vec2, width: f32, attacked_by: Side, is_gate: bool }
    enum Side { Home, Away }
    struct Choices {
        scenario: Option<String>, minutes: Option<f32>, cases: [Option<String>; 2],
        think: [Option<u32>; 2], brains: [Option<String>; 2], no_feelings: bool,
    }
    enum Provenance { Played, Imported(Imported), Branch(Branch) }
    struct Imported {
        format: String, is_simulated: bool, has_ball_height: bool, has_inferred_touches: bool,
        ball_unseen: Vec<(Option<Tick>, Tick)>, notes: Vec<String>,
    }
    struct Branch { change: String, is_of_tracking: bool, ghost: Frames }

    pub(super) struct Log {
        last_tick: Tick, digest: u64, is_last: bool, periods: Vec<(u8, Tick)>,
        events: Vec<Event>, inputs: Vec<(Tick, Option<(Player, Controls)>)>, cuts: Vec<Cut>,
        interventions: Vec<(Tick, Intervention)>, spirits: Vec<Spirits>,
    }
    struct Event { tick: Tick, clock: Clock, at: Vec3, what: Happening }
    struct Clock { period: u8, elapsed: Tick }
    enum Happening {
        Touch { touch: Touch, restart: Option<RestartKind> },
        Woodwork,
        Out { last: Option<Player> },
        Goal { side: Side, by: Option<Player> },
        Foul(Foul),
        Offside { by: Player, passer: Player, played_at: Tick, margin_m: f32, touched: bool },
        Offence { offence: Offence, side: Side, by: Option<Player>, margin_m: Option<f32> },
        Advantage { side: Side },
        NoAdvantage { side: Side },
        Warning { to: Player },
        Card { to: Player, card: Card },
        Awarded { kind: RestartKind, side: Side },
        Count { side: Side },
        Substitution { place: Player, off: u8, on: u8 },
        AddedTime { minutes: u8 },
        PeriodEnd { is_last: bool },
        ShootOutKick { by: Player, scored: bool },
        Abandoned { side: Side },
        Injury,
        OffTheReferee,
        Renumbered { place: Player, number: u8 },
    }
    struct Touch { by: Player, kind: TouchKind, part: Part, meant_for: Option<Player> }
    enum TouchKind { Control, Carry, Strike(Purpose), Tackle, Miscontrol, Deflection, Parry, Catch }
    enum Purpose { Pass, Shot, Clearance }
    enum Part { Foot, Body, Head, Hands }
    enum RestartKind {
        KickOff, ThrowIn, GoalKick, Corner, FreeKick, Penalty, DroppedBall, IndirectFreeKick,
    }
    struct Foul {
        by: Player, on: Option<Player>, kind: FoulKind, severity: Severity, stops: Threat,
    }
    enum FoulKind {
        Trip, Holding, DeliberateHandball, SpreadArm, ScoredByArm, KeeperHandball, Unstated,
    }
    enum Severity { Careless, Reckless, ExcessiveForce }
    enum Threat { Nothing, PromisingAttack, ObviousChance }
    enum Offence {
        DoubleTouch, BackPass, HandledAgain, HeldTooLong, FoulThrow, Delay, Encroachment,
        TooNearWall, OffTheLine, Feint, PlayedEarly, FouledBeforeRestart, PlayedWhileDismissed,
        SlowToLeave, KickedBackward, TooManyTouches,
    }
    enum Card { Yellow, Red }
    struct Controls { run: Vec2, face: Vec2, look: Vec2, act: Act, call: Option<Call> }
    enum Act { None, Control(Vec2), Strike(Strike), Tackle, Trip, Hold, Feint, Catch, Dive(Vec3) }
    struct Strike { purpose: Purpose, aim: Vec3, flight: Flight, meant_for: Option<Player> }
    enum Flight {
        Ground { arrival_speed: f32 },
        Lofted { angle: f32 },
        Driven { speed: f32 },
        Curled { angle: f32, spin: f32 },
    }
    enum Call { ForBall, ForSupport, OneTwo, Overlap, ThirdMan }
    struct Cut { tick: Tick, slices: u32 }
    enum Intervention {
        Feeling { player: Player, dial: Dial, turn: Turn },
        Network { side: Side, duty: Duty, text: String },
        NoNetwork { side: Side, duty: Duty },
        Move { player: Player, to: Vec2 },
        MoveBall { to: Vec2 },
        Order { player: Player, skill: Skill, with: Option<Player> },
        Cases { side: Side, text: String },
        Tree { side: Side, text: Option<String> },
        Instruction(Instruction),
    }
    enum Dial {
        Mood, Anger, Fear, Happiness(u8), Trust(u8), Capability(u8, Craft), Cheer, Sensitivity,
        Temper, Nerve, Ambition,
    }
    enum Craft { Pass, Control, Shoot, Defend }
    enum Turn { Set(f32), Freeze(f32) }
    enum Duty { Strategy, Instincts, Brain }
    enum Skill {
        Pass, PassThrough, Loft, LoftThrough, Drive, Cross, Shoot, Clear, CarryForward,
        RunAtGoal, RunDownTheLine, TakeOn, Shield, TurnAway, LookUp, Receive, KeepShape,
        Recover, StepUp, DropOff, SecondBall, Offer, ComeShort, Overlap, RunOn, RunInBehind,
        NearPost, FarPost, PenaltySpot, Press, Contain, Tackle, PullBack, Cover, Screen, Mark,
        HoldLine, RushOut, GuardGoal, Save, Claim, StandOver, JoinWall, AttackBox, DefendBox,
    }
    enum Instruction {
        Substitute { place: Player, on: u8 },
        KeepBench(Side),
        Tactics { side: Side, strategy: Option<Strategy>, line_m: f32 },
        Difficulty(Side, Difficulty),
        Brisk,
    }
    enum Difficulty { Beginner, Easy, Normal, Hard }
    enum Strategy { Balanced, PressHigh, SitDeep, BuildUp, Counter, Chase }
    struct Spirits { tick: Tick, players: [Morale; 22], strategies: [Strategy; 2] }

    pub(super) struct Frames { states: Vec<State>, changes: Vec<i16> }
    struct State {
        tick: Tick, clock: Clock, score: [u16; 2], holder: Option<Player>,
        restart: Option<Restart>, shoot_out: Option<ShootOut>,
    }
    struct Restart { kind: RestartKind, side: Side, spot: Vec2, ready: Option<Tick> }
    struct ShootOut { taken: [u16; 2], scored: [u16; 2] }

    pub(super) struct Decisions { phrases: Vec<String>, decisions: Vec<Explanation> }
    struct Explanation {
        tick: Tick, player: Player, ranking: Vec<Candidate>, overturned_because: Option<Phrase>,
        guards: Vec<Phrase>, perceptions: Vec<Weighed>, context: Vec<Phrase>, felt: Felt,
        work: u32, allowed: u32, stop: Stop, upper_bound: f32,
    }
    struct Candidate { case: Phrase, plan: Phrase, score: f32, sway: f32, bound: Vec<(char, Player)> }
    struct Weighed { claim: Phrase, weight: f32, degree: f32 }
    struct Felt { mood: u8, confidence: u8, anger: u8, fear: u8 }
    #[serde(rename_all = "snake_case")]
    enum Stop { Finished, OutOfThought, FrameCut }
}
