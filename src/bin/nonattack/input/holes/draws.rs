//! Holes in the forms in which `sample` and `list` write placements.

use super::{Found, Numbers};
use crate::{
    failure::{Failure, Place, Result, quoted},
    input::{
        document::Document,
        lists::listed_in,
        records::{Records, Splitting},
        spelling::folded,
    },
    labelled::NOTHING,
};

/// Adds the pairs of a draw, and says whether the document is one.
pub fn read(document: Document, found: &mut Found) -> Result<bool> {
    Ok(read_csv(document, found)? || read_json(document, found)? || read_text(document, found)?)
}

fn read_csv(document: Document, found: &mut Found) -> Result<bool> {
    let mut records = Records::new(document, Splitting::Fields);
    let is_header =
        |cells: &[String]| cells.iter().map(|cell| folded(cell)).eq(["placement", "row", "column"]);
    if !records.by_ref().take(2).any(|line| line.is_ok_and(|line| is_header(&line.cells))) {
        return Ok(false);
    }
    for line in records {
        let line = line?;
        let added = match &line.cells[..] {
            cells if is_header(cells) => Ok(()),
            [_, row, column] => found.add(unguarded(row), unguarded(column), Numbers::Labels),
            cells => Err(not_a_pair(&cells.join(","))),
        };
        added.map_err(|failure| failure.at(line.place))?;
    }
    Ok(true)
}

/// A name without the `'` that keeps a spreadsheet from running it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| name.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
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

/// Every line is `Row: Column`. A name may hold a colon too, so the cut with most known names wins.
fn read_text(document: Document, found: &mut Found) -> Result<bool> {
    let lines = || {
        (1..)
            .zip(document.text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with("# "))
    };
    let cut = |line: &'_ str, found: &Found| {
        let known = |at: usize| {
            usize::from(found.rows.knows(&line[..at]))
                + usize::from(found.columns.knows(&line[at + 2..]))
        };
        line.match_indices(": ").map(|(at, _)| (known(at), at)).max()
    };
    let cuts: Option<Vec<(usize, usize)>> = lines().map(|(_, line)| cut(line, found)).collect();
    let Some(cuts) = cuts.filter(|cuts| {
        cuts.iter().any(|&(known, _)| known > 0) || !document.text.contains([',', ';', '\t'])
    }) else {
        return Ok(false);
    };
    for ((line, text), (_, at)) in lines().zip(cuts) {
        let row = &text[..at];
        let column = &text[at + 2..];
        // People type `Ann: Bo, Cy` too.
        let is_one =
            found.columns.knows(column) || !listed_in(column).any(|name| found.columns.knows(name));
        let columns = if is_one { vec![column] } else { listed_in(column).collect() };
        for column in columns.into_iter().filter(|&column| column != NOTHING) {
            found
                .add(row, column, Numbers::Labels)
                .map_err(|failure| failure.at(Place { line, column: None }))?;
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
