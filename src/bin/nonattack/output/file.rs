//! A file that is replaced whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process,
};

use crate::failure::{Failure, Result, path_name};

pub struct OutputFile {
    name: String,
    destination: Destination,
}

enum Destination {
    /// A device or a pipe, which has no old contents to keep and must not be renamed over.
    Stream(File),
    /// The file's real path, so that a link to it stays a link.
    Regular(PathBuf),
}

impl OutputFile {
    /// Makes sure, before the work, that the file can be written. Nothing is left on disk, so an
    /// interrupt during the work has nothing to clean up.
    pub fn prepare(path: &Path) -> Result<Self> {
        let name = path_name(path);
        match Destination::probe(path) {
            Ok(destination) => Ok(Self { name, destination }),
            Err(error) => Err(Failure::writing(&name, &error)),
        }
    }

    pub fn replace(self, contents: &str) -> Result<()> {
        match self.destination {
            Destination::Stream(mut stream) => stream.write_all(contents.as_bytes()),
            Destination::Regular(path) => beside(&path, |mut file, temporary| {
                if let Ok(old) = fs::metadata(&path) {
                    file.set_permissions(old.permissions())?;
                }
                file.write_all(contents.as_bytes())?;
                file.sync_all()?;
                fs::rename(temporary, &path)
            }),
        }
        .map_err(|error| Failure::writing(&self.name, &error))
    }
}

impl Destination {
    fn probe(path: &Path) -> io::Result<Self> {
        let names_a_file = path.file_name().is_some_and(|name| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        });
        let path = match File::options().append(true).open(path) {
            Ok(file) if file.metadata()?.is_file() => fs::canonicalize(path)?,
            Ok(stream) => return Ok(Self::Stream(stream)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && names_a_file => {
                fs::read_link(path).map_or(path.to_owned(), |target| path.with_file_name(target))
            }
            Err(error) => return Err(error),
        };
        beside(&path, |_, _| Ok(()))?;
        Ok(Self::Regular(path))
    }
}

/// Lends out a new temporary file in the folder of `path`, and removes it if it is still there.
fn beside(path: &Path, use_it: impl FnOnce(File, &Path) -> io::Result<()>) -> io::Result<()> {
    let temporary = path.with_file_name(format!(".nonattack-{}.tmp", process::id()));
    let result = use_it(File::create_new(&temporary)?, &temporary);
    let _already_renamed = fs::remove_file(&temporary);
    result
}
