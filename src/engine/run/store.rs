//! A checkpoint folder: [`record`]s, and a file whose name gives the format.
//!
//! A record is written under a name of its own and then renamed, and is never changed. So a kill
//! leaves no half of one, and processes share a folder with no lock. A damaged record is renamed to
//! end in `.damaged`. Files whose names are not ours are never opened.

use std::{
    collections::{BTreeSet, HashMap},
    ffi::OsString,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::{Path, PathBuf},
    process,
    sync::Arc,
};

use super::record::{self, EXTENSION, Flaw, Job, Record, VERSION};
use crate::engine::error::Error;

const MARKER: &str = "format-";

/// The result of each job that is done, and the file that it is in.
pub type Results = HashMap<Job, (Vec<u64>, Arc<str>)>;

pub struct Store {
    folder: PathBuf,
    /// For each question that is stored here.
    pub results: HashMap<String, Results>,
    pub damaged: Vec<PathBuf>,
}

impl Store {
    /// Makes the folder, makes sure that it can be written, and reads the records of some questions.
    pub fn open(folder: &Path, questions: impl Iterator<Item = String>) -> Result<Self, Error> {
        let mut store =
            Self { folder: folder.to_owned(), results: HashMap::new(), damaged: Vec::new() };
        let names = fs::create_dir_all(folder)
            .and_then(|()| fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect());
        let names: Vec<OsString> = names.map_err(|error| store.failure("", &error))?;
        let names: BTreeSet<&str> = names
            .iter()
            .filter_map(|name| name.to_str())
            .filter(|name| name.ends_with(EXTENSION))
            .collect();
        for name in &names {
            let version =
                name.strip_prefix(MARKER).and_then(|it| it.strip_suffix(EXTENSION)?.parse().ok());
            if let Some(version) = version.filter(|&version| version > VERSION) {
                return Err(Error::NewerCheckpoint { path: folder.join(name), version });
            }
        }
        store.write(
            &format!("{MARKER}{VERSION}{EXTENSION}"),
            "This folder holds checkpoints of nonattack.\n",
        )?;
        for question in questions {
            let prefix = record::prefix(&question);
            let mut results = Results::new();
            for name in names.iter().filter(|name| name.starts_with(&prefix)) {
                store.read(name, &question, &mut results)?;
            }
            store.results.insert(question, results);
        }
        Ok(store)
    }

    fn read(&mut self, name: &str, question: &str, results: &mut Results) -> Result<(), Error> {
        let path = self.folder.join(name);
        let record = match fs::read(&path).as_deref().map(Record::parse) {
            Ok(Ok(record)) => record,
            Ok(Err(Flaw::Newer(version))) => return Err(Error::NewerCheckpoint { path, version }),
            Ok(Err(Flaw::Damaged)) => {
                let _another_process_may_be_first =
                    fs::rename(&path, path.with_extension("damaged"));
                self.damaged.push(path);
                return Ok(());
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(self.failure(name, error)),
        };
        let file = Arc::from(name);
        for (job, words) in record.results.into_iter().filter(|_| record.question == question) {
            let (known, other) =
                results.entry(job).or_insert_with(|| (words.clone(), Arc::clone(&file)));
            if *known != words {
                let what = format!(
                    "the records {other} and {name} in {} disagree about job {job:x}",
                    self.folder.display()
                );
                return Err(Error::Inconsistent { what });
            }
        }
        Ok(())
    }

    pub fn add(&self, record: &Record) -> Result<(), Error> {
        let (name, text) = record.file();
        self.write(&name, &text)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        // Process numbers repeat between machines.
        let temporary = self
            .folder
            .join(format!(".{:016x}{EXTENSION}.tmp", RandomState::new().hash_one(process::id())));
        let written = File::create_new(&temporary).and_then(|mut file| {
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            fs::rename(&temporary, self.folder.join(name))
        });
        written.map_err(|error| {
            let _may_not_be_there = fs::remove_file(&temporary);
            self.failure("", &error)
        })
    }

    fn failure(&self, name: &str, error: &io::Error) -> Error {
        let path = if name.is_empty() { self.folder.clone() } else { self.folder.join(name) };
        Error::Checkpoint { path, reason: error.to_string() }
    }

    /// The names of a question's records, as a pattern.
    pub fn pattern(&self, question: &str) -> PathBuf {
        self.folder.join(record::prefix(question) + "*")
    }
}
