//! Runs programs in a scratch folder, and asserts on what they do.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::{self, Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_nonattack");

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn prints(&self, expected: &str) -> &Self {
        assert_eq!((self.code, self.out.as_str()), (Some(0), expected), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    /// Exit status 2 after this output, with one line that has each of these words.
    #[track_caller]
    pub fn fails_after(&self, output: &str, words: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (Some(2), output), "{}", self.err);
        assert!(
            self.err.starts_with("nonattack: ") && self.err.lines().count() == 1,
            "{}",
            self.err
        );
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} in {}", self.err);
    }

    #[track_caller]
    pub fn fails(&self, words: &[&str]) {
        self.fails_after("", words);
    }
}

pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let stdin = stdin.as_ref();
    let output = thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(stdin));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs `nonattack` with these words as arguments.
pub fn run(words: &str) -> Ran {
    pipe("", words)
}

pub fn pipe(stdin: impl AsRef<[u8]>, words: &str) -> Ran {
    finish(Command::new(BINARY).args(words.split_whitespace()), stdin)
}

/// Whether a tool is installed. If not, says that its tests are skipped.
pub fn has(tool: &str) -> bool {
    let found = Command::new(tool).arg("--version").stdin(Stdio::null()).output().is_ok();
    if !found {
        // The test runner would hide `eprintln!`.
        io::stderr()
            .write_all(format!("skipped: the tests that need {tool}\n").as_bytes())
            .unwrap();
    }
    found
}

/// A new folder, which is removed when this is dropped.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("cli-{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.join(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    pub fn command(&self, program: impl AsRef<Path>, words: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(words.split_whitespace()).current_dir(&self.0);
        command
    }

    pub fn run_tool(&self, program: impl AsRef<Path>, words: &str) -> Ran {
        finish(&mut self.command(program, words), "")
    }

    pub fn run(&self, words: &str) -> Ran {
        self.run_tool(BINARY, words)
    }

    /// Runs a shell's command line, with `nonattack` on the path.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        finish(self.command("sh", "-c").arg(line).env("PATH", path), "")
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
