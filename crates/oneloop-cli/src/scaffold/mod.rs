//! `oneloop new-domain`: writes a crate from the files in `template/`.

mod home;
mod name;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use oneloop_harness::{Exit, Result, anyhow, bail, print};

use home::Home;

/// Each file's place and text. `cargo package` would drop a folder that held a real `Cargo.toml`.
const TEMPLATE: [(&str, &str); 11] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    (".gitignore", include_str!("../../template/gitignore")),
    ("README.md", include_str!("../../template/README.md")),
    ("rustfmt.toml", include_str!("../../template/rustfmt.toml")),
    ("sample.toml", include_str!("../../template/sample.toml")),
    ("src/cli.rs", include_str!("../../template/src/cli.rs")),
    ("src/input.rs", include_str!("../../template/src/input.rs")),
    ("src/lib.rs", include_str!("../../template/src/lib.rs")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("src/problem.rs", include_str!("../../template/src/problem.rs")),
    ("tests/sample.rs", include_str!("../../template/tests/sample.rs")),
];

#[derive(Debug, clap::Args)]
pub(crate) struct NewDomain {
    /// The crate's name, such as towers
    name: String,
    /// The new crate's own folder [default: NAME, or domains/NAME inside the oneloop workspace]
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
    /// Where the crate finds oneloop: a checkout's folder or a git URL [default: the source that
    /// this program was built from]
    #[arg(long, value_name = "DIR|URL")]
    source: Option<String>,
}

impl NewDomain {
    pub(crate) fn run(&self) -> Result<Exit> {
        let name = &self.name;
        name::check(name)?;
        let folder = match &self.path {
            Some(path) => path.clone(),
            None => home::default_folder(name)?,
        };
        let home = Home::of(&folder, self.source.as_deref())?;
        let package = home.package(name)?;
        let blanks = [
            ("{{name}}", name.clone()),
            ("{{library}}", package.replace('-', "_").to_lowercase()),
            ("{{package}}", package.clone()),
            ("{{package_fields}}", home.package_fields().to_owned()),
            ("{{dependencies}}", home.dependencies()),
        ];
        let fill = |text: &str| {
            blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
        };
        write_new(&folder, &TEMPLATE.map(|(file, text)| (file, fill(text))))?;
        print(format_args!(
            "Made {package} in {}. In that folder:\n\n  cargo run -- solve\n  cargo test\n\n\
             Then describe your own problem in src/input.rs, src/problem.rs and sample.toml.{}",
            folder.display(),
            home.how_to_join(&package, &folder),
        ))?;
        Ok(Exit::Success)
    }
}

/// Writes nothing if one of the files is there already.
fn write_new(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    let mut paths = files.iter().map(|(file, _)| folder.join(file));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} exists already; choose another folder with --path", taken.display());
    }
    for (file, text) in files {
        let path = folder.join(file);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .map_err(|error| anyhow!("{}: {error}", path.display()))?;
    }
    Ok(())
}
