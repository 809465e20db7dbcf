//! A new or empty folder, which is filled whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::failure::{Failure, Result, path_name};

/// Each file is its place in the folder, and its text.
pub fn fill(folder: &Path, files: &[(String, String)]) -> Result<()> {
    // An empty name would stand for the current folder below, but cannot be read as one.
    let folder = &Path::new(".").join(folder);
    let name = path_name(folder.strip_prefix(".").unwrap_or(folder));
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        let what = format!("the folder {name} is not empty, and is left as it is");
        return Err(Failure::new(what, "name a new or an empty one"));
    }
    let mut made = Vec::new();
    let written =
        files.iter().try_for_each(|(place, text)| write(&folder.join(place), text, &mut made));
    written.map_err(|error| {
        for path in made.iter().rev() {
            let _as_much_as_can_be = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
        Failure::writing(&name, &error)
    })
}

/// Notes each folder and file that it has `made`.
fn write(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing = Vec::from_iter(path.ancestors().skip(1).take_while(|it| !it.exists()));
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(text.as_bytes())
}
