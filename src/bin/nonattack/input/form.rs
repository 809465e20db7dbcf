//! What the user has said about a board file.

use super::{fields::Fields, marks::Marks, tokens::Area};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    Grid,
    Pairs,
    Groups,
    Roster,
    Squares,
    Marks,
}

impl Layout {
    pub const NAMES: &[(&str, Self)] = &[
        ("grid", Self::Grid),
        ("pairs", Self::Pairs),
        ("groups", Self::Groups),
        ("roster", Self::Roster),
        ("squares", Self::Squares),
        ("marks", Self::Marks),
    ];
}

/// What a number or a letter that is left out of a list of seats stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    Holes,
    None,
}

#[derive(Default)]
pub struct Form {
    /// Kings attack their neighbours, so for them each line must keep its place.
    pub is_for_kings: bool,
    pub layout: Layout,
    pub marks: Marks,
    pub area: Option<Area>,
    pub fields: Option<Fields>,
    /// A roster's fields of people who may not have the line's person.
    pub not_by: Option<Fields>,
    pub has_header: Option<bool>,
    pub gaps: Option<Gaps>,
}

impl Form {
    /// Whether a list's lines are read as fields, and not whole.
    pub fn has_fields(&self) -> bool {
        self.fields.is_some() || self.layout == Layout::Roster
    }

    pub fn has_several_fields(&self) -> bool {
        self.fields.as_ref().is_some_and(|fields| fields.letters().len() > 1)
    }

    pub fn chosen(&self) -> impl Iterator<Item = &Fields> {
        self.fields.iter().chain(&self.not_by)
    }
}
