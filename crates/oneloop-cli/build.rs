//! Lists the domains: every dependency with the `cli` feature becomes a subcommand, so that one
//! line in `Cargo.toml` adds one.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest: Table = fs::read_to_string("Cargo.toml")?.parse()?;
    let renamed = &manifest["package"]["metadata"]["subcommands"];
    let mut domains = String::new();
    for (package, dependency) in manifest["dependencies"].as_table().into_iter().flatten() {
        let features = dependency.get("features").and_then(Value::as_array);
        if features.is_some_and(|features| features.contains(&"cli".into())) {
            let plain = package.strip_prefix("oneloop-").unwrap_or(package);
            let name = renamed.get(package).and_then(Value::as_str).unwrap_or(plain);
            writeln!(domains, "{name:?} => {},", package.replace('-', "_").to_lowercase())?;
        }
    }
    let list = Path::new(&env::var("OUT_DIR")?).join("domains.rs");
    Ok(fs::write(list, format!("domains! {{\n{domains}}}\n"))?)
}
