//! A file that is replaced whole or not at all.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
    process,
};

use crate::failure::{Failure, Result, path_name};

pub struct OutputFile {
    pub name: String,
    destination: Destination,
}

/// More links than this in a row are a loop.
const MAX_LINKS: usize = 40;

enum Destination {
    /// A device, a pipe or a descriptor of the caller's, which is added to and never replaced.
    Stream(Box<dyn Write>),
    /// The end of any chain of links, so that they stay links.
    Regular(PathBuf),
}

impl OutputFile {
    /// Makes sure, before the work, that the file can be written; `-` is stdout. Nothing is left on
    /// disk, so an interrupt during the work has nothing to clean up.
    pub fn prepare(path: &Path) -> Result<Self> {
        let name = path_name(path);
        match Destination::probe(path) {
            Ok(destination) => Ok(Self { name, destination }),
            Err(error) => Err(Failure::writing(&name, &error)),
        }
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.destination, Destination::Stream(_))
    }

    pub fn replace(self, contents: &str) -> Result<()> {
        match self.destination {
            Destination::Stream(mut stream) => {
                stream.write_all(contents.as_bytes()).and_then(|()| stream.flush())
            }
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
        let follow = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
        let chain: Vec<PathBuf> =
            iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).collect();
        let descriptor = if path == Path::new("-") {
            Some("1")
        } else {
            chain.iter().find_map(|it| descriptor(it))
        };
        match descriptor {
            Some("1") => return Ok(Self::Stream(Box::new(io::stdout()))),
            Some("2") => return Ok(Self::Stream(Box::new(io::stderr()))),
            _ => {}
        }
        let names_a_file = path.file_name().is_some_and(|name| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        });
        match File::options().append(true).open(path) {
            Ok(file) if descriptor.is_none() && file.metadata()?.is_file() => {}
            Ok(stream) => return Ok(Self::Stream(Box::new(stream))),
            Err(error) if error.kind() == io::ErrorKind::NotFound && names_a_file => {}
            Err(error) => return Err(error),
        }
        let target = &chain[chain.len() - 1];
        beside(target, |_, _| Ok(()))?;
        Ok(Self::Regular(target.clone()))
    }
}

/// The number of the open descriptor that a path such as `/dev/fd/1` stands for.
fn descriptor(path: &Path) -> Option<&str> {
    let folder = fs::canonicalize(path.parent()?).ok()?;
    let is_system = folder.starts_with("/proc") || folder.starts_with("/dev");
    path.file_name()?.to_str().filter(|_| is_system && folder.ends_with("fd"))
}

/// Lends out a new temporary file in the folder of `path`, and removes it if it is still there.
fn beside(path: &Path, use_it: impl FnOnce(File, &Path) -> io::Result<()>) -> io::Result<()> {
    // Process numbers repeat, and a process that was killed may have left its file.
    let unique = RandomState::new().hash_one(process::id());
    let temporary = path.with_file_name(format!(".nonattack-{unique:016x}.tmp"));
    let result = use_it(File::create_new(&temporary)?, &temporary);
    let _already_renamed = fs::remove_file(&temporary);
    result
}
