//! However a file is damaged, its reader gives a sound network or an error.

use oneloop_route::{Error, Format, Network, Reader};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sample;
use crate::{parse, stored};

const ROUNDS: usize = 400;

fn damaged(whole: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    const PIECES: [&str; 14] =
        ["\n", " ", ",", "\"", "[", "]", "{", "}", "-", "0", "4294967295", "1e308", "é", "\u{7f}"];
    let mut bytes = whole.to_vec();
    for _ in 0..random.random_range(1..5) {
        let start = random.random_range(0..=bytes.len());
        let piece = match random.random_range(0..3) {
            0 => &[],
            1 => PIECES[random.random_range(0..PIECES.len())].as_bytes(),
            _ => &whole[random.random_range(0..whole.len() - 8)..][..8],
        };
        let length = if random.random() { piece.len() } else { random.random_range(0..12) };
        bytes.splice(start..bytes.len().min(start + length), piece.iter().copied());
    }
    bytes
}

fn check(whole: &[u8], read: &dyn Fn(&[u8]) -> Result<Network, Error>) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let networks = (0..ROUNDS).flat_map(|_| read(&damaged(whole, &mut random)));
    let accepted = networks.inspect(|network| drop(network.freeze().unwrap())).count();
    assert!((1..ROUNDS).contains(&accepted), "{accepted}");
}

#[test]
fn no_damage_to_a_text_makes_a_reader_panic() {
    for (name, format) in [
        ("valley.dot", Format::Dot),
        ("valley.gml", Format::Gml),
        ("valley.net", Format::Pajek),
        ("valley.mtx", Format::MatrixMarket),
        ("valley.tntp", Format::Tntp),
        ("valley.edgelist", Format::Table),
        ("valley-lines.csv", Format::Table),
        ("valley-matrix.csv", Format::Matrix),
    ] {
        let whole = std::fs::read(sample(name)).unwrap();
        check(&whole, &|bytes| {
            parse(&Reader::new().undirected(), format, &String::from_utf8_lossy(bytes))
        });
    }
}

#[test]
fn no_damage_to_a_shapefile_makes_its_reader_panic() {
    let folder = tempfile::tempdir().unwrap();
    let parts = ["streets.shp", "streets.shx", "streets.dbf", "streets.cpg"];
    for part in &parts[..3] {
        for name in parts {
            std::fs::copy(stored(name), folder.path().join(name)).unwrap();
        }
        check(&std::fs::read(stored(part)).unwrap(), &|bytes| {
            std::fs::write(folder.path().join(part), bytes).unwrap();
            Reader::new().read(&folder.path().join(parts[0]))
        });
    }
}
