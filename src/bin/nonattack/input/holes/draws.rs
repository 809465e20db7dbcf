//! Holes in the forms in which `sample` and `list` write placements.

use super::found::{Found, HoleKind};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        directory::{Directory, Numbers},
        text::{Document, spelling::folded},
        tokens::{Record, Records, Splitting},
    },
    labelled::{NO_PIECES, NOTHING},
};

/// No name has more colons than this. It bounds the work on a line.
const MOST_COLONS: usize = 8;

/// Adds the pairs of a draw, and says whether the document is one.
pub fn read(document: Document, found: &mut Found) -> Result<bool> {
    Ok(read_csv(document, found)?
        || read_json(document, found)?
        || read_drawn(document, found)?
        || read_text(document, found)?)
}

fn add(document: Document, line: &str, pair: &[&str], found: &mut Found) -> Result<()> {
    let added = match pair {
        [row, column] => found.add(row, column, Numbers::Labels),
        _ => Err(Failure::new(
            format!("{} is not a pair", quoted(&pair.join(","))),
            "give the draw as it was written",
        )),
    };
    added.map_err(|failure| failure.at(document.place(line).whole_line()))
}

fn read_csv(document: Document, found: &mut Found) -> Result<bool> {
    let is_header =
        |it: &Record| it.cells.iter().map(|cell| folded(cell)).eq(["placement", "row", "column"]);
    let Ok(mut records) = Records::new(document.text, Splitting::Fields) else { return Ok(false) };
    if !records.by_ref().take(2).flatten().any(|line| is_header(&line)) {
        return Ok(false);
    }
    for line in records.filter(|line| !line.as_ref().is_ok_and(is_header)) {
        let cells = line?.cells;
        let pair = Vec::from_iter(cells[1..].iter().map(|cell| unguarded(cell, found)));
        add(document, cells[0], &pair, found)?;
    }
    Ok(true)
}

/// A name without the `'` that keeps a spreadsheet from running it.
fn unguarded<'a>(cell: &'a str, found: &Found) -> &'a str {
    let is_guarded = |name: &&str| name.starts_with(['=', '+', '-', '@']) && !found.knows(cell);
    cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell)
}

/// Pairs of numbers alone are left to be read as coordinates.
fn read_json(document: Document, found: &mut Found) -> Result<bool> {
    let mut rest = document.text.trim();
    if !rest.strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('['))
        || !rest.contains('"')
    {
        return Ok(false);
    }
    let mut pair: Vec<String> = Vec::new();
    loop {
        rest = rest.trim_start_matches(['[', ',', ' ', '\t', '\n']);
        if let Some(after) = rest.strip_prefix(']') {
            if !pair.is_empty() {
                add(document, rest, &Vec::from_iter(pair.iter().map(String::as_str)), found)?;
            }
            (pair, rest) = (Vec::new(), after);
        } else if let Some((value, after)) = json_value(rest) {
            pair.push(value);
            rest = after;
        } else if rest.is_empty() && pair.is_empty() {
            return Ok(true);
        } else {
            return add(document, rest, &[rest], found).map(|()| true);
        }
    }
}

/// The string or the whole number that starts a text, and what follows it.
fn json_value(text: &str) -> Option<(String, &str)> {
    let Some(inside) = text.strip_prefix('"') else {
        let (number, after) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
        return (!number.is_empty()).then(|| (number.to_owned(), after));
    };
    let (mut units, mut rest) = (Vec::new(), inside.chars());
    loop {
        match rest.next()? {
            '"' => return Some((String::from_utf16_lossy(&units), rest.as_str())),
            '\\' => units.push(match rest.next()? {
                'u' => u16::from_str_radix(&String::from_iter(rest.by_ref().take(4)), 16).ok()?,
                'n' | 'r' | 't' => ' ' as u16,
                escaped => escaped as u16,
            }),
            plain => units.extend_from_slice(plain.encode_utf16(&mut [0; 2])),
        }
    }
}

/// Each placement is the board with its pieces, which may have labels left of it and a line above.
fn read_drawn(document: Document, found: &mut Found) -> Result<bool> {
    let (text, height, width) = (document.text, found.rows.len, found.columns.len);
    let is_square = |it: char| "#.KR".contains(it);
    let mut pieces = Vec::new();
    let mut is_row = |row: usize, line: &str| {
        let mut rest = line.trim();
        for column in (0..width).rev() {
            pieces.extend(rest.ends_with(['K', 'R']).then_some((row, column)));
            let Some(before) = rest.strip_suffix(is_square) else { return false };
            rest = before.trim_end();
        }
        let is_its_label = || found.rows.find(rest, Numbers::Labels).is_ok_and(|it| it == row);
        rest.is_empty() || found.rows.labels.is_aisle(row) || is_its_label()
    };
    let is_drawing = text.trim_end().split("\n\n").all(|drawing| {
        let lines: Vec<&str> = drawing.lines().filter(|line| !line.trim().is_empty()).collect();
        let header = usize::from(found.columns.has_labels() && lines.len() > height);
        lines.len() == header + height && (0..height).all(|row| is_row(row, lines[header + row]))
    });
    if is_drawing && (!pieces.is_empty() || found.kind == HoleKind::Past) {
        pieces.into_iter().for_each(|square| found.add_square(square));
        return Ok(true);
    } else if text.contains('#')
        && text.contains(['K', 'R'])
        && text.chars().all(|it| is_square(it) || it == '\n')
    {
        let what = format!("this drawing is not of a board of {height} x {width}");
        return Err(document.refusal(text, what, "give a draw on this board, or its pairs as CSV"));
    }
    Ok(false)
}

/// Every line is `Row: Column`. A name may hold a colon too, so the cut with most known names wins.
fn read_text(document: Document, found: &mut Found) -> Result<bool> {
    let known = |&(row, column): &(&str, &str)| {
        usize::from(found.rows.knows(row)) + usize::from(found.columns.knows(column))
    };
    let mut pairs = Vec::new();
    for line in document.text.lines().map(str::trim).filter(|it| !["", NO_PIECES].contains(it)) {
        let colons = line.match_indices(": ").take(MOST_COLONS);
        let cut =
            colons.map(|(at, colon)| (&line[..at], &line[at + colon.len()..])).max_by_key(known);
        let is_comment =
            line.starts_with("# ") && !cut.is_some_and(|(row, _)| found.rows.knows(row));
        match cut {
            _ if is_comment => {}
            Some(cut) => pairs.push(cut),
            None => return Ok(false),
        }
    }
    if pairs.iter().all(|pair| known(pair) == 0) && document.text.contains([',', ';', '\t']) {
        return Ok(false);
    }
    for (row, cell) in pairs {
        for column in columns_in(cell, &found.columns) {
            add(document, row, &[row, column], found)?;
        }
    }
    Ok(true)
}

/// People type `Ann: Bo, Cy` too, but one who has left may have a comma in their name.
fn columns_in<'a>(cell: &'a str, columns: &Directory) -> Vec<&'a str> {
    match columns.names_in(cell) {
        names if names.iter().any(|name| columns.knows(name)) => names,
        _ if cell.starts_with('(') && cell.trim_matches(['(', ')']) == NOTHING => Vec::new(),
        _ => vec![cell],
    }
}
