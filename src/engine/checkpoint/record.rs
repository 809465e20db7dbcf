//! One file of a checkpoint folder, in format 1: the results of some jobs, as lines of ASCII.
//!
//! ```text
//! nonattack checkpoint 1
//! question kings at points 2x3 7.7
//! 7fffffff00000001 b
//! 7fffffff00000002 1d
//! checksum c61ee016f3fc7aba
//! ```
//!
//! Numbers below the question are hexadecimal. Each job's line is its name and then the words of
//! its result. The checksum is the 64-bit FNV-1a of all before it. The file is named
//! `QUESTION-CHECKSUM.nonattack`, where `QUESTION` is the same hash of the question, so equal names
//! mean equal records and folders can be copied into one.
//!
//! A question ends with its board: the size, and each row as 64-bit words with the first column in
//! the lowest bit. Before that it is one of:
//!
//! | Question | Job | Result |
//! |---|---|---|
//! | `kings at points` | a prime above a point x, 32 bits each | the sum of x^k over all placements, modulo the prime |
//! | `rooks FIRST to LAST by signs COLUMNS PRIMES` | the signs of the last `COLUMNS` columns but one | for each of `PRIMES` + 1 primes down from 2³¹, its part of Glynn's sum for each k |
//! | `rooks K by sieve JOBS OFFSETS` | which of `JOBS` equal ranges of blocks | the limbs of its part of Ryser's sum, and that part modulo 2⁶¹ − 1 |
//! | `PIECES FIRST to LAST modulo M`, or `PIECES total modulo M`; M is 0 if exact | 0 | for each count: the same count made again modulo M, or 10⁹ + 7, its number of limbs, and its limbs; then a 0 |
//!
//! A release must go on asking these questions in these words, or else carry their results over.

use std::fmt::Write;

use crate::engine::run::Job;

pub const VERSION: u32 = 1;
pub const EXTENSION: &str = ".nonattack";
const HEADING: &str = "nonattack checkpoint ";

pub struct JobRecord {
    pub question: String,
    pub results: Vec<(Job, Vec<u64>)>,
}

pub enum Flaw {
    Damaged,
    Newer(u32),
}

fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// How the names of a question's records start.
pub fn prefix(question: &str) -> String {
    format!("{:016x}-", hash(question))
}

impl JobRecord {
    /// The file's name and its text.
    pub fn file(&self) -> (String, String) {
        let mut text = format!("{HEADING}{VERSION}\nquestion {}\n", self.question);
        for (job, words) in &self.results {
            let _strings_never_fail = write!(text, "{job:x}")
                .and(words.iter().try_for_each(|word| write!(text, " {word:x}")));
            text.push('\n');
        }
        let checksum = hash(&text);
        let name = format!("{}{checksum:016x}{EXTENSION}", prefix(&self.question));
        (name, text + &format!("checksum {checksum:016x}\n"))
    }

    /// Line ends may have been changed on the way, as some tools do in copying text.
    pub fn parse(bytes: &[u8]) -> Result<Self, Flaw> {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        let version = text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.parse().ok());
        // The checksum covers the version, so a version that fails it shows no newer format.
        let body = match text.rsplit_once("checksum ") {
            Some((body, checksum)) if checksum == format!("{:016x}\n", hash(body)) => Some(body),
            Some(_) => return Err(Flaw::Damaged),
            None => None,
        };
        match version {
            Some(VERSION) => body.and_then(Self::of_body).ok_or(Flaw::Damaged),
            Some(version) if version > VERSION => Err(Flaw::Newer(version)),
            _ => Err(Flaw::Damaged),
        }
    }

    fn of_body(body: &str) -> Option<Self> {
        let mut lines = body.lines().skip(1);
        let question = lines.next()?.strip_prefix("question ")?.to_owned();
        let result = |line: &str| {
            let words = line.split(' ').map(|word| u64::from_str_radix(word, 16).ok());
            let mut words: Vec<u64> = words.collect::<Option<_>>()?;
            Some((words.remove(0), words))
        };
        Some(Self { question, results: lines.map(result).collect::<Option<_>>()? })
    }
}
