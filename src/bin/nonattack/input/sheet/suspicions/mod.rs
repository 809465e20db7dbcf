//! Tests of the grammar's reading. Each can only refuse it, so their order means nothing, and a file
//! that is answered gives the same board without them.

mod forms;
mod lines;
mod spacing;

use super::{layout::Layout, refusals::Doubt, side::Side};
use crate::failure::{Failure, Result};

pub enum Suspicion {
    /// What a line may do, and a test of each line. `--cells` settles it.
    Line(&'static str, fn(&Side, usize) -> bool),
    /// That the file is of another form, which `--cells` denies.
    Form(fn(&Layout) -> Option<Failure>),
    /// That the board's own cells do not say all that was meant.
    Cells(fn(&Layout) -> Option<Failure>),
}

pub const SUSPICIONS: &[Suspicion] = &[
    Suspicion::Line("be the sums", lines::is_sums),
    Suspicion::Line("label the others", lines::is_labels),
    Suspicion::Line("be for notes or sums", lines::has_a_margin_word),
    Suspicion::Line("be labels or sums, as it alone has no label", lines::lacks_a_label),
    Suspicion::Line("be a note or a title", lines::has_an_odd_name),
    Suspicion::Line("hold more marks", lines::is_aside_with_marks),
    Suspicion::Form(forms::a_line_for_each_square),
    Suspicion::Form(forms::a_row_with_another_separator),
    Suspicion::Form(forms::a_wrapped_print),
    Suspicion::Cells(forms::a_shortened_print),
    Suspicion::Cells(forms::no_seat_beside_the_taken),
    Suspicion::Cells(spacing::a_blank_in_one_column),
    Suspicion::Cells(spacing::spaces_as_marks),
    Suspicion::Cells(spacing::a_dropped_aisle),
    Suspicion::Cells(spacing::a_wide_space),
];

/// Refuses a reading, or returns the doubts that will. An area that `is_given` has no edges to doubt.
pub(super) fn raised(table: &[Suspicion], layout: &Layout, is_given: bool) -> Result<Vec<Doubt>> {
    let mut doubts = Vec::new();
    for suspicion in table {
        match *suspicion {
            Suspicion::Line(..) | Suspicion::Form(_) if is_given => {}
            Suspicion::Form(test) | Suspicion::Cells(test) => test(layout).map_or(Ok(()), Err)?,
            Suspicion::Line(may, test) => {
                for side @ &Side { sheet, axis, .. } in &layout.sides {
                    let used = sheet.whole().lines(axis).filter(|&at| !sheet.is_empty(axis, at));
                    let suspects = used.filter(|&at| test(side, at));
                    doubts.extend(suspects.map(|at| Doubt { axis, at, may }));
                }
            }
        }
    }
    Ok(doubts)
}
