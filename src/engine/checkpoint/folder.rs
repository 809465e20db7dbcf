//! A checkpoint folder: [`record`]s, and a file whose name gives the format.
//!
//! A record is written under a name of its own and then renamed, and is never changed. So a kill
//! leaves no half of one, and processes share a folder with no lock. A damaged record is renamed to
//! end in `.damaged`. Files whose names are not ours are never opened, and nothing is written until
//! a count runs.

use std::{
    collections::HashMap,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::{Path, PathBuf},
    process,
};

use super::record::{self, EXTENSION, Flaw, JobRecord, VERSION};
use crate::engine::{
    error::Error,
    run::{Job, JobResults, JobStore},
};

const MARKER: &str = "format-";
const MARKER_TEXT: &str = "This folder holds checkpoints of nonattack.\n";

pub struct Folder {
    path: PathBuf,
    /// The names of our files that it held when it was opened, in order.
    files: Vec<String>,
    /// For each piece of work that is stored here, by its name.
    results: HashMap<String, JobResults>,
    pub damaged: Vec<PathBuf>,
}

impl Folder {
    /// Lists a folder, which need not exist.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut files = our_files(path).map_err(|error| failure(path, &error))?;
        files.sort();
        for file in &files {
            let version =
                file.strip_prefix(MARKER).and_then(|it| it.strip_suffix(EXTENSION)?.parse().ok());
            if let Some(version) = version.filter(|&version| version > VERSION) {
                return Err(Error::NewerCheckpoint { path: path.join(file), version });
            }
        }
        Ok(Self { path: path.to_owned(), files, results: HashMap::new(), damaged: Vec::new() })
    }

    pub fn has_records(&self) -> bool {
        self.files.iter().any(|file| !file.starts_with(MARKER))
    }

    /// The jobs that are stored under a name. Any fault in their records is left for
    /// [`Folder::take_in`] to report.
    pub fn jobs_under(&self, name: &str) -> Vec<Job> {
        let mut jobs = Vec::new();
        for file in self.files_of(name) {
            if let Ok(Ok(record)) = fs::read(self.path.join(file)).as_deref().map(JobRecord::parse)
            {
                jobs.extend(record.results.iter().map(|&(job, _)| job));
            }
        }
        jobs
    }

    /// Whether there is a record under a name, whole or not.
    pub fn knows(&self, name: &str) -> bool {
        !self.files_of(name).is_empty()
    }

    fn files_of(&self, name: &str) -> &[String] {
        let prefix = record::prefix(name);
        let from = &self.files[self.files.partition_point(|file| *file < prefix)..];
        &from[..from.partition_point(|file| file.starts_with(&prefix))]
    }

    /// Reads the records of some work, whose jobs are stored from now on.
    pub fn take_in(&mut self, name: String) -> Result<(), Error> {
        let mut results = JobResults::new();
        let mut origins: HashMap<Job, usize> = HashMap::new();
        let files = self.files_of(&name).to_vec();
        for (at, file) in files.iter().enumerate() {
            let Some(record) = self.read(file)?.filter(|it| it.question == name) else { continue };
            for (job, words) in record.results {
                let first = &files[*origins.entry(job).or_insert(at)];
                if *results.entry(job).or_insert_with(|| words.clone()) != words {
                    let folder = self.path.display();
                    let what = format!(
                        "the records {first} and {file} in {folder} disagree about job {job:x}"
                    );
                    return Err(Error::Inconsistent { what });
                }
            }
        }
        self.results.insert(name, results);
        Ok(())
    }

    /// `None` for a record that is damaged, or gone.
    fn read(&mut self, file: &str) -> Result<Option<JobRecord>, Error> {
        let path = self.path.join(file);
        match fs::read(&path).map(|bytes| JobRecord::parse(&bytes)) {
            Ok(Ok(record)) => return Ok(Some(record)),
            Ok(Err(Flaw::Newer(version))) => return Err(Error::NewerCheckpoint { path, version }),
            Ok(Err(Flaw::Damaged)) => self.damaged.push(path),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(failure(&path, &error)),
        }
        Ok(None)
    }

    /// Makes the folder, and sets its damaged records aside.
    pub fn make(&self) -> Result<(), Error> {
        for path in &self.damaged {
            let _another_process_may_be_first = fs::rename(path, path.with_extension("damaged"));
        }
        fs::create_dir_all(&self.path).map_err(|error| failure(&self.path, &error))
    }

    /// Marks the folder with its format, and fails, before any work is lost, if it takes no files.
    pub fn prepare_to_add(&self) -> Result<(), Error> {
        self.write(&format!("{MARKER}{VERSION}{EXTENSION}"), MARKER_TEXT, Existing::Keep)
    }

    fn write(&self, name: &str, text: &str, existing: Existing) -> Result<(), Error> {
        // Process numbers repeat between machines.
        let unique = RandomState::new().hash_one(process::id());
        let temporary = self.path.join(format!(".{unique:016x}{EXTENSION}.tmp"));
        let path = self.path.join(name);
        let written = File::create_new(&temporary).and_then(|mut file| {
            if existing == Existing::Keep && path.exists() {
                return Ok(());
            }
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            // Equal names mean equal files, so one that another user has written will do.
            fs::rename(&temporary, &path)
                .or_else(|error| if path.exists() { Ok(()) } else { Err(error) })
        });
        let _gone_if_it_was_renamed = fs::remove_file(&temporary);
        written.map_err(|error| failure(&self.path, &error))
    }
}

/// What to do with a file that has the name of one that is being written.
#[derive(Clone, Copy, PartialEq)]
enum Existing {
    Keep,
    Replace,
}

impl JobStore for Folder {
    fn results(&self, name: &str) -> Option<&JobResults> {
        self.results.get(name)
    }

    fn add(&self, name: &str, results: Vec<(Job, Vec<u64>)>) -> Result<(), Error> {
        let (file, text) = JobRecord { question: name.to_owned(), results }.file();
        self.write(&file, &text, Existing::Replace)
    }

    fn pattern(&self, name: &str) -> PathBuf {
        self.path.join(record::prefix(name) + "*")
    }
}

fn our_files(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut files = Vec::new();
    for entry in entries {
        files.extend(entry?.file_name().into_string().ok().filter(|it| it.ends_with(EXTENSION)));
    }
    Ok(files)
}

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::Checkpoint { path: path.to_owned(), reason: error.to_string() }
}
