//! Against a search of the player's single steps, which knows no estimate and prunes nothing.

use std::collections::{HashSet, VecDeque};

use oneloop::{Limits, Status};
use oneloop_sokoban::Sokoban;
use oneloop_solve::oneloop_files::Source;
use oneloop_solve::{Domain, Instance, Instances, Options, Settings};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SIDE: usize = 7;

fn read(text: &str) -> Instances {
    Sokoban::read(&Source::new("levels", text), &Settings::default())
}

fn level(text: &str) -> Instance {
    read(text).unwrap().remove(0).unwrap()
}

fn least_pushes(marks: &[u8]) -> Option<u32> {
    let all = |wanted: &[u8]| {
        (0..marks.len())
            .filter(|&at| wanted.contains(&marks[at]))
            .map(|at| 1_u64 << at)
            .sum::<u64>()
    };
    let (goals, mut seen) = (all(b".*+"), HashSet::new());
    let mut queue = VecDeque::from([(0, all(b"@+").trailing_zeros() as usize, all(b"$*"))]);
    while let Some((pushes, player, boxes)) = queue.pop_front() {
        if boxes == goals {
            return Some(pushes);
        } else if !seen.insert((player, boxes)) {
            continue;
        }
        for next in [player - 1, player + 1, player - SIDE, player + SIDE]
            .into_iter()
            .filter(|&at| marks[at] != b'#')
        {
            let beyond = 2 * next - player;
            if boxes >> next & 1 == 0 {
                queue.push_front((pushes, next, boxes));
            } else if marks[beyond] != b'#' && boxes >> beyond & 1 == 0 {
                queue.push_back((pushes + 1, next, boxes ^ 1 << next ^ 1 << beyond));
            }
        }
    }
    None
}

/// Every other level has its walls and goals mirrored.
fn random_marks(random: &mut ChaCha8Rng, is_mirrored: bool) -> Vec<u8> {
    let is_inside =
        |at: usize| [at % SIDE, at / SIDE].iter().all(|line| (1..SIDE - 1).contains(line));
    let mut marks: Vec<_> = (0..SIDE * SIDE)
        .map(
            |at| if is_inside(at) { b"#.. ..          "[random.random_range(0..16)] } else { b'#' },
        )
        .collect();
    for at in (0..marks.len()).filter(|at| is_mirrored && at % SIDE > SIDE / 2) {
        marks[at] = marks[at + SIDE - 1 - 2 * (at % SIDE)];
    }
    let is_central =
        |at: &usize| [at % SIDE, at / SIDE].iter().all(|line| (2..SIDE - 2).contains(line));
    let mut free: Vec<_> = (0..marks.len())
        .filter(|&at| marks[at] == b'.' || marks[at] == b' ' && is_central(&at))
        .collect();
    free.shuffle(random);
    let goals = free.iter().filter(|&&at| marks[at] == b'.').count();
    for (placed, &at) in free.iter().enumerate().take(goals + 1) {
        marks[at] = if placed < goals { b"$*" } else { b"@+" }[usize::from(marks[at] == b'.')];
    }
    marks
}

#[test]
fn every_estimate_gives_the_fewest_pushes_or_a_true_proof() {
    let (mut random, mut tried) = (ChaCha8Rng::seed_from_u64(1), [0; 2]);
    for round in 0..900 {
        let marks = random_marks(&mut random, round % 2 == 0);
        let text = marks
            .chunks(SIDE)
            .map(|row| str::from_utf8(row).unwrap())
            .collect::<Vec<_>>()
            .join("\n");
        let Ok(instance) = read(&text).unwrap().remove(0) else { continue };
        if text.matches(['$', '*']).count() > 4 {
            continue;
        }
        let least = least_pushes(&marks);
        tried[usize::from(least.is_some())] += 1;
        for heuristic in Sokoban::opt_ins().estimate_names() {
            let mut options = Options::default();
            (options.heuristic, options.check) = (Some(heuristic.to_owned()), round % 40 == 0);
            let answer = instance.solve(&options, &Limits::none(), &mut ()).expect(&text);
            assert_eq!(answer.record.steps.map(|steps| steps as u32), least, "{heuristic}\n{text}");
            assert!(answer.record.optimal || answer.record.status == Status::Unsolvable);
            assert_eq!(instance.verify(&answer.details.summary()).valid, least.is_some(), "{text}");
        }
    }
    assert!(tried.iter().all(|&count| count > 40), "{tried:?}");
}

