//! The way in from a page, which `assets/web/page.js` calls in place of a command line.

use std::{error::Error, sync::Arc};

use wasm_bindgen::prelude::*;

use crate::{
    app::{self, Gather, Launch},
    files::DataFolder,
    platform::clock::Stopwatch,
    refereeing::{Kind, MOST_QUESTIONS, TestPlan},
    results::Name,
    scenario::{Choices, Setup, drill::Drill},
    sim::Match,
};

/// What the page's address asks for.
struct Asked(js_sys::Object);

impl Asked {
    fn text(&self, name: &str) -> Option<String> {
        js_sys::Reflect::get(&self.0, &name.into()).ok()?.as_string()
    }

    fn value<T: std::str::FromStr<Err: ToString>>(&self, name: &str) -> Result<Option<T>, String> {
        let text = self.text(name).filter(|it| !it.is_empty());
        text.map(|it| it.parse())
            .transpose()
            .map_err(|cause: T::Err| format!("`{name}` is wrong: {}", cause.to_string()))
    }

    fn test(&self) -> Result<TestPlan, String> {
        let (usual, kinds) =
            (TestPlan::fresh(), self.text("test").unwrap_or_default().to_lowercase());
        let kind = |name: &str| {
            name.trim()
                .parse()
                .ok()
                .filter(|it| Kind::EXAMINED.contains(it))
                .ok_or(format!("there is no test of `{name}`"))
        };
        Ok(TestPlan {
            seed: self.value("seed")?.unwrap_or(usual.seed),
            questions: self.value("questions")?.unwrap_or(usual.questions).clamp(1, MOST_QUESTIONS),
            kinds: if kinds.is_empty() {
                usual.kinds.clone()
            } else {
                kinds.split(',').map(kind).collect::<Result<_, _>>()?
            },
            ..usual
        })
    }

    fn open(&self) -> Result<(), Box<dyn Error>> {
        let (data, name) = (DataFolder::user(), self.value::<Name>("name")?);
        let mut launch = Launch::at_the_home_screen(&data)?;
        launch.seed = self.value("seed")?.unwrap_or(launch.seed);
        if let Some(drill) = self.text("drill") {
            let source = Drill::source(&data, &drill)?;
            app::train(
                launch,
                Some((&source, Some(name.map_or_else(|| "Trainee".parse(), Ok)?))),
                |_| {},
            )?;
        } else if self.text("test").is_some() {
            app::examine(launch, name.as_ref(), self.test()?)?;
        } else if self.text("join").is_some() {
            let (address, code) = (self.value("join")?, self.value("code")?);
            app::gather(launch, || Gather::Join(address, code, name))?;
        } else {
            app::run(launch)?;
        }
        Ok(())
    }
}

/// Opens the window in the page's canvas, and returns at once.
#[wasm_bindgen]
pub fn open(asked: js_sys::Object) -> Result<(), String> {
    Asked(asked).open().map_err(|error| error.to_string())
}

/// How many times faster than real time a match of so many minutes is played here, with no picture.
#[wasm_bindgen]
pub fn benchmark(minutes: f32) -> Result<f64, String> {
    let choices = Choices { minutes: Some(minutes), ..Choices::default() };
    let setup = Setup::load(&DataFolder::shipped(), &choices).map_err(|error| error.to_string())?;
    let (mut game, watch) = (Match::new(Arc::new(setup), 9000), Stopwatch::start());
    while !game.is_over() {
        game.step();
    }
    Ok(game.tick().seconds() / watch.elapsed().as_secs_f64())
}
