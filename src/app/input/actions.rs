//! Everything that a key can ask for, with its words and its keys.

use bevy_egui::egui::Key;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::Chord::*;

/// One way to ask for an action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Chord {
    Plain(Key),
    /// It goes on asking while it is held.
    Repeating(Key),
    Shift(Key),
    /// With Ctrl, or Cmd on macOS.
    Command(Key),
    CommandShift(Key),
    /// Something done with the mouse, which the screen reads for itself.
    Gesture(&'static str),
}

const DIGITS: [Chord; 10] = {
    use Key::*;
    [
        Plain(Num1),
        Plain(Num2),
        Plain(Num3),
        Plain(Num4),
        Plain(Num5),
        Plain(Num6),
        Plain(Num7),
        Plain(Num8),
        Plain(Num9),
        Plain(Num0),
    ]
};

macro_rules! actions {
    ($($name:ident: $words:literal, $chords:expr;)*) => {
        #[derive(bevy::prelude::Message, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, strum::Display, VariantArray)]
        pub(crate) enum Action {
            $(#[strum(to_string = $words)] $name,)*
        }

        impl From<Action> for Keys {
            fn from(action: Action) -> Self {
                use Key::*;
                Self(match action {
                    $(Action::$name => &$chords,)*
                })
            }
        }
    };
}

actions! {
    // A player's, whose keys are in `Bindings`. The settings file has these names.
    Forward: "Forward", [];
    Left: "Left", [];
    Back: "Back", [];
    Right: "Right", [];
    Sprint: "Sprint", [];
    Pass: "Pass", [];
    Through: "Through ball", [];
    Loft: "Loft or cross", [];
    Shoot: "Shoot", [];
    Chase: "Chase, jockey, shield (hold)", [];
    Tackle: "Tackle, or dive", [];
    SlideTackle: "Slide", [];
    Feint: "Feint", [];
    CallForBall: "Call; with Shoot, curl", [];
    CallForSupport: "Call for support; one-two; chip", [];
    LookLeft: "Look left", [];
    LookRight: "Look right", [];
    FreeLook: "Turn only the head", [];
    Camera: "Next camera", [];
    Aim: "Aim or look", [Gesture("Mouse")];
    Power: "More power", [Gesture("Hold a kick")];

    // On many screens.
    Confirm: "Go on", [Plain(Enter)];
    Leave: "Go back", [Plain(Escape)];
    Help: "These keys", [Plain(H), Plain(F1)];
    Quit: "Quit", [Command(Q)];
    Slower: "Slower", [Repeating(Minus)];
    Faster: "Faster", [Repeating(Equals), Repeating(Plus)];
    Earlier: "One step back", [Repeating(ArrowLeft)];
    Later: "One step on", [Repeating(ArrowRight)];
    Previous: "Previous touch", [Repeating(ArrowUp)];
    Next: "Next touch", [Repeating(ArrowDown)];
    Feelings: "Mood and trust", [Plain(M)];
    Explain: "Explain a player", [Gesture("Click")];
    MakeDrill: "Make a drill", [Plain(D)];
    New: "A new one", [Plain(N)];
    Pen: "Draw on a picture that stands still", [Plain(F4)];
    Film: "Make an MP4", [Command(M)];
    Print: "Make a PDF", [Command(P)];

    // On the home screen and the list of drills.
    OpenPage: "Open a page", [Plain(P), Plain(C), Plain(R), Plain(A), Plain(T), Plain(K), Plain(S)];
    TestReferee: "Test a referee", [Plain(O)];
    StageIncident: "Stage an incident", [Plain(I)];
    Lessons: "Lessons", [Plain(L)];
    TakeWhistle: "Take the whistle", [Plain(W)];
    VideoAssistant: "Be the video assistant", [Plain(V)];
    Results: "Results", [Plain(R)];
    Squad: "The squad", [Plain(Q)];
    Sessions: "Sessions", [Plain(S)];

    Tutorial: "Learn to play", [Plain(L)];
    Cup: "The cup", [Plain(U)];
    Challenges: "Challenges", [Plain(G)];
    YourPlayer: "Your player", [Plain(Y)];
    Rematch: "Rematch", [Plain(M)];
    Skip: "Skip", [Plain(N)];
    // With other people.
    Together: "Play together", [Plain(J)];
    PlayHere: "Play on this computer", [Plain(L)];
    Host: "Host", [Plain(H)];
    BeTheCoach: "Be the coach", [Plain(C)];
    AddPerson: "Add a person with a pad", [Plain(A)];
    Split: "Split the screen", [Plain(V)];
    Depart: "Leave", [Plain(E)];

    // In an editor.
    Undo: "Undo", [Command(Z)];
    Redo: "Redo", [Command(Y), CommandShift(Z)];
    Save: "Save", [Command(S)];
    Load: "Load the file of this name", [Command(O)];
    PickTool: "Choose a tool", DIGITS;
    Remove: "Remove it", [Plain(Delete), Plain(Backspace)];
    PlayDrill: "Play it", [Plain(F5)];
    Preview: "Preview", [Plain(F6)];
    AsDrawn: "Play it as drawn", [Plain(F7)];

    // In a match.
    Pause: "Pause", [Plain(P)];
    Menu: "Menu", [Plain(Escape)];
    PickView: "Camera", [Plain(Num1), Plain(Num2), Plain(Num3), Plain(Num4)];
    Inspector: "Inspect the man on the ball", [Plain(I)];
    TakeOver: "Take a player over", [Plain(T)];
    InstantReplay: "Instant replay", [Plain(R)];
    Figures: "Figures", [Plain(F)];
    PreviousPage: "Previous page", [Plain(PageUp)];
    NextPage: "Next page", [Plain(PageDown)];
    KeepMoment: "Save this moment", [Plain(F5)];
    Restore: "Go back to it", [Plain(F9)];
    Networks: "Networks", [Plain(N)];
    Cases: "Edit the cases", [Plain(V)];
    Teach: "Teach by showing", [Plain(B)];
    UndoLesson: "Take a lesson back", [Plain(Backspace)];
    Budget: "Graph of the frame budget", [Plain(G)];

    // In the replay room and a what-if.
    PlayOrPause: "Play or pause", [Plain(Space), Plain(K)];
    Reverse: "Play in reverse", [Plain(J)];
    Onward: "Play forward", [Plain(L)];
    SkipBack: "Five seconds back", [Shift(ArrowLeft)];
    SkipOn: "Five seconds on", [Shift(ArrowRight)];
    PreviousIncident: "Previous incident", [Plain(P)];
    NextIncident: "Next incident", [Plain(N)];
    Again: "Play the incident again", [Plain(Enter)];
    ToStart: "The start", [Plain(Home)];
    ToEnd: "The end", [Plain(End)];
    Planes: "Offside planes", [Plain(O)];
    TwoViews: "Two views", [Plain(V)];
    PickAngle: "Cameras; 0 is automatic", DIGITS;
    Bookmark: "Bookmark this frame", [Plain(B)];
    WhatIf: "What if", [Plain(W)];
    Swing: "Swing a free camera", [Gesture("Drag")];
    Slide: "Slide it", [Gesture("Right drag")];
    Zoom: "Zoom", [Gesture("Wheel")];
    TypicalRun: "Watch a typical run", [Plain(T)];

    AddToLesson: "Add it to the lesson", [Command(L)];
    // In a lesson.
    Present: "Present it", [Plain(F5)];
    Reveal: "Reveal the answer", [Plain(R)];
    NextAngle: "Next saved angle", [Plain(A)];
    KeepAngle: "Save this angle", [Plain(S)];
    MakePack: "Make a pack", [Command(E)];
    // With the whistle.
    End: "End it", [Plain(E)];
    PickRestart: "Give a restart", DIGITS;
    PickCard: "A card", [Plain(N), Plain(Y), Plain(R)];
    Recommend: "Recommend", [Plain(F5), Plain(F6), Plain(F7), Plain(F8), Plain(F9)];
    // In a drill.
    Freeze: "Freeze and rewind", [Plain(P), Plain(Escape)];
    Blank: "Blank: who is free?", [Plain(B)];
    NextRepetition: "Next repetition", [Plain(R)];
    NextWhenOver: "Next repetition", [Plain(Enter), Plain(R)];
    Watch: "Watch it played", [Plain(V)];
    Debrief: "Debrief", [Plain(F)];
    PlayOn: "Play on", [Plain(Enter), Plain(P)];
    Dismiss: "Close", [Plain(Enter), Plain(Escape)];

    // In a referee's test.
    Answer: "Answer", [Plain(Num1), Plain(Num2), Plain(Num3)];
    GoOn: "Go on", [Plain(Space), Plain(Enter)];
    SlowReplay: "Slow replay", [Plain(R)];
    Compare: "Compare", [Plain(C)];
    SwapView: "The other view", [Plain(V)];
    SavedResults: "Saved results", [Plain(F2)];
    WriteTable: "Write a CSV", [Plain(C)];
}

/// The keys of an action, or of a button that has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keys(pub(super) &'static [Chord]);

impl From<Option<Action>> for Keys {
    fn from(action: Option<Action>) -> Self {
        action.map(Self::from).unwrap_or_default()
    }
}

impl Action {
    /// Those that move a player, and that a person can give to other keys.
    pub(crate) const PLAYERS: &[Self] = Self::VARIANTS.split_at(Self::Aim as usize).0;

    /// One of the keys of an action that chooses from a list.
    pub(crate) fn nth(self, place: usize) -> Keys {
        Keys(Keys::from(self).0.get(place..=place).unwrap_or_default())
    }

    /// The name of its first key.
    pub(crate) fn key(self) -> String {
        self.nth(0).to_string()
    }
}

impl Keys {
    pub(crate) fn first(self) -> Self {
        Self(self.0.get(..1).unwrap_or_default())
    }
}

impl std::fmt::Display for Keys {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        let name = |chord: &Chord| match *chord {
            Plain(Key::Escape) => "Esc".to_owned(),
            Repeating(key @ (Key::Minus | Key::Equals | Key::Plus)) => {
                key.symbol_or_name().to_owned()
            }
            Plain(key) | Repeating(key) => key.name().to_owned(),
            Shift(key) => format!("Shift+{}", key.name()),
            Command(key) => format!("{command}+{}", key.name()),
            CommandShift(key) => format!("{command}+Shift+{}", key.name()),
            Gesture(words) => words.to_owned(),
        };
        match self.0 {
            [first, _, .., last] => write!(out, "{} to {}", name(first), name(last)),
            few => out.write_str(&Vec::from_iter(few.iter().map(name)).join(", ")),
        }
    }
}