#[test]
fn collections_are_read_in_every_usual_spelling() {
    let text = "; My levels\r\n\r\n; First\r\n\r\n#####\r\n#@$.#\r\n#####\r\n\r\n6#|#p-b.#|6#\r\nTitle: Second\r\nAuthor: me\r\n\r\n####\r\n#@$#\r\n####\r\n";
    let [first, second, third] = read(text).unwrap().try_into().unwrap();
    assert_eq!(
        (first.unwrap().name(), second.as_ref().unwrap().name()),
        (Some("First"), Some("Second"))
    );
    assert!(second.unwrap().verify("2r").valid);
    assert!(
        third
            .unwrap_err()
            .to_string()
            .starts_with("levels:13: this level needs as many boxes as goals")
    );
    for (text, cause) in [
        ("#####|#@$. |#####", "gap"),
        ("#####|# $.#|#####", "player"),
        ("######|#@#$.#|######", "cannot go"),
    ] {
        assert!(read(text).unwrap().remove(0).unwrap_err().cause().contains(cause), "{text}");
    }
    for spoilt in ["#####\n#@x.#\n#####", "\n9#|#@2(-$)..#|9#", "\n##### ; a\n#@$.#\n#####"] {
        assert_eq!(read(spoilt).unwrap_err().line(), Some(2), "{spoilt}");
    }
}

#[test]
fn names_stay_with_their_levels_above_or_below() {
    for layout in [
        "Title: A\nX\n\nTitle: B\nX",
        "Title: Set\n\nX\nTitle: A\n\nX\nTitle: B",
        "X\n; A\n\nX\n; B",
        "A\nAuthor: me\nX\nSolution\nR\n\nB\nX\nSolution\nR",
        "########\n# Levels #\n########\n\n; A\n\nX\n\n; B\n\nX",
    ] {
        let levels = read(&layout.replace('X', "#####\n#@$.#\n#####")).unwrap();
        let names: Vec<_> = levels.iter().map(|level| level.as_ref().unwrap().name()).collect();
        assert_eq!(names, [Some("A"), Some("B")], "{layout}");
    }
}

#[test]
fn wrong_moves_are_named_and_a_count_has_the_hopeless_positions_too() {
    let text = "#######|#@ $. #|#######";
    assert_eq!(level(text).verify("rRRR").error.unwrap(), "step 4, `R`, is blocked");
    assert_eq!(level(text).verify("rRR").steps, Some(2));
    let mut settings = Settings::default();
    settings.needs_no_goal = true;
    let instance = Sokoban::read(&Source::new("", text), &settings).unwrap().remove(0).unwrap();
    assert_eq!(instance.count(1, &Limits::none()).unwrap().by_depth, [1, 1, 1]);
}

#[test]
fn frames_show_the_player_where_he_stands() {
    let level = Source::new("", "######|#    #|#.$ @#|######");
    let instance = Sokoban::read(&level, &Settings::default()).unwrap().remove(0).unwrap();
    let answer = instance.solve(&Options::default(), &Limits::none(), &mut ()).unwrap();
    let drawn = |row| format!("######\n#    #\n{row}\n######");

    assert_eq!(instance.draw(), drawn("#.$ @#"));
    assert_eq!(answer.details.frames()[1..], [("row 3 column 3 left".to_owned(), drawn("#*@  #"))]);
}
