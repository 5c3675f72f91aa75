//! A map of ROS's `map_server`: a YAML file that names a picture and says which greys are free.

use std::collections::BTreeMap;
use std::path::Path;

use oneloop_files::{Error, Source, number, read_bytes};
use saphyr_parser::{Event, Parser};

use super::picture::{Pixels, UNKNOWN_GREY};
use super::walls::Walls;
use super::{MAX_BYTES, MapFile};
use crate::rules::Moves;

const MAX_LINES: usize = 1000;
/// What ROS 1 saves.
const USUAL_FREE_THRESHOLD: f64 = 0.196;

pub(super) fn is_the_format(source: &Source) -> bool {
    let has = |key| {
        let is_key = |(before, _): (&str, &str)| before.trim().eq_ignore_ascii_case(key);
        source.lines().take(MAX_LINES).filter_map(|(_, text)| text.split_once(':')).any(is_key)
    };
    ["image", "resolution", "free_thresh", "occupied_thresh"]
        .into_iter()
        .filter(|key| has(key))
        .count()
        >= 2
}

/// The plain values at the top level, each with its line.
fn entries(source: &Source) -> Result<BTreeMap<String, (usize, String)>, Error> {
    source.check_lines(MAX_LINES)?;
    let (mut entries, mut depth, mut key) = (BTreeMap::new(), 0, None);
    for event in Parser::new_from_str(source.text()) {
        let (event, span) =
            event.map_err(|error| source.error_at(error.marker().line(), error.info()))?;
        match event {
            Event::MappingStart(..) | Event::SequenceStart(..) => (depth, key) = (depth + 1, None),
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            Event::Scalar(text, ..) if depth == 1 => match key.take() {
                Some(key) => drop(entries.insert(key, (span.start.line(), text.into_owned()))),
                None => key = Some(text.to_lowercase()),
            },
            _ => key = None,
        }
    }
    Ok(entries)
}

pub(super) fn read(source: &Source, path: &Path, walls: &Walls) -> Result<MapFile, Error> {
    if walls.are_named() {
        return Err(
            source.error("a ROS map says itself which cells are free, so no wall can be named")
        );
    }
    let entries = entries(source)?;
    let choice = |key: &str, words: &[&str]| match entries.get(key) {
        None => Ok(0),
        Some((line, text)) => {
            words.iter().position(|word| text.eq_ignore_ascii_case(word)).ok_or_else(|| {
                source.error_at(*line, format!("`{key}` is one of {}", words.join(", ")))
            })
        }
    };
    let is_negated = choice("negate", &["0", "false", "1", "true"])? >= 2;
    let mode =
        [Mode::Trinary, Mode::Scale, Mode::Raw][choice("mode", &["trinary", "scale", "raw"])?];
    let free_threshold = match entries.get("free_thresh") {
        None => USUAL_FREE_THRESHOLD,
        Some((line, text)) => number(text)
            .filter(|share| (0.0..=1.0).contains(share))
            .ok_or_else(|| source.error_at(*line, "`free_thresh` is a number from 0 to 1"))?,
    };
    let is_free = |colour: &[u8], opacity: u8| {
        let grey = colour.iter().map(|&value| f64::from(value)).sum::<f64>() / colour.len() as f64;
        let occupancy = match mode {
            Mode::Raw => grey / 100.0,
            _ if is_negated => grey / 255.0,
            _ => 1.0 - grey / 255.0,
        };
        // ROS 2 saves a threshold of 0.25, under which its own grey for unknown would be free.
        let is_saved_as_unknown =
            mode == Mode::Trinary && colour.iter().all(|&value| value == UNKNOWN_GREY);
        occupancy < free_threshold && opacity == u8::MAX && !is_saved_as_unknown
    };

    let (_, image) =
        entries.get("image").ok_or_else(|| source.error("this ROS map names no `image`"))?;
    let image = path.with_file_name("").join(image);
    let map =
        Pixels::decode(&read_bytes(&image, MAX_BYTES)?).and_then(|pixels| pixels.to_map(is_free));
    let map = map.map_err(|cause| Error::new(image.display(), cause))?;
    Ok(MapFile::new(map, None, None, Moves::Eight))
}

/// How a grey is read: see `map_server`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}
