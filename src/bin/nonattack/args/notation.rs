//! The formats that every question about placements has.

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Text,
    Csv,
    Json,
}

impl Notation {
    pub const NAMES: &[(&str, Self)] =
        &[("text", Self::Text), ("csv", Self::Csv), ("json", Self::Json)];
}
