//! Where files go, and how they get there whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::{Handle, is_same_file};

use crate::input::file_of;
use crate::{Error, is_standard_stream};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path stands for when it is written to.
#[derive(PartialEq)]
enum Target {
    StandardOutput,
    StandardError,
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(PathBuf),
    /// A file that need not exist yet, by a name with no link in it.
    File(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let is_file = path.is_file();
        let is_open_as = |handle: io::Result<Handle>| {
            is_file && Handle::from_path(path).is_ok_and(|own| handle.is_ok_and(|open| open == own))
        };
        if is_standard_stream(path) || is_open_as(Handle::stdout()) {
            return Ok(Self::StandardOutput);
        } else if is_open_as(Handle::stderr()) {
            return Ok(Self::StandardError);
        } else if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if path.exists() && !is_file {
            return Ok(Self::Stream(path.to_owned()));
        }
        // A link must go on pointing at its file, even at one that does not exist yet.
        let mut name = path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let folder = name.parent().unwrap_or(&name).canonicalize()?;
            name = folder.join(name.file_name().ok_or(io::ErrorKind::InvalidFilename)?);
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
            {
                return Ok(Self::Stream(name));
            }
            match fs::read_link(&name) {
                Ok(next) => name = folder.join(next),
                Err(_) => return Ok(Self::File(name)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Replacing a file needs leave from its folder alone, so its own permission is looked at first.
fn replacement(file: &Path) -> io::Result<AtomicWriteFile> {
    if let Ok(existing) = fs::metadata(file) {
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "this file is read-only"));
        }
        File::options().append(true).open(file)?;
    }
    AtomicWriteFile::open(file)
}

/// Writes `path` so that, whatever happens, it holds either all of the old content or all of the new.
/// `-` is standard output, whose reader may stop early. That, a device and a pipe are written to, never replaced.
///
/// # Errors
/// When `write` fails, or the file is read-only or cannot be written. The old file is then untouched.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let buffered = |file: &mut dyn Write| {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        writer.flush()
    };
    let written = Target::of(path).and_then(|target| match target {
        Target::StandardOutput => buffered(&mut io::stdout().lock()).or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
        }),
        Target::StandardError => buffered(&mut io::stderr().lock()),
        Target::Stream(stream) => buffered(&mut File::options().append(true).open(stream)?),
        Target::File(file) => {
            let mut file = replacement(&file)?;
            buffered(&mut file)?;
            file.commit()
        }
    });
    written.map_err(|error| Error::io(path, &error))
}

/// Refuses, before any long work, what would fail or lose something after it.
///
/// # Errors
/// When an output cannot be written, is an input or is given twice, or `-` is read twice.
pub fn check_outputs(inputs: &[&Path], outputs: &[&Path]) -> Result<(), Error> {
    if inputs.iter().filter(|input| is_standard_stream(input)).count() > 1 {
        return Err(Error::new("", "`-` is given twice, but standard input can be read only once"));
    }
    let mut taken = Vec::new();
    for &output in outputs {
        let (name, failed) = (output.display(), |error| Error::io(output, &error));
        let is_output = |input: &&Path| {
            let file = file_of(input);
            file.is_file() && output.is_file() && is_same_file(file, output).unwrap_or(false)
        };
        if !is_standard_stream(output) && inputs.iter().any(is_output) {
            return Err(Error::new(
                "",
                format!("{name} is an input, and would be lost; give another name"),
            ));
        }
        let target = Target::of(output).map_err(failed)?;
        if let Target::File(file) = &target {
            replacement(file).and_then(AtomicWriteFile::discard).map_err(failed)?;
        }
        if taken.contains(&target) {
            return Err(Error::new(
                "",
                format!("two outputs would go into {name}; give each its own name"),
            ));
        }
        if matches!(target, Target::File(_)) || is_standard_stream(output) {
            taken.push(target);
        }
    }
    Ok(())
}
