//! Runs and measures whole processes.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
    time::{Duration, Instant},
};

/// Writes a file in the build's scratch folder.
pub fn scratch(name: &str, contents: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path
}

/// A program, its arguments, and the file that it reads as stdin.
pub struct Job {
    program: PathBuf,
    args: Vec<String>,
    input: PathBuf,
    /// The value of `NONATTACK_SIMD`, if it is set for this job.
    simd: Option<&'static str>,
}

impl Job {
    pub fn new(program: PathBuf, words: &str, input: &str) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let input = scratch(&format!("input-{}.txt", MADE.fetch_add(1, Ordering::Relaxed)), input);
        Self {
            program,
            args: words.split_whitespace().map(str::to_owned).collect(),
            input,
            simd: None,
        }
    }

    pub fn nonattack(words: &str, input: &str) -> Self {
        Self::new(env!("CARGO_BIN_EXE_nonattack").into(), words, input)
    }

    pub fn baseline(name: &str, input: &str) -> Self {
        let mut job = Self::new(env::current_exe().unwrap(), "baseline", input);
        job.args.push(name.to_owned());
        job
    }

    pub fn with_simd(mut self, simd: &'static str) -> Self {
        self.simd = Some(simd);
        self
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.simd.map(|simd| ("NONATTACK_SIMD", simd)));
        command.args(&self.args).stdin(fs::File::open(&self.input).unwrap());
        command
    }

    pub fn output(&self) -> String {
        String::from_utf8(self.command().output().unwrap().stdout).unwrap()
    }

    pub fn seconds(&self) -> f64 {
        let mut command = self.command();
        let started = Instant::now();
        assert!(command.stdout(Stdio::null()).status().unwrap().success());
        started.elapsed().as_secs_f64()
    }

    /// The peak of resident memory, as Linux last reported it before the process ended.
    pub fn peak_mib(&self) -> Option<f64> {
        let mut child = self.command().stdout(Stdio::null()).spawn().unwrap();
        let mut peak = None;
        while child.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
            peak = kib.map(|kib| kib.parse::<f64>().unwrap() / 1024.0).or(peak);
            thread::sleep(Duration::from_millis(1));
        }
        peak
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.input);
    }
}
