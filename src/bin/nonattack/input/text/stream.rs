//! A file or stdin, as plain text that is read on demand.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use super::{decode::Decoder, document::Document};
use crate::failure::{Failure, Place, Result, path_name};

const CHUNK_BYTES: usize = 1 << 16;

/// The limit on a file that is held whole.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// How .xlsx and .ods files start, and how .xls files do.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

const SAVE_AS_UTF8: &str = "save the file as UTF-8 (in Excel, \"CSV UTF-8\")";

pub struct Text {
    name: String,
    reader: Box<dyn Read>,
    /// The size, where it is known in advance.
    size: u64,
    bytes_read: u64,
    ended: bool,
    /// The first `pending` bytes are the start of a character that is not yet whole.
    chunk: Vec<u8>,
    pending: usize,
    decoder: Decoder,
    /// The text from `start` on is not yet consumed.
    text: String,
    start: usize,
}

impl Text {
    pub fn stdin() -> Self {
        Self::new("the input".into(), io::stdin().lock(), 0)
    }

    /// Opens a file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let name = path_name(path);
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self::new(name, file, size))
    }

    pub fn new(name: String, reader: impl Read + 'static, size: u64) -> Self {
        Self {
            name,
            reader: Box::new(reader),
            size,
            bytes_read: 0,
            ended: false,
            chunk: vec![0; CHUNK_BYTES],
            pending: 0,
            decoder: Decoder::default(),
            text: String::new(),
            start: 0,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What has been read and not consumed.
    #[inline]
    pub fn buffered(&self) -> &str {
        &self.text[self.start..]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Reads once, which may block and may add nothing. Returns false if the input had ended.
    /// A failure's place is counted from the start of the buffer.
    pub fn read_more(&mut self) -> Result<bool> {
        if self.decoder.is_stuck {
            let place = Place::of(&self.text, self.text.len()).whole_line();
            let failure = Failure::new("this text is not UTF-8", SAVE_AS_UTF8);
            return Err(failure.at(place).in_file(&self.name));
        } else if self.ended {
            return Ok(false);
        }
        let read = match self.reader.read(&mut self.chunk[self.pending..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            result => result.map_err(|error| unreadable(&self.name, &error))?,
        };
        let bytes = &self.chunk[..self.pending + read];
        if self.bytes_read == 0 && WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
            let what = format!("{} is a workbook or an archive, not text", self.name);
            return Err(Failure::new(what, "save the sheet as CSV"));
        }
        self.bytes_read += read as u64;
        self.ended = read == 0;
        if self.start > 0 {
            // Only judge input is consumed, and it has no names.
            self.decoder.originals.clear();
            self.text.drain(..std::mem::take(&mut self.start));
        }
        let used = self.decoder.decode(bytes, self.ended, &mut self.text);
        let all = bytes.len();
        self.chunk.copy_within(used..all, 0);
        self.pending = all - used;
        Ok(true)
    }

    /// Buffers about this many bytes, and says whether they are all that there is.
    pub fn look_ahead(&mut self, bytes: u64) -> Result<bool> {
        while self.bytes_read < bytes && self.read_more()? {}
        Ok(self.ended)
    }

    /// Buffers all that there is, unless that is nothing, too much, or not text.
    pub fn read_all(&mut self) -> Result<Document<'_>> {
        let mut checked = 0;
        loop {
            let text = self.buffered();
            let is_control = |byte: u8| byte < b' ' && byte != b'\n' && byte != b'\t';
            if let Some(at) = text[checked..].bytes().position(is_control) {
                let what = format!(
                    "found the control character {:?}, as in a binary file",
                    char::from(text.as_bytes()[checked + at])
                );
                let failure = Failure::new(what, SAVE_AS_UTF8);
                return Err(failure.at(Place::of(text, checked + at)).in_file(&self.name));
            }
            if self.size.max(self.bytes_read) > MAX_FILE_BYTES {
                let what = format!("{} is larger than {} MiB", self.name, MAX_FILE_BYTES >> 20);
                return Err(Failure::new(what, "only judge input may be longer"));
            }
            checked = text.len();
            if !self.read_more()? {
                break;
            }
        }
        if self.buffered().trim().is_empty() {
            return Err(Failure::new(format!("{} is empty", self.name), "check that it was saved"));
        }
        Ok(Document { text: self.buffered(), originals: &self.decoder.originals })
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    let cure = match error.kind() {
        io::ErrorKind::NotFound => "check the name (a size is written like 8 or 6x9)",
        _ => "give a file that can be read",
    };
    Failure::new(format!("cannot read {name}: {error}"), cure)
}
