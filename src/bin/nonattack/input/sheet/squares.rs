//! Marks to squares. Whatever could be read in two ways is refused.

use nonattack::Board;

use super::{
    account::{Account, NAME_THE_CELLS},
    area::{Area, column_name},
    cells::{Row, Sheet, Word, usual_len},
    layout::Layout,
    marks::Marks,
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{dialect::Dialect, headings::heads_sums, spelling::refuse_lossy},
    labelled::{Labelled, Labels},
};

const NAME_THE_MARKS: &str = "say what the marks mean with --usable or --blocked";

pub struct Squares<'a> {
    pub sheet: &'a Sheet<'a>,
    pub layout: &'a Layout,
    /// Both sides' marks, and those that the user named.
    pub marks: &'a Marks,
    pub named: Option<&'a Marks>,
}

impl Squares<'_> {
    pub fn board(&self) -> Result<Board> {
        let Layout { rows, columns, .. } = self.layout;
        if rows.is_empty() || columns.is_empty() {
            let cure = format!("give a board with marks in it, or {NAME_THE_MARKS}");
            return Err(Failure::new("every cell of the board is empty", cure));
        }
        let meanings = self.marks.meanings(self.sheet);
        let mut occurs = vec![false; self.sheet.words.len()];
        self.layout.cells().for_each(|cell| occurs[self.word(cell).index()] = true);
        let present: Vec<&str> = self
            .sheet
            .words
            .iter()
            .zip(occurs)
            .filter(|(_, occurs)| *occurs)
            .map(|(word, _)| word.as_str())
            .collect();

        self.refuse_absent_marks(&present)?;
        self.refuse_ragged_rows()?;
        let is_unknown = |cell| meanings[self.word(cell).index()].is_none();
        if let Some(cell) = self.layout.cells().find(|&cell| is_unknown(cell)) {
            return Err(self.unknown_mark(cell, is_unknown));
        }
        self.marks.all().try_for_each(refuse_lossy)?;
        self.refuse_spaces_as_marks(present.len())?;
        let usable = |row: usize, column: usize| {
            meanings[self.word((rows[row], columns[column])).index()] == Some(true)
        };
        Ok(Board::from_fn(rows.len(), columns.len(), usable)?)
    }

    fn word(&self, (row, column): (usize, usize)) -> Word {
        self.sheet.rows[row].word(column)
    }

    /// A named mark that is not there was probably mistyped, and its squares would change sides.
    fn refuse_absent_marks(&self, present: &[&str]) -> Result<()> {
        let mut named = self.named.iter().flat_map(|marks| marks.all());
        let absent = named.find(|mark| !mark.is_empty() && !present.contains(mark));
        let first = self.layout.cells().find(|&cell| !self.word(cell).is_empty());
        let (Some(absent), Some((row, column))) = (absent, first) else { return Ok(()) };
        let (place, found) = self.sheet.cell(row, column);
        let what = format!(
            "the board has {} here, and the mark {} nowhere",
            quoted(found),
            quoted(absent)
        );
        Err(Failure::new(what, "name only marks that it has, as whole cells").at(place))
    }

    /// Empty cells may be left off the end of a line, but no mark may lie past the header's.
    fn refuse_ragged_rows(&self) -> Result<()> {
        let sheet = self.sheet;
        let Layout { rows, area, .. } = self.layout;
        let usual = usual_len(&sheet.rows[area.rows.clone()], |row| usize::from(!row.is_empty()));
        let width = self.layout.header_len(sheet).filter(|_| sheet.dialect.has_empty_cells());
        let is_ragged = |&&at: &&usize| match (&sheet.rows[at], width) {
            (row, Some(width)) => row.words.len().min(area.columns.end) > width.max(usual),
            (row, None) => {
                !sheet.dialect.has_empty_cells()
                    && row.len.min(area.columns.end) != usual.min(area.columns.end)
            }
        };
        let Some(&row) = rows.iter().find(is_ragged) else { return Ok(()) };
        let line = sheet.text[sheet.rows[row].span.clone()].trim();
        let cells = counted(sheet.rows[row].len, "cell");
        let what = format!(
            "the row {} has {cells}, but the board's rows have {}",
            quoted(line),
            width.unwrap_or(usual)
        );
        let others = if row - area.rows.start < area.rows.end - 1 - row {
            row + 1..area.rows.end
        } else {
            area.rows.start..row
        };
        let others = Area {
            rows: others,
            columns: area.columns.start.min(usual - 1)..area.columns.end.min(usual),
        };
        let cure = format!("make the rows equally long{}", self.or_cells(Some(others)));
        Err(Failure::new(what, cure).at(sheet.cell(row, 0).0.whole_line()))
    }

    fn unknown_mark(
        &self,
        (row, column): (usize, usize),
        is_unknown: impl Fn((usize, usize)) -> bool,
    ) -> Failure {
        let (place, found) = self.sheet.cell(row, column);
        let cell = format!("cell {}{}", column_name(column), self.sheet.rows[row].number + 1);
        let known = self.marks.all().map(quoted).collect::<Vec<_>>().join(" and ");
        let holds = format!("{cell} holds {}, but the marks are {known}", quoted(found));
        let unknown =
            self.layout.cells().filter(|&cell| is_unknown(cell)).map(|cell| self.word(cell));
        let are_one_word =
            unknown.filter(|word| !word.is_empty()).all(|word| word == self.word((row, column)));
        let clean = self.without(is_unknown);
        let (what, cure) = match found {
            "" => (
                format!("{cell} is empty, a missing value beside {known}"),
                "fill it in, or add the empty cell to --usable or --blocked with a comma at the end",
            ),
            "..." | "…" | ".." => {
                return Failure::new(
                    format!("{holds}: the matrix was shortened"),
                    "save all of it",
                )
                .at(place);
            }
            _ if found.parse::<f64>().is_ok() => {
                (format!("{holds}, not weights or sums"), "correct it")
            }
            _ if clean.is_some() && !are_one_word => (holds, "correct it"),
            _ => (holds, "correct it, or list every mark in --usable or --blocked, with commas"),
        };
        Failure::new(what, format!("{cure}{}", self.or_cells(clean))).at(place)
    }

    /// The area that is left when edges with unknown cells are cut off, the worst first. It ends
    /// above a row of nothing else, such as the header of a second board.
    fn without(&self, is_unknown: impl Fn((usize, usize)) -> bool) -> Option<Area> {
        let mut rows = &self.layout.rows[..];
        let mut columns = &self.layout.columns[..];
        let share = |rows: &[usize], columns: &[usize]| {
            let cells =
                rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
            cells.filter(|&cell| is_unknown(cell)).count() as f64
                / (rows.len() * columns.len()) as f64
        };
        let is_header = |at: &usize| share(&rows[*at..=*at], columns) == 1.0 && columns.len() > 1;
        rows = &rows[..(1..rows.len()).find(is_header).unwrap_or(rows.len())];
        while let ([top, .., bottom] | [top @ bottom], [left, .., right] | [left @ right]) =
            (rows, columns)
        {
            let cuts = [
                (share(&[*top], columns), &rows[1..], columns),
                (share(rows, &[*left]), rows, &columns[1..]),
                (share(rows, &[*right]), rows, &columns[..columns.len() - 1]),
                (share(&[*bottom], columns), &rows[..rows.len() - 1], columns),
            ];
            let worst = cuts.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
            if worst.0 == 0.0 {
                let is_clean = share(rows, columns) == 0.0;
                return is_clean
                    .then(|| Area { rows: *top..bottom + 1, columns: *left..right + 1 });
            }
            (_, rows, columns) = worst;
        }
        None
    }

    fn or_cells(&self, area: Option<Area>) -> String {
        let Some(area) = area.filter(|area| !area.rows.is_empty()) else { return String::new() };
        let account = Account { sheet: self.sheet, layout: self.layout, marks: self.marks };
        format!("; or, if it is no part of the board, {}", account.advice(area))
    }

    /// Space is never a mark, so a board that seems to be drawn with it is refused.
    fn refuse_spaces_as_marks(&self, kinds_of_mark: usize) -> Result<()> {
        let sheet = self.sheet;
        let spacing = |row: usize| {
            sheet.text[sheet.rows[row].span.clone()].trim_end().chars().map(char::is_whitespace)
        };
        let is_drawing =
            kinds_of_mark == 1 && (self.named.is_some() || self.marks.meaning("#").is_some());
        let is_blank = |(_, line): &(u64, &str)| line.trim().trim_matches('"').is_empty();
        if is_drawing
            && self.named.is_some()
            && sheet.width() == 1
            && let Some((line, _)) = (1..).zip(sheet.text.lines()).find(is_blank)
        {
            let what = "in a board of one column, this could be an empty cell or just space";
            return Err(
                Failure::new(what, "remove it, or give it a mark").at(Place { line, column: None })
            );
        }
        let is_unlike = |pair: &&[usize]| match sheet.dialect {
            Dialect::Packed if sheet.indent(pair[0]) != sheet.indent(pair[1]) => true,
            Dialect::Packed | Dialect::Spaced
                if is_drawing && self.layout.area.columns.len() == sheet.rows[pair[0]].len =>
            {
                !spacing(pair[0]).eq(spacing(pair[1]))
            }
            _ => false,
        };
        let Some(pair) = self.layout.rows.windows(2).find(is_unlike) else { return Ok(()) };
        let what = "this row is indented or spaced unlike the one above, and space is never a mark";
        let cure = "line the rows up, and give every square a mark such as # or .";
        Err(Failure::new(what, cure).at(sheet.cell(pair[1], 0).0))
    }
}

