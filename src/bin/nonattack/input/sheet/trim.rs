//! The part of a refused board that holds nothing but marks.

use super::{account::refuse_coordinates, edges::NAME_THE_CELLS, layout::Layout, line::Marked};
use crate::input::{judge::Premise, tokens::Area};

/// What is left when edges with unknown cells are cut off, the worst first. It is offered only if
/// that loses no data: most cells of each line that goes are text, and the rest is a board.
pub fn clean_part(marked: &Marked, layout: &Layout) -> Option<Premise> {
    let sheet = marked.sheet;
    let text_share = |rows: &[usize], columns: &[usize]| {
        let words =
            rows.iter().flat_map(|&row| columns.iter().map(move |&at| sheet.rows[row].word(at)));
        let texts = words.filter(|&word| !word.is_empty() && marked.meaning(word).is_none());
        texts.count() as f64 / (rows.len() * columns.len()) as f64
    };
    let mut rows = &layout.rows[..];
    let mut columns = &layout.columns[..];
    let area = loop {
        let ((top, below), (bottom, above)) = rows.split_first().zip(rows.split_last())?;
        let ((left, after), (right, before)) = columns.split_first().zip(columns.split_last())?;
        let cuts = [
            (text_share(&[*top], &layout.columns), text_share(&[*top], columns), below, columns),
            (text_share(&layout.rows, &[*left]), text_share(rows, &[*left]), rows, after),
            (text_share(&layout.rows, &[*right]), text_share(rows, &[*right]), rows, before),
            (
                text_share(&[*bottom], &layout.columns),
                text_share(&[*bottom], columns),
                above,
                columns,
            ),
        ];
        let (of_whole_line, of_what_is_left);
        (of_whole_line, of_what_is_left, rows, columns) =
            cuts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        if of_what_is_left == 0.0 {
            break Area { rows: *top..bottom + 1, columns: *left..right + 1 };
        } else if of_whole_line <= 0.5 {
            return None;
        }
    };
    let part = Layout::of(marked, area, true);
    let is_clean = part.words(sheet).all(|word| marked.meaning(word).is_some());
    let cells = sheet.as_numbered(&part.area);
    (is_clean && part.area != layout.area && refuse_coordinates(sheet, &part).is_ok()).then(|| {
        Premise {
            place: sheet.cell(part.area.rows.start, part.area.columns.start).0,
            maybe: "the lines with such cells may be no part of the board".to_owned(),
            cure: NAME_THE_CELLS,
            options: Some(format!("--cells {cells}")),
        }
    })
}
