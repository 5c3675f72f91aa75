//! `oneloop new-domain`. That what it writes compiles and runs is checked by `.ci/scaffold`.

mod common;

use std::fs;

use common::Folder;

fn manifest(folder: &Folder, path: &str) -> toml::Table {
    folder.read(path).parse().unwrap()
}

fn fake_checkout(folder: &Folder, root: &str) {
    for inside in ["crates/oneloop-harness", "domains"] {
        fs::create_dir_all(folder.path(root).join(inside)).unwrap();
    }
    folder.write(&format!("{root}/crates/oneloop-harness/Cargo.toml"), "");
}

#[test]
fn outside_it_points_at_the_source_of_the_binary() {
    let folder = Folder::new();
    folder.run(&["new-domain", "Tower-Moves"]).exits(0).prints("cargo run -- solve");
    let manifest = manifest(&folder, "Tower-Moves/Cargo.toml");
    assert_eq!(manifest["lib"]["name"].as_str(), Some("tower_moves"));
    let core = manifest["dependencies"]["oneloop"]["path"].as_str().unwrap();
    assert!(fs::exists(format!("{core}/src/problem.rs")).unwrap());
    for file in ["Cargo.toml", "README.md", "src/main.rs", "src/lib.rs", "tests/sample.rs"] {
        assert!(!folder.read(&format!("Tower-Moves/{file}")).contains("{{"), "{file}");
    }
}

#[test]
fn a_flag_gives_another_checkout_or_a_git_url() {
    let folder = Folder::new();
    fake_checkout(&folder, "it's here");
    folder.run(&["new-domain", "a", "--source", "it's here"]).exits(0);
    let path = manifest(&folder, "a/Cargo.toml")["dependencies"]["oneloop"]["path"].clone();
    assert!(path.as_str().unwrap().contains("it's here"));

    folder.run(&["new-domain", "b", "--path", "x/y", "--source", "file:///oneloop"]).exits(0);
    let url = manifest(&folder, "x/y/Cargo.toml")["dependencies"]["oneloop"]["git"].clone();
    assert_eq!(url.as_str(), Some("file:///oneloop"));
    folder.run(&["new-domain", "c", "--source", "nowhere"]).refuses("neither a checkout");
}

#[test]
fn inside_the_workspace_it_lands_in_domains() {
    let folder = Folder::new();
    fake_checkout(&folder, ".");
    let line = r#"oneloop-towers = { path = "../../domains/towers" }"#;
    folder
        .run(&["new-domain", "towers"])
        .exits(0)
        .prints(line)
        .prints("DomainCommand<oneloop_towers::Task>");
    let manifest = manifest(&folder, "domains/towers/Cargo.toml");
    assert_eq!(manifest["dependencies"]["oneloop"]["workspace"].as_bool(), Some(true));
    for taken in ["plan", "harness"] {
        folder.run(&["new-domain", taken]).refuses("already");
    }
}

#[test]
fn it_overwrites_nothing_and_then_writes_nothing() {
    let folder = Folder::new();
    folder.write("sample.toml", "mine");
    folder.run(&["new-domain", "towers", "--path", "."]).refuses("sample.toml exists already");
    assert_eq!(folder.read("sample.toml"), "mine");
    assert!(!folder.path("Cargo.toml").exists());
}

#[test]
fn it_refuses_the_names_that_cargo_would() {
    let folder = Folder::new();
    for name in ["", "8-puzzle", "two words", "../up", "fn", "Self", "test", "deps", "std", "ü"] {
        folder.run(&["new-domain", name]).refuses("crate");
    }
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 0);
}
