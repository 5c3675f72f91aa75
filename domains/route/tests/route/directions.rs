//! What a driver is told. Nodes lie in rows of five, from the south-west.

use itertools::Itertools;
use oneloop_route::{Instruction, Request};

use crate::assert_close;
use crate::requests::solve;
use crate::town::{town, way};

/// The instructions of each leg. Each way is its nodes and its tags.
fn told(ways: &[(&[usize], &str)], places: &[&str]) -> String {
    let tagged = |tags: &str| {
        if tags.contains("highway") { tags.to_owned() } else { format!("highway=primary,{tags}") }
    };
    let ways =
        (1..).zip(ways).map(|(id, (nodes, tags))| way(id, nodes, &tagged(tags))).collect_vec();
    let graph = town("car", "time", "", &ways).freeze().unwrap();
    let legs =
        solve(&graph, &Request::locate(&graph, places.iter().copied()).unwrap()).details.legs();
    let mut all = Vec::new();
    for leg in legs {
        let steps = leg.directions();
        assert_close(steps.iter().map(|step| step.cost).sum(), leg.cost());
        assert_eq!(
            steps.iter().flat_map(|step| step.line.clone()).dedup().collect_vec(),
            leg.line().unwrap()
        );
        assert_eq!(leg.segments().len() + 1, leg.line().unwrap().len());
        all.extend(steps.iter().map(Instruction::to_string));
    }
    all.join("; ")
}

#[test]
fn turns_are_told_and_bends_are_not() {
    let cross: [(&[usize], _); 3] =
        [(&[2, 12, 22], "name=High"), (&[12, 14], "ref=B 2"), (&[12, 10, 20], "name=Low,ref=B 1")];
    assert_eq!(told(&cross, &["2", "22"]), "Head north on High; Arrive");
    assert_eq!(told(&cross, &["2", "14"]), "Head north on High; Turn right onto B 2; Arrive");
    assert_eq!(told(&cross, &["2", "20"]), "Head north on High; Turn left onto Low (B 1); Arrive");
    assert_eq!(told(&cross, &["14", "10"]), "Head west on B 2; Continue onto Low (B 1); Arrive");
    assert_eq!(
        told(&cross[..2], &["14", "2"]),
        "Head west on B 2; At the end of the road, turn left onto High; Arrive"
    );
    let there_and_back = told(&cross, &["2", "0.003,0.002", "2"]);
    assert_eq!(
        [1, 2],
        ["Turn round to stay on High", "Arrive"].map(|words| there_and_back.matches(words).count())
    );
}

#[test]
fn forks_ramps_and_roundabouts_are_told() {
    let fork: [(&[usize], _); 3] =
        [(&[2, 12], "name=Stem"), (&[12, 21], "name=West"), (&[12, 23], "name=East")];
    assert_eq!(
        told(&fork, &["2", "21"]),
        "Head north on Stem; Keep left at the fork onto West; Arrive"
    );

    let link = "highway=motorway_link,oneway=yes";
    let fast: [(&[usize], _); 4] = [
        (&[0, 5, 20], "highway=motorway,ref=A1"),
        (&[5, 16, 17], link),
        (&[17, 23], "name=End"),
        (&[1, 5], link),
    ];
    assert_eq!(told(&fast, &["0", "17"]), "Head north on A1; Take the exit on the right; Arrive");
    assert_eq!(told(&fast, &["1", "20"]), "Head northwest; Merge left onto A1; Arrive");

    let circle: [(&[usize], _); 5] = [
        (&[7, 13, 17, 11, 7], "junction=roundabout"),
        (&[2, 7], "name=South"),
        (&[13, 14], "name=East"),
        (&[22, 17], "name=North,oneway=yes"),
        (&[11, 10], "name=West"),
    ];
    assert_eq!(
        told(&circle, &["2", "14"]),
        "Head north on South; At the roundabout, take exit 1 onto East; Arrive"
    );
    assert_eq!(
        told(&circle, &["2", "10"]),
        "Head north on South; At the roundabout, take exit 2 onto West; Arrive"
    );
}
