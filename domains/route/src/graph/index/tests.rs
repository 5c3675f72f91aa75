//! An index that is read page by page, against the same one read whole.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use oneloop::{Limits, Signal};
use oneloop_files::{Input, Source};
use oneloop_route_graph::column::catch_damage;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{FORMAT, Loading, blocks};
use crate::{Error, Format, Graph, Reader, Request, Workspace};

const SIDE: usize = 48;
const ACROSS: [&str; 2] = ["47.0101,8.0102", "2000"];

/// Most of its columns have several pages.
fn save_lattice(path: &Path) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut edges, mut nodes) = ("from,to,cost\n".to_owned(), "id,lat,lon\n".to_owned());
    for node in 0..SIDE * SIDE {
        let [y, x] = [node / SIDE, node % SIDE];
        writeln!(nodes, "{node},47.0{y:02},8.0{x:02}").unwrap();
        let onward = [(x + 1 < SIDE).then_some(node + 1), (y + 1 < SIDE).then_some(node + SIDE)];
        for (from, to) in onward.into_iter().flatten().flat_map(|to| [(node, to), (to, node)]) {
            writeln!(edges, "{from},{to},{}", random.random_range(1..100)).unwrap();
        }
    }
    let reader = Reader::new().with_nodes_input(Input::from_bytes("nodes.csv", nodes.into()));
    let network = reader.parse(&Source::new("", edges), Format::Table).unwrap();
    let mut graph = network.freeze().unwrap();
    graph.prepare(&Signal::new()).unwrap();
    graph.save(path).unwrap();
}

fn open_paged(path: &Path) -> Result<Graph, Error> {
    Graph::read_index(&Input::new(path)?, Loading::PagedFrom(0))
}

fn answer(graph: &Graph, places: [&str; 2]) -> Result<String, Error> {
    let request = Request::locate(graph, places)?;
    let mut answer = request.solve(graph, &mut Workspace::default(), &Limits::none(), &mut ())?;
    answer.details.writes_directions = true;
    Ok(format!("{:?} {}", answer.record.cost, serde_json::to_string(&answer.details).unwrap()))
}

fn paged_answer(path: &Path, places: [&str; 2]) -> Result<String, Error> {
    catch_damage(|| answer(&open_paged(path)?, places))?
}

#[test]
fn pages_give_the_answers_of_the_whole() {
    let path = &tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save_lattice(path);
    let whole = Graph::open_index(path).unwrap();
    for from in (0..SIDE * SIDE).step_by(97) {
        let places = [&from.to_string(), ACROSS[0]];
        assert_eq!(paged_answer(path, places).unwrap(), answer(&whole, places).unwrap());
    }
}

#[test]
fn pages_give_the_directions_of_the_whole_on_a_map_with_turns() {
    let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/town-v3.index"));
    let whole = Graph::open_index(path).unwrap();
    for places in [["Station", "Market"], ["47.0001,8.0015", "River Street"]] {
        let paged = paged_answer(path, places).unwrap();
        assert!(paged.contains("directions"), "{paged}");
        assert_eq!(paged, answer(&whole, places).unwrap());
    }
}

#[test]
fn a_damaged_block_is_refused_or_never_used() {
    let path = &tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save_lattice(path);
    let (sound, right) = (fs::read(path).unwrap(), paged_answer(path, ACROSS).unwrap());
    let (mut refused, mut passed_over) = (0, 0);
    for start in (64..sound.len()).step_by(3 * 4096) {
        let mut bytes = sound.clone();
        bytes[start..].iter_mut().take(4096).for_each(|byte| *byte ^= 1);
        fs::write(path, bytes).unwrap();
        match paged_answer(path, ACROSS) {
            Ok(answer) => passed_over += usize::from(answer == right),
            Err(error) => refused += usize::from(error.to_string().contains("block's checksum")),
        }
    }
    assert_eq!(refused + passed_over, (sound.len() - 64).div_ceil(3 * 4096));
    assert!(refused > 0 && passed_over > 0, "{refused} {passed_over}");
}

#[test]
fn a_file_that_is_overwritten_while_it_is_open_gives_an_error() {
    let path = &tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save_lattice(path);
    let (graph, size) = (open_paged(path).unwrap(), fs::read(path).unwrap().len());
    for bytes in [vec![0; size], Vec::new()] {
        fs::write(path, bytes).unwrap();
        assert!(catch_damage(|| answer(&graph, ACROSS)).is_err());
    }
}

#[test]
fn wrong_numbers_under_right_checksums_cause_no_panic() {
    let path = &tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save_lattice(path);
    let stored = FORMAT.open(path).unwrap();
    let (size, content) = (blocks::size_of_arrays(&stored), stored.read().unwrap());
    let mut refused = 0;
    for start in (4096..size).step_by(3 * 4096) {
        let mut arrays = content[..size].to_vec();
        arrays[start..].iter_mut().take(4096).for_each(|byte| *byte ^= 0x44);
        let checksums = blocks::checksums(&[&arrays]);
        FORMAT.write(path, &[&arrays, bytemuck::cast_slice(&checksums)]).unwrap();
        let error = paged_answer(path, ACROSS).err();
        refused += usize::from(error.is_some_and(|error| error.to_string().contains("do not fit")));
    }
    assert!(refused > 0);
}
