//! Holes in the forms in which `sample` and `list` write placements.

use super::found::{Found, HoleKind};
use crate::{
    failure::{Failure, Result},
    input::{
        directory::Numbers,
        text::{Document, spelling::folded},
        tokens::{Record, Records, Splitting},
    },
    labelled::{NO_PIECES, NOTHING},
};

/// No name has more colons than this. It bounds the work on a line.
const MOST_COLONS: usize = 8;

/// Adds the pairs of a draw, and says whether the document is one.
pub fn read(document: Document, found: &mut Found) -> Result<bool> {
    let is_for_programs = read_csv(document, found)? || read_json(document, found)?;
    Ok(is_for_programs || read_drawn(document, found) || read_text(document, found)?)
}

/// The `line` is any part of the document that lies on the pair's line.
fn add(document: Document, line: &str, pair: &[&str], found: &mut Found) -> Result<()> {
    let added = match pair {
        [row, column] => found.add(row, column, Numbers::Labels),
        _ => Err(Failure::of(&pair.join(","), "is not a pair", "give the draw as it was written")),
    };
    added.map_err(|failure| failure.at(document.line_of(line)))
}

fn read_csv(document: Document, found: &mut Found) -> Result<bool> {
    let is_header = |line: &Record| folded(&line.cells.join(",")) == "placement,row,column";
    let Ok(mut records) = Records::new(document.text, Splitting::Fields) else { return Ok(false) };
    let is_a_draw = records.by_ref().take(2).flatten().any(|line| is_header(&line));
    for line in records.take_while(|_| is_a_draw).filter(|it| !it.as_ref().is_ok_and(is_header)) {
        let cells = line?.cells;
        add(document, cells[0], &cells[1..], found)?;
    }
    Ok(is_a_draw)
}

/// Pairs of numbers alone are left to be read as coordinates.
fn read_json(document: Document, found: &mut Found) -> Result<bool> {
    let between = |text| str::trim_start_matches(text, ['[', ',', ' ', '\t', '\n']);
    let mut rest = between(document.text);
    let is_nested = document.text[..document.offset(rest)].matches('[').count() > 1;
    let is_json = is_nested && rest.contains('"');
    while is_json && !rest.is_empty() {
        let mut pair: Vec<String> = Vec::new();
        while let Some((value, after)) = json_value(rest) {
            pair.push(value);
            rest = between(after);
        }
        let unclosed = || document.refusal(rest, "is not JSON", "give the draw as it was written");
        let after = rest.strip_prefix(']').ok_or_else(unclosed)?;
        if !pair.is_empty() {
            add(document, rest, &Vec::from_iter(pair.iter().map(String::as_str)), found)?;
        }
        rest = between(after);
    }
    Ok(is_json)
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
fn read_drawn(document: Document, found: &mut Found) -> bool {
    let (height, width) = (found.rows.len, found.columns.len);
    let mut pieces = Vec::new();
    let mut is_row = |row: usize, line: &str| {
        let mut rest = line.trim();
        for column in (0..width).rev() {
            pieces.extend(rest.ends_with(['K', 'R']).then_some((row, column)));
            let Some(before) = rest.strip_suffix(['#', '.', 'K', 'R']) else { return false };
            rest = before.trim_end();
        }
        let is_its_label = || found.rows.find(rest, Numbers::Labels).is_ok_and(|it| it == row);
        rest.is_empty() || found.rows.labels.is_aisle(row) || is_its_label()
    };
    let is_drawing = document.text.trim_end().split("\n\n").all(|drawing| {
        let lines: Vec<&str> = drawing.lines().filter(|line| !line.trim().is_empty()).collect();
        let header = usize::from(found.columns.has_labels() && lines.len() > height);
        lines.len() == header + height && (0..height).all(|row| is_row(row, lines[header + row]))
    });
    let is_a_draw = is_drawing && (!pieces.is_empty() || found.kind == HoleKind::Past);
    pieces.into_iter().filter(|_| is_a_draw).for_each(|square| found.add_square(square));
    is_a_draw
}

/// Every line is `Row: Column`. A name may hold a colon too, so the cut with most known names wins.
fn read_text(document: Document, found: &mut Found) -> Result<bool> {
    let known = |&(row, column): &(&str, &str)| {
        usize::from(found.rows.knows(row)) + usize::from(found.columns.knows(column))
    };
    let mut pairs = Vec::new();
    for line in document.text.lines().map(str::trim).filter(|it| !["", NO_PIECES].contains(it)) {
        let colons = line.match_indices(": ").take(MOST_COLONS);
        let cuts = colons.map(|(at, colon)| (&line[..at], &line[at + colon.len()..]));
        match cuts.max_by_key(known) {
            cut if line.starts_with("# ") && cut.is_none_or(|it| !found.rows.knows(it.0)) => {}
            Some(cut) => pairs.push(cut),
            None => return Ok(false),
        }
    }
    if pairs.iter().all(|pair| known(pair) == 0) && document.text.contains([',', ';', '\t']) {
        return Ok(false);
    }
    for (row, cell) in pairs {
        // People type `Ann: Bo, Cy` too, but one who has left may have a comma in their name.
        let columns = match found.columns.names_in(cell) {
            names if names.iter().any(|name| found.columns.knows(name)) => names,
            _ if cell.starts_with('(') && cell.trim_matches(['(', ')']) == NOTHING => Vec::new(),
            _ => vec![cell],
        };
        columns.into_iter().try_for_each(|column| add(document, row, &[row, column], found))?;
    }
    Ok(true)
}
