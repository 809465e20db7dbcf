//! What `--estimate` prints.

use std::time::Duration;

use super::{
    names::json_string,
    units::{bytes_in_words, time_in_words},
};

pub struct Forecast<'a> {
    pub method: &'a str,
    pub time: Duration,
    pub bytes: u64,
}

impl Forecast<'_> {
    pub fn text(&self) -> String {
        let time = time_in_words(self.time);
        let memory = bytes_in_words(self.bytes);
        format!("method: {}\ntime:   {time}\nmemory: {memory}\n", self.method)
    }

    pub fn json(&self) -> String {
        let method = json_string(self.method);
        let seconds = self.time.as_secs_f64();
        format!("{{\"method\": {method}, \"seconds\": {seconds}, \"bytes\": {}}}\n", self.bytes)
    }
}
