//! Tells files apart by what is in them, and finds those that make up one match.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::table::{MOST_TITLES, as_flag, as_header, is_unknown};
use crate::{
    exchange::about,
    files::{FileError, folder_of, list_folder},
    platform::storage,
};

const HEAD_BYTES: u64 = 64 << 10;
const ELSEWHERE: &str = "the script in docs/real-data.md turns it into tables with kloppy";

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
pub(super) enum Format {
    #[strum(to_string = "tables")]
    Tables,
    #[strum(to_string = "Metrica CSV")]
    Metrica,
    #[strum(to_string = "FIFA EPTS")]
    Epts,
    #[strum(to_string = "CDF")]
    Cdf,
}

/// A file's part in its format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Tracking,
    Events,
    Metadata,
    MatchSheet,
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub path: PathBuf,
    pub format: Format,
    pub part: Part,
}

impl Found {
    /// Metrica's events also go with the EPTS that it publishes.
    fn goes_with(&self, other: &Self) -> bool {
        let is_guest = |events: &Self, host: &Self| {
            (events.format, events.part, host.format)
                == (Format::Metrica, Part::Events, Format::Epts)
        };
        self.format == other.format || is_guest(self, other) || is_guest(other, self)
    }
}

/// Whether a line is numbers between separators, which only its metadata can name.
pub(super) fn is_raw(line: &str) -> bool {
    let is_value = |word: &str| {
        word.len() == 1 && "eEZ".contains(word) || is_unknown(word) || as_flag(word).is_some()
    };
    let numbers =
        line.split(|it: char| !it.is_ascii_digit() && it != '.').filter(|it| !it.is_empty());
    !line.starts_with(['{', '[', '<'])
        && numbers.count() >= 3
        && line.split(|it: char| !it.is_alphabetic()).all(is_value)
}

fn kind_of(head: &str) -> Result<(Format, Part), String> {
    let has = |words: &[&str]| words.iter().any(|word| head.contains(word));
    let lines = || head.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let header = || lines().take(MOST_TITLES + 1).find_map(as_header);
    Ok(match head.trim_start().chars().next() {
        None => return Err("the file is empty".to_owned()),
        _ if head.starts_with("TOUCHLN\n") => return Err("it is already a recording".to_owned()),
        _ if head.starts_with("PK") || head.contains('\0') => {
            return Err("it is not UTF-8 text; unpack it, or save it as CSV in UTF-8".to_owned());
        }
        Some('<') if has(&["GlobalConfig", "FormatEPTS"]) => (Format::Epts, Part::Metadata),
        Some('<') if has(&["PutDataRequest"]) => {
            return Err(format!("it is DFL data; {ELSEWHERE}"));
        }
        Some('<') if has(&["ALL_INSTANCES"]) => {
            return Err("it is Sportscode XML, which has no positions".to_owned());
        }
        Some('{' | '[')
            if has(&["\"ball_data\"", "\"home_team_side\"", "\"trackable_object\""]) =>
        {
            return Err(format!("it is SkillCorner data; {ELSEWHERE}"));
        }
        Some('{') if has(&["\"data\""]) && has(&["\"subtypes\""]) => {
            (Format::Metrica, Part::Events)
        }
        Some('{') if has(&["\"kickoff_time\"", "\"play_direction\""]) => {
            (Format::Cdf, Part::Metadata)
        }
        Some('{') if has(&["\"has_shootout\"", "\"is_own_goal\""]) && !has(&["\"event\""]) => {
            (Format::Cdf, Part::MatchSheet)
        }
        Some('{') if has(&["\"is_synced\"", "\"outcome_type\"", "\"outcome_detailed\""]) => {
            (Format::Cdf, Part::Events)
        }
        Some('{') if has(&["\"frame_id\""]) && !has(&["\"landmarks\"", "\"limbs\""]) => {
            (Format::Cdf, Part::Tracking)
        }
        Some(_) => match header() {
            Some((_, names)) => {
                let has = |wanted: &str| names.iter().any(|name| name == wanted);
                let is_metrica =
                    ["subtype", "starttime", "startframe"].into_iter().filter(|it| has(it)).count()
                        >= 2
                        || has("frame") && has("ball");
                let format = if is_metrica { Format::Metrica } else { Format::Tables };
                (format, if has("type") || has("outcome") { Part::Events } else { Part::Tracking })
            }
            None if lines().take(MOST_TITLES + 1).any(is_raw) && !has(&["\":"]) => {
                (Format::Epts, Part::Tracking)
            }
            None if has(&["\":"]) && !head.trim_start().starts_with(['{', '[']) => {
                return Err("JSON must start with `{`, with no title or comment above".to_owned());
            }
            None => {
                return Err(format!(
                    "it is not tables (whose header is period,time,team,…), Metrica CSV, FIFA EPTS \
                     or CDF; if it is another provider's, {ELSEWHERE}"
                ));
            }
        },
    })
}

fn head_of(path: &Path) -> Result<String, FileError> {
    let mut head = Vec::new();
    let read = storage::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.map_err(|cause| FileError::io(path, cause))?;
    Ok(String::from_utf8_lossy(&head).trim_start_matches('\u{feff}').to_owned())
}

pub(super) fn is_json(path: &Path) -> Result<bool, FileError> {
    Ok(head_of(path)?.trim_start().starts_with('{'))
}

