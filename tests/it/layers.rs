//! Each module imports only from those above it in `docs/architecture.md`.

use std::{fs, path::Path};

use crate::support::package;

const LAYERS: [&str; 16] = [
    "files", "cbr", "pitch", "pilot", "body", "laws", "agent", "scenario", "sim", "record",
    "exchange", "learn", "analysis", "training", "app", "cli",
];

fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let read = |path: &Path| vec![(path.display().to_string(), fs::read_to_string(path).unwrap())];
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { read(&path) }).collect()
}

/// The first segment of every path that starts at `crate::`, braces included.
fn imported(source: &str) -> Vec<String> {
    let word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric()).collect();
    let mut modules = Vec::new();
    for path in source.split("crate::").skip(1) {
        modules.push(word(path));
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => modules.push(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    modules
}

#[test]
fn modules_import_only_from_those_above_them() {
    assert_eq!(imported("use crate::{a::{b, c}, d};"), ["", "a", "d"]);
    for (level, layer) in LAYERS.iter().enumerate() {
        // A unit test may build its fixtures from any layer.
        let files = sources(&package().join("src").join(layer));
        for (path, source) in files.iter().filter(|(path, _)| !path.contains("tests")) {
            for module in imported(source.split("#[cfg(test)]\nmod tests {").next().unwrap()) {
                assert!(!LAYERS[level + 1..].contains(&module.as_str()), "{path} imports {module}");
            }
        }
    }
}

#[test]
fn retrieval_knows_neither_football_nor_bevy() {
    for (path, source) in sources(&package().join("src/cbr")) {
        assert!(!source.contains("bevy") && !source.contains("pitch"), "{path}");
    }
}
