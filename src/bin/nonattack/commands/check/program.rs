//! Runs the program under test once: with no shell, within limits, and leaving nothing behind.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    mem,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        RwLock,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{
    failure::{Failure, Result, path_name},
    system,
};

pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
const KEPT_STDERR_BYTES: usize = 1 << 11;

/// How often the clock, the program and interrupts are looked at while its pipes are quiet.
const POLL: Duration = Duration::from_millis(5);

/// A longer pause between two looks means that this process was stopped, as by SIGSTOP.
const SUSPENDED: Duration = Duration::from_millis(250);

/// How long output may take to arrive once the program has ended. Only a child that left the
/// process group can hold a pipe open for longer.
const DRAIN: Duration = Duration::from_millis(500);

pub struct Program {
    pub path: OsString,
    pub args: Vec<OsString>,
    pub time_limit: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

#[derive(Clone)]
pub struct Execution {
    pub ending: Ending,
    pub time: Duration,
    pub stdout: String,
    /// The end of it.
    pub stderr: String,
}

#[derive(Clone, Copy)]
enum Pipe {
    Stdout,
    Stderr,
}

/// A running program, which is ended with its children when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        system::end(&mut self.0);
        let _reaped = self.0.wait();
    }
}

impl Program {
    /// A run that could not be timed is made again. Ctrl-Z does not reach the program's own process
    /// group, so it ends every run, and only then suspends this process.
    pub fn run(&self, input: &str) -> Result<Execution> {
        static RUNS: RwLock<()> = RwLock::new(());
        loop {
            let running = RUNS.read();
            if let Some(run) = self.run_once(input)? {
                return Ok(run);
            }
            drop(running);
            if system::is_suspending() {
                let _none_is_running = RUNS.write();
                system::suspend();
            }
        }
    }

    fn run_once(&self, input: &str) -> Result<Option<Execution>> {
        let mut command = Command::new(&self.path);
        command
            .args(&self.args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        system::isolate(&mut command);
        let started = Instant::now();
        let running = Running(command.spawn().map_err(|error| self.cannot_start(&error))?);
        self.watch(running, input, started).map_err(|error| {
            Failure::new(
                format!("cannot go on running the program: {error}"),
                "try again, or with fewer --threads",
            )
        })
    }

    fn watch(
        &self,
        mut running: Running,
        input: &str,
        started: Instant,
    ) -> io::Result<Option<Execution>> {
        let mut output = Output::serve(&mut running.0, input)?;
        let mut time = started.elapsed().min(SUSPENDED);
        let ending = loop {
            output.receive(POLL);
            let status = running.0.try_wait()?;
            let before = mem::replace(&mut time, started.elapsed());
            if system::is_interrupted() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if time - before > SUSPENDED || system::is_suspending() {
                return Ok(None);
            } else if output.is_too_long() {
                break Ending::TooMuchOutput;
            } else if time > self.time_limit {
                break Ending::OutOfTime;
            } else if let Some(status) = status {
                break Ending::Exited(status);
            }
        };
        drop(running);
        while output.is_open && !output.is_too_long() && started.elapsed() < time + DRAIN {
            output.receive(POLL);
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let ending = if output.is_too_long() { Ending::TooMuchOutput } else { ending };
        Ok(Some(Execution {
            ending,
            time,
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }))
    }

    fn cannot_start(&self, error: &io::Error) -> Failure {
        let path = Path::new(&self.path);
        let name = path_name(Path::new(&self.path));
        let cure = match path.extension().and_then(|extension| extension.to_str()) {
            Some(
                "c" | "cc" | "cpp" | "cxx" | "rs" | "go" | "pas" | "java" | "kt" | "cs" | "hs",
            ) => {
                "this is a source file: compile it, and name the program that comes out".to_owned()
            }
            Some("py") => format!(
                "this is a source file: name its interpreter too, as in `-- python3 {name}`"
            ),
            Some("js" | "rb" | "pl" | "sh") => {
                "this is a source file: name its interpreter before it".to_owned()
            }
            _ if path.is_file() && path.components().count() == 1 => {
                format!("for the file in this folder, write ./{name}")
            }
            _ if path.is_file() => "check that it is a program, and may be executed".to_owned(),
            _ if name.contains(' ') => {
                "no shell is used, so give the program and each argument as separate words"
                    .to_owned()
            }
            _ => "check its name and folder".to_owned(),
        };
        Failure::new(format!("cannot start {name}: {error}"), cure)
    }
}

/// What a program has written. Each pipe has a thread, so that none can block another.
struct Output {
    chunks: Receiver<(Pipe, Vec<u8>)>,
    is_open: bool,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Output {
    fn serve(child: &mut Child, input: &str) -> io::Result<Self> {
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (sender, chunks) = mpsc::sync_channel(16);
        let input = input.to_owned();
        // A program need not read its input, so a failure to write it is none.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        forward(stdout, Pipe::Stdout, sender.clone())?;
        forward(stderr, Pipe::Stderr, sender)?;
        Ok(Self { chunks, is_open: true, stdout: Vec::new(), stderr: Vec::new() })
    }

    /// Takes in the next chunk, waiting at most this long.
    fn receive(&mut self, patience: Duration) {
        match self.chunks.recv_timeout(patience) {
            Ok((Pipe::Stdout, bytes)) => self.stdout.extend(bytes),
            Ok((Pipe::Stderr, bytes)) => {
                self.stderr.extend(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(KEPT_STDERR_BYTES));
            }
            Err(RecvTimeoutError::Timeout) => {}
            // The pipes close just before the program ends, so the wait for that is short.
            Err(RecvTimeoutError::Disconnected) if self.is_open => self.is_open = false,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(patience / 20),
        }
    }

    fn is_too_long(&self) -> bool {
        self.stdout.len() > MAX_OUTPUT_BYTES
    }
}

fn forward(
    mut reader: impl Read + Send + 'static,
    pipe: Pipe,
    sender: SyncSender<(Pipe, Vec<u8>)>,
) -> io::Result<()> {
    let pump = move || {
        let mut chunk = [0; 1 << 14];
        while let Ok(len @ 1..) = reader.read(&mut chunk)
            && sender.send((pipe, chunk[..len].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(pump).map(drop)
}
