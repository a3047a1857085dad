//! Each module imports only from those above it in `docs/architecture.md`.

use std::{fs, path::Path};

use crate::support::package;

const LAYERS: &str = "platform files cbr pitch plot pilot body laws agent scenario sim record \
    timeline playing exchange learn analysis results coaching career refereeing net app browser cli";
const APP_LAYERS: &str = "state input viewer widgets settings seat sound document current_lesson club handouts playback minds screens film benchmark";

fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let read = |path: &Path| vec![(path.display().to_string(), fs::read_to_string(path).unwrap())];
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { read(&path) }).collect()
}

/// Each file under a folder of `src/`, with its module's path and without its tests. A unit test
/// may build its fixtures from any layer.
fn modules(folder: &str) -> Vec<(Vec<String>, String)> {
    let root = package().join("src");
    let module = |(path, source): (String, String)| {
        let path = Path::new(&path).strip_prefix(&root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_string_lossy().into_owned());
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (Vec::from_iter(names.filter(|name| name != "mod")), code)
    };
    let all = sources(&root.join(folder)).into_iter().map(module);
    all.filter(|(path, _)| !path.iter().any(|name| name.contains("tests"))).collect()
}

/// Every path that starts at `crate::` or `super::`, from the crate's root, with braces opened.
fn imported(module: &[String], source: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for (at, start) in source.match_indices("crate::").chain(source.match_indices("super::")) {
        let mut path = if start == "crate::" { Vec::new() } else { module.to_vec() };
        let (mut braces, rest) = (Vec::new(), &source[at..]);
        let is_mark = |c: char| !c.is_alphanumeric() && c != '_';
        for piece in rest.split_inclusive(is_mark).take_while(|_| !source[..at].ends_with("::")) {
            match piece.trim_end_matches(is_mark) {
                "" | "crate" | "self" => {}
                "super" => _ = path.pop(),
                name => path.push(name.to_owned()),
            }
            match piece.chars().last().unwrap() {
                ':' => continue,
                '{' => braces.push(path.len()),
                _ => paths.push(path.clone()),
            }
            braces.pop_if(|_| piece.ends_with('}'));
            let Some(&shared) = braces.last() else { break };
            path.truncate(shared);
        }
    }
    paths
}

/// Every import between two parts of `folder`, as their names and the importing module.
fn imports_within(folder: &[&str]) -> Vec<(String, String, String)> {
    let mut all = Vec::new();
    let part = |path: &[String]| {
        path.get(folder.len()).filter(|_| path[..folder.len()] == *folder).cloned()
    };
    for (module, source) in modules(&folder.join("/")) {
        let pairs =
            imported(&module, &source).into_iter().filter_map(|it| part(&module).zip(part(&it)));
        all.extend(
            pairs.filter(|(from, to)| from != to).map(|(from, to)| (from, to, module.join("::"))),
        );
    }
    all
}

#[test]
fn braces_and_parents_are_followed() {
    let module = ["a", "b", "c"].map(String::from);
    let found = imported(&module, "use crate::{x::{y, z}, w}; use super::super::v; super::f(1);");
    for path in ["x y", "x z", "w", "a v", "a b f"] {
        assert!(found.iter().any(|it| it.join(" ") == path), "{path} in {found:?}");
    }
}

#[test]
fn modules_import_only_from_those_above_them_inside_the_window_too() {
    for (folder, layers) in [(&[][..], LAYERS), (&["app"], APP_LAYERS)] {
        let level = |name: &str| layers.split_whitespace().position(|layer| layer == name);
        let imports = imports_within(folder);
        assert!(imports.len() > 100);
        for (from, to, module) in
            imports.iter().filter(|(from, ..)| from != "lib" && from != "main")
        {
            assert!(level(from).is_some(), "{from} has no place among the layers");
            assert!(level(to) < level(from), "{module} imports {to}");
        }
    }
}

#[test]
fn no_screen_imports_another() {
    assert_eq!(imports_within(&["app", "screens"]), []);
}

#[test]
fn the_disk_the_clock_and_threads_are_reached_through_their_doors() {
    // `render` feeds ffmpeg, which only a desktop has.
    let is_desktop = |module: &[String]| {
        ["platform", "cli"].contains(&&*module[0]) || module.join("/") == "app/film/video"
    };
    for (module, source) in modules("").iter().filter(|(module, _)| !is_desktop(module)) {
        for way in [
            "std::fs",
            " fs::",
            " fs,",
            "thread::",
            "Instant::now",
            "SystemTime::now",
            ".exists()",
            ".is_dir()",
        ] {
            assert!(!source.contains(way), "{} uses {way}", module.join("::"));
        }
    }
}

#[test]
fn retrieval_knows_neither_football_nor_bevy() {
    for (path, source) in sources(&package().join("src/cbr")) {
        assert!(!source.contains("bevy") && !source.contains("pitch"), "{path}");
    }
}
