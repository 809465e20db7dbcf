//! A cell of a list, or several that are joined into one name.

#[derive(Clone)]
pub struct Cell<'a> {
    /// A part of the document.
    pub first: &'a str,
    /// As it was written.
    pub joined: Option<String>,
}

impl<'a> Cell<'a> {
    pub fn of(first: &'a str) -> Self {
        Self { first, joined: None }
    }

    pub fn text(&self) -> &str {
        self.joined.as_deref().unwrap_or(self.first)
    }
}
