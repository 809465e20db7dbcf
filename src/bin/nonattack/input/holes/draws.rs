//! Holes in the forms in which `sample` and `list` write placements.

use super::found::{Found, HoleKind};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        directory::{Directory, Numbers},
        listed::listed_in,
        text::{Document, spelling::folded},
        tokens::{Records, Splitting},
    },
    labelled::{NO_PIECES, NOTHING},
};

/// Adds the pairs of a draw, and says whether the document is one.
pub fn read(document: Document, found: &mut Found) -> Result<bool> {
    for read in [read_csv, read_json, read_drawn, read_text] {
        if read(document, found)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn read_csv(document: Document, found: &mut Found) -> Result<bool> {
    let mut top = document.text.trim_start().lines().take(2);
    if !top.any(|line| line.to_lowercase().contains("placement")) {
        return Ok(false);
    }
    let mut records = Records::new(document.text, Splitting::Fields)?;
    let is_header =
        |cells: &[&str]| cells.iter().map(|cell| folded(cell)).eq(["placement", "row", "column"]);
    if !records.by_ref().take(2).any(|line| line.is_ok_and(|line| is_header(&line.cells))) {
        return Ok(false);
    }
    for line in records {
        let line = line?;
        let added = match &line.cells[..] {
            cells if is_header(cells) => Ok(()),
            [_, row, column] => {
                let row = unguarded(row, &found.rows);
                found.add(row, unguarded(column, &found.columns), Numbers::Labels)
            }
            cells => Err(not_a_pair(&cells.join(","))),
        };
        added.map_err(|failure| failure.at(line.place))?;
    }
    Ok(true)
}

/// A name without the `'` that keeps a spreadsheet from running it.
fn unguarded<'a>(cell: &'a str, side: &Directory) -> &'a str {
    let is_guarded = |name: &&str| name.starts_with(['=', '+', '-', '@']) && !side.knows(cell);
    cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell)
}

/// Pairs of numbers alone are left to be read as coordinates.
fn read_json(document: Document, found: &mut Found) -> Result<bool> {
    let mut rest = document.text.trim_start();
    if !rest.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['))
        || !rest.contains('"')
    {
        return Ok(false);
    }
    let mut pair = Vec::new();
    while let Some(next) = rest.chars().next() {
        let at = |failure: Failure| failure.at(document.place(rest));
        let mut len = next.len_utf8();
        match next {
            '[' | ',' | ' ' | '\t' | '\n' => {}
            ']' => match &std::mem::take(&mut pair)[..] {
                [] => {}
                [row, column] => {
                    found.add(String::as_str(row), column, Numbers::Labels).map_err(at)?
                }
                other => return Err(at(not_a_pair(&other.join(",")))),
            },
            _ => {
                let (value, written) = json_value(rest).ok_or_else(|| at(not_a_pair(rest)))?;
                pair.push(value);
                len = written;
            }
        }
        rest = &rest[len..];
    }
    if pair.is_empty() {
        Ok(true)
    } else {
        Err(not_a_pair(&pair.join(",")).at(document.place(rest)))
    }
}

/// The string or the whole number that starts a text, and its length there.
fn json_value(text: &str) -> Option<(String, usize)> {
    let Some(inside) = text.strip_prefix('"') else {
        let len = text.find(|it: char| !it.is_ascii_digit()).filter(|&len| len > 0)?;
        return Some((text[..len].to_owned(), len));
    };
    let mut units: Vec<u16> = Vec::new();
    let mut rest = inside.chars();
    loop {
        let character = match rest.next()? {
            '"' => {
                return Some((String::from_utf16_lossy(&units), text.len() - rest.as_str().len()));
            }
            '\\' => match rest.next()? {
                'u' => {
                    units.push(
                        u16::from_str_radix(&rest.by_ref().take(4).collect::<String>(), 16).ok()?,
                    );
                    continue;
                }
                'n' | 'r' | 't' => ' ',
                escaped => escaped,
            },
            plain => plain,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
}

/// Each placement is the board with its pieces, which may have labels left of it and a line above.
fn read_drawn(document: Document, found: &mut Found) -> Result<bool> {
    let (height, width) = (found.rows.len, found.columns.len);
    let is_square = |it: char| "#.KR".contains(it);
    let mut pieces = Vec::new();
    let is_drawing = document.text.trim_end().split("\n\n").all(|drawing| {
        let lines: Vec<&str> = drawing.lines().filter(|line| !line.trim().is_empty()).collect();
        let header = lines
            .len()
            .checked_sub(height)
            .filter(|&it| it <= usize::from(found.columns.has_labels()));
        header.is_some_and(|header| {
            lines[header..].iter().enumerate().all(|(row, line)| {
                let mut rest = line.trim_end();
                for column in (0..width).rev() {
                    pieces.extend(rest.ends_with(['K', 'R']).then_some((row, column)));
                    let Some(before) = rest.strip_suffix(is_square) else { return false };
                    rest = before.trim_end();
                }
                rest.is_empty()
                    || found.rows.labels.is_aisle(row)
                    || found.rows.find(rest.trim(), Numbers::Labels).is_ok_and(|it| it == row)
            })
        })
    });
    let text = document.text;
    if is_drawing && (!pieces.is_empty() || found.kind == HoleKind::Past) {
        pieces.into_iter().for_each(|square| found.add_square(square));
        Ok(true)
    } else if text.contains('#')
        && text.contains(['K', 'R'])
        && text.chars().all(|it| is_square(it) || it == '\n')
    {
        let what = format!("this drawing is not of a board of {height} x {width}");
        Err(Failure::new(what, "give a draw on this board, or its pairs as CSV").at(Place::line(1)))
    } else {
        Ok(false)
    }
}

/// Every line is `Row: Column`. A name may hold a colon too, so the cut with most known names wins.
fn read_text(document: Document, found: &mut Found) -> Result<bool> {
    let mut pairs = Vec::new();
    for line in document.text.lines().map(str::trim).filter(|it| !["", NO_PIECES].contains(it)) {
        let cuts =
            line.match_indices(": ").map(|(at, colon)| (&line[..at], &line[at + colon.len()..]));
        let known = |(row, column)| {
            usize::from(found.rows.knows(row)) + usize::from(found.columns.knows(column))
        };
        match cuts.max_by_key(|&cut| known(cut)) {
            cut if line.starts_with("# ") && !cut.is_some_and(|(row, _)| found.rows.knows(row)) => {
            }
            Some(cut) => pairs.push((cut, known(cut))),
            None => return Ok(false),
        }
    }
    if pairs.iter().all(|&(_, known)| known == 0) && document.text.contains([',', ';', '\t']) {
        return Ok(false);
    }
    for ((row, column), _) in pairs {
        // People type `Ann: Bo, Cy` too.
        let is_known = |name: &str| found.columns.knows(name);
        let is_one = is_known(column) || !listed_in(column).any(is_known);
        let mut columns = if is_one { vec![column] } else { listed_in(column).collect() };
        columns.retain(|it| {
            is_known(it) || it.trim_matches(['(', ')']) != NOTHING || !it.starts_with('(')
        });
        for column in columns {
            let added = found.add(row, column, Numbers::Labels);
            added.map_err(|failure| failure.at(document.place(row).whole_line()))?;
        }
    }
    Ok(true)
}

fn not_a_pair(text: &str) -> Failure {
    Failure::new(
        format!("{} is not a pair of a draw", quoted(text)),
        "give the draw as it was written",
    )
}