/// Refuses a board of ones and zeros whose last row or column is called their sum.
pub fn refuse_sums(sheet: &Sheet, layout: &Layout, labelled: &Labelled) -> Result<()> {
    let is_sum =
        |labels: &Labels, lines: usize| lines > 1 && labels.get(lines - 1).is_some_and(heads_sums);
    let Layout { rows, columns, .. } = layout;
    let row = rows[rows.len() - 1];
    let column = columns[columns.len() - 1];
    let is_digit = ["0", "1"].contains(&sheet.spelling(sheet.rows[row].word(column)));
    if is_digit && (is_sum(&labelled.rows, rows.len()) || is_sum(&labelled.columns, columns.len()))
    {
        let (place, _) = sheet.cell(row, column);
        return Err(Failure::new("the last row or column could be sums", NAME_THE_CELLS).at(place));
    }
    Ok(())
}

/// Refuses a sheet whose commonest word outnumbers the standard marks in its `area`: that word is
/// the mark, and any ones and zeros are its sums.
pub fn refuse_unnamed_marks(sheet: &Sheet, marks: &Marks, area: Option<&Area>) -> Result<()> {
    let meanings = marks.meanings(sheet);
    let commonest_past = |edge: usize| {
        let words =
            sheet.rows.iter().skip(edge).flat_map(|row| row.words.iter().skip(edge).copied());
        sheet.commonest(words.filter(|word| !word.is_empty() && meanings[word.index()].is_none()))
    };
    let Some((word, times)) = commonest_past(1).or_else(|| commonest_past(0)) else {
        return Ok(());
    };
    let is_mark =
        |&(row, column): &(usize, usize)| meanings[sheet.rows[row].word(column).index()].is_some();
    let is_number = sheet.spelling(word).parse::<f64>().is_ok();
    if area.is_some_and(|area| {
        times < 2 || is_number || area.cells().filter(is_mark).nth(times).is_some()
    }) {
        return Ok(());
    }
    let find = |(at, row): (usize, &Row)| {
        Some(sheet.cell(at, row.words.iter().position(|&it| it == word)?))
    };
    let Some((place, found)) = sheet.rows.iter().enumerate().find_map(find) else { return Ok(()) };
    let cure = format!(
        "{NAME_THE_MARKS}; for lines of names, say whether they are pairs, groups or a roster with --layout"
    );
    Err(Failure::new(format!("the mark {} could mean usable or blocked", quoted(found)), cure)
        .at(place))
}