fn identify(path: &Path) -> Result<Found, FileError> {
    let (format, part) = kind_of(&head_of(path)?).map_err(|cause| FileError::new(path, cause))?;
    Ok(Found { path: path.to_owned(), format, part })
}

/// Whether a file's name says that it is match data, as `events.json` and `Game_1_RawTrackingData.csv` do.
fn is_named_as_data(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let Some((stem, "csv" | "json" | "jsonl" | "xml" | "txt")) = name.rsplit_once('.') else {
        return false;
    };
    let words = ["tracking", "events", "meta", "match", "metadata", "raw", "home", "away"];
    let is_metricas = ["rawtrackingdata", "raweventsdata", "_events", "_metadata", "_tracking"];
    words.contains(&stem) || is_metricas.iter().any(|word| stem.contains(word))
}

/// Other files may lie in the folder, and are added to `others`. One that is named as match data
/// must be that.
fn in_folder(folder: &Path, others: &mut Vec<PathBuf>) -> Result<Vec<Found>, FileError> {
    let mut found = Vec::new();
    for path in list_folder(folder)? {
        // A match with no events has an empty file of them.
        if path.ends_with("events.jsonl") && storage::inspect(&path).is_ok_and(|it| it.bytes == 0) {
            continue;
        }
        match storage::is_file(&path).then(|| identify(&path)) {
            Some(Ok(file)) => found.push(file),
            Some(Err(error)) if is_named_as_data(&path) => return Err(error),
            _ => others.push(path),
        }
    }
    // Any file of numbers looks like raw EPTS.
    let is_raw = |file: &Found| (file.format, file.part) == (Format::Epts, Part::Tracking);
    if found.iter().any(|file| file.format != Format::Epts && file.part == Part::Tracking) {
        others.extend(found.extract_if(.., |file| is_raw(file)).map(|file| file.path));
    }
    Ok(found)
}

fn beside(file: &Path) -> &Path {
    Some(folder_of(file)).filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn is_about(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(about::NAME))
}

/// The files of one match.
pub(super) struct Files(pub Vec<Found>);

impl Files {
    /// With whatever else lies in the folders among them.
    pub(super) fn gather(paths: &[PathBuf]) -> Result<(Self, Vec<PathBuf>), FileError> {
        let (mut files, mut others) = (Self(Vec::new()), Vec::new());
        for path in paths {
            if is_about(path) && paths.len() > 1 {
                others.push(path.clone());
                continue;
            }
            let found = if storage::is_folder(path) {
                in_folder(path, &mut others)?
            } else {
                vec![identify(path)?]
            };
            if found.is_empty() {
                let cause = "the folder holds no tables, Metrica CSV, FIFA EPTS or CDF";
                return Err(FileError::new(path, cause));
            }
            found.into_iter().try_for_each(|file| files.add(file))?;
        }
        Ok((files, others))
    }

    fn add(&mut self, file: Found) -> Result<(), FileError> {
        let most = 1 + usize::from((file.format, file.part) == (Format::Metrica, Part::Tracking));
        let rival = self.0.iter().find(|known| !known.goes_with(&file));
        match rival.or(self.0.iter().filter(|known| known.part == file.part).nth(most - 1)) {
            Some(rival) => {
                let cause = format!("it does not go with {}", rival.path.display());
                Err(FileError::new(file.path, cause).adding("name the files of one match"))
            }
            None => {
                self.0.push(file);
                Ok(())
            }
        }
    }

    /// The one that gives the others their format.
    pub(super) fn leading(&self) -> Option<&Found> {
        self.0.iter().min_by_key(|file| file.part == Part::Events)
    }

    pub(super) fn all(&self, part: Part) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(move |file| file.part == part).map(|file| file.path.as_path())
    }

    pub(super) fn first(&self, part: Part) -> Option<&Path> {
        self.all(part).next()
    }

    /// The error for a file that is needed and was not named.
    pub(super) fn lacks(&self, what: &str) -> FileError {
        let (path, format) = (&self.0[0].path, <&str>::from(self.0[0].format));
        let error = FileError::new(path, format!("{format} also needs {what}"));
        let named =
            |it: &&PathBuf| self.0.iter().any(|file| file.path.file_name() == it.file_name());
        match with_partners(path).iter().find(|partner| !named(partner)) {
            Some(partner) => {
                error.adding(format_args!("did you mean to add {}?", partner.display()))
            }
            None => error,
        }
    }

    /// The `about.txt` that is among `others`, which loses it, or else that lies beside the files.
    pub(super) fn about(&self, others: &mut Vec<PathBuf>) -> Option<PathBuf> {
        let given = others.iter().position(|path| is_about(path)).map(|index| others.remove(index));
        let near =
            || list_folder(beside(&self.0[0].path)).ok()?.into_iter().find(|it| is_about(it));
        given.or_else(near)
    }
}

/// A file with the others of its format in its folder, if together they are one match.
pub(crate) fn with_partners(path: &Path) -> Vec<PathBuf> {
    let partners = || {
        let (given, mut files) = (identify(path).ok()?, Files(Vec::new()));
        let mut found = in_folder(beside(path), &mut Vec::new())
            .ok()?
            .into_iter()
            .filter(|it| it.goes_with(&given));
        found.try_for_each(|file| files.add(file)).ok()?;
        Some(files.0.into_iter().map(|file| file.path).collect())
    };
    partners().unwrap_or_else(|| vec![path.to_owned()])
}
