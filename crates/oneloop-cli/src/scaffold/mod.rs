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
    ("src/domain.rs", include_str!("../../template/src/domain.rs")),
    ("src/input.rs", include_str!("../../template/src/input.rs")),
    ("src/lib.rs", include_str!("../../template/src/lib.rs")),
    ("src/main.rs", include_str!("../../template/src/main.rs")),
    ("src/problem.rs", include_str!("../../template/src/problem.rs")),
    ("tests/sample.rs", include_str!("../../template/tests/sample.rs")),
];

const PYTHON_FILES: [(&str, &str); 2] = [
    ("pyproject.toml", include_str!("../../template/pyproject.toml.in")),
    ("src/python.rs", include_str!("../../template/src/python.rs")),
];

const PYTHON_README: &str = "
After `pip install .`, Python has `{{library}}.solve(\"stack = [3, 1, 2]\", strategy=\"greedy\")`.
";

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
    /// Also make it a Python package, with the function solve(text, **options)
    #[arg(long)]
    python: bool,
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
        let for_python = |text: &str| if self.python { text } else { "" }.to_owned();
        let blanks = [
            ("{{dependencies}}", home.dependencies()),
            ("{{python_dependencies}}", for_python(&home.python_dependencies())),
            ("{{python_feature}}", for_python("python = [\"dep:oneloop-host\", \"dep:pyo3\"]\n")),
            ("{{python_module}}", for_python("#[cfg(feature = \"python\")]\nmod python;\n")),
            ("{{python_readme}}", for_python(PYTHON_README)),
            ("{{library}}", package.replace('-', "_").to_lowercase()),
            ("{{package}}", package.clone()),
            ("{{package_fields}}", home.package_fields().to_owned()),
        ];
        let fill = |text: &str| {
            blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
        };
        let files = TEMPLATE.iter().chain(PYTHON_FILES.iter().filter(|_| self.python));
        write_new(&folder, &files.map(|&(file, text)| (file, fill(text))).collect::<Vec<_>>())?;
        print(format_args!(
            "Made {package} in {}. In that folder:\n\n  cargo run -- solve\n  cargo test\n\n\
             Then describe your own problem in src/input.rs, src/problem.rs, src/domain.rs and sample.toml.{}",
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
