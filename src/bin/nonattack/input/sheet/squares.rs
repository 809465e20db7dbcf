//! Reads the marks in a grid, and refuses whatever could be read in two ways.

use nonattack::Board;

use super::{
    dialect::Dialect,
    grid::Grid,
    marks::{self, Legend},
    rows::{Sheet, Word},
};
use crate::failure::{Failure, Place, Result, counted, quoted};

const NAME_THE_MARKS: &str = "say what the marks mean with --usable or --blocked";
const CORRECT_IT: &str = "correct it, or say what the marks mean with --usable or --blocked";
const ADD_THE_MARK: &str = "correct it, or add it to --usable or --blocked after a comma";
const FILL_IT_IN: &str = "fill it in; if the empty cell is the only other mark, \
                          name just one side with --usable or --blocked";

/// Some rows or columns of the sheet.
type Lines = Vec<usize>;

/// The board, and the rows and columns of the sheet that make it.
pub fn read(sheet: &Sheet, grid: &Grid, legend: &Legend) -> Result<(Board, Lines, Lines)> {
    let mut body = Body::new(sheet, grid, false)?;
    let other = legend.marks.other_side().and_then(|_| {
        let unnamed =
            body.words().filter(|&word| legend.marks.meaning(sheet.spelling(word)).is_none());
        marks::commonest(sheet, unnamed).map(|(word, _)| word)
    });
    let mut meanings: Vec<Option<bool>> =
        sheet.words.iter().map(|word| legend.marks.meaning(word)).collect();
    let can_be_empty = matches!(sheet.dialect, Dialect::Delimited(_) | Dialect::List);
    if let Some(word) = other.or(Some(Word::EMPTY)).filter(|word| can_be_empty || !word.is_empty())
    {
        meanings[word.index()] = meanings[word.index()].or(legend.marks.other_side());
    }
    let empty_is_mark = meanings[Word::EMPTY.index()].is_some();
    if empty_is_mark {
        body = Body::new(sheet, grid, true)?;
    }

    let mut occurs = vec![false; sheet.words.len()];
    body.words().for_each(|word| occurs[word.index()] = true);
    body.refuse_absent_marks(legend, &occurs)?;
    body.refuse_ragged_rows(empty_is_mark)?;
    if let Some((row, column)) =
        body.cells().find(|&(row, column)| meanings[body.word(row, column).index()].is_none())
    {
        return Err(body.unknown_mark(row, column, legend, other));
    }
    body.refuse_spaces_as_marks(legend, occurs.iter().filter(|&&occurs| occurs).count())?;

    let usable = |row: usize, column: usize| {
        meanings[body.word(body.rows[row], body.columns[column]).index()] == Some(true)
    };
    Ok((Board::from_fn(body.rows.len(), body.columns.len(), usable)?, body.rows, body.columns))
}

struct Body<'a> {
    sheet: &'a Sheet<'a>,
    grid: &'a Grid,
    rows: Lines,
    columns: Lines,
}

impl<'a> Body<'a> {
    /// Keeps the lines that have a mark or a label. If the empty cell is a mark, it keeps every
    /// line on an edge that has no labels.
    fn new(sheet: &'a Sheet, grid: &'a Grid, empty_is_mark: bool) -> Result<Self> {
        let keeps_row = |&row: &usize| {
            !sheet.rows[row].is_empty() || empty_is_mark && grid.label_column.is_none()
        };
        let keeps_column = |&column: &usize| {
            sheet.is_used(column, grid.first_row)
                || grid
                    .header
                    .map_or(empty_is_mark, |header| !header.word(sheet, column).is_empty())
        };
        let rows: Lines = (grid.first_row..sheet.rows.len()).filter(keeps_row).collect();
        let columns: Lines = (grid.first_column()..grid.width).filter(keeps_column).collect();
        if rows.len().max(columns.len()) > Board::MAX_SIDE {
            return Err(Failure::too_large(format_args!(
                "a board of {} x {}",
                rows.len(),
                columns.len()
            )));
        }
        Ok(Self { sheet, grid, rows, columns })
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().flat_map(|&row| self.columns.iter().map(move |&column| (row, column)))
    }

    fn word(&self, row: usize, column: usize) -> Word {
        self.sheet.rows[row].word(column)
    }

    fn words(&self) -> impl Iterator<Item = Word> {
        self.cells().map(|(row, column)| self.word(row, column))
    }

    /// A named mark that is not there was probably mistyped, and its squares would change sides.
    fn refuse_absent_marks(&self, legend: &Legend, occurs: &[bool]) -> Result<()> {
        if self.rows.is_empty() || self.columns.is_empty() {
            let cure = format!("give a board with marks in it, or {NAME_THE_MARKS}");
            return Err(Failure::new("every cell of the board is empty", cure));
        }
        let is_present = |mark| {
            self.sheet.words.iter().zip(occurs).any(|(word, &occurs)| occurs && word == mark)
        };
        let absent = legend
            .marks
            .all()
            .find(|&mark| legend.is_named && !mark.is_empty() && !is_present(mark));
        let Some((absent, (place, found))) =
            absent.and_then(|mark| Some((mark, self.first_mark()?)))
        else {
            return Ok(());
        };
        let what = format!(
            "the board has {} here, and the mark {} nowhere",
            quoted(&found),
            quoted(absent)
        );
        Err(Failure::new(what, "name only marks that it has, as whole cells").at(place))
    }

    /// Empty cells at the end of a row may come and go, unless they are marks.
    fn refuse_ragged_rows(&self, empty_is_mark: bool) -> Result<()> {
        let (width, needed) = (self.grid.width, self.columns.last().map_or(0, |last| last + 1));
        let may_vary = !empty_is_mark || self.grid.header.is_some();
        let is_ragged = |&&at: &&usize| {
            let row = &self.sheet.rows[at];
            row.len != width && (!may_vary || row.len < needed || row.words.len() > width)
        };
        self.rows.iter().find(is_ragged).map_or(Ok(()), |&row| {
            let line = self.sheet.text[self.sheet.rows[row].span.clone()].trim();
            let cells = counted(self.sheet.rows[row].len, "cell");
            let what =
                format!("the row {} has {cells}, but the board's rows have {width}", quoted(line));
            Err(Failure::new(what, "make the rows equally long, and remove what is no row")
                .at(self.sheet.line_of(row)))
        })
    }

    fn unknown_mark(
        &self,
        row: usize,
        column: usize,
        legend: &Legend,
        other: Option<Word>,
    ) -> Failure {
        let is_known = |word| legend.marks.meaning(self.sheet.spelling(word)).is_some();
        if let Some((place, found)) =
            self.first_mark().filter(|_| !legend.is_named && !self.words().any(is_known))
        {
            let what = format!("the mark {} could mean usable or blocked", quoted(&found));
            return Failure::new(what, NAME_THE_MARKS).at(place);
        }
        let (place, found) = self.sheet.cell(row, column);
        let holds = format!("cell {} holds {}", column + 1, quoted(&found));
        let known = legend.marks.all().chain(other.map(|word| self.sheet.spelling(word)));
        let known = known.map(quoted).collect::<Vec<_>>().join(" and ");
        let (what, cure) = match found.as_str() {
            "" => (format!("cell {} has a missing value", column + 1), FILL_IT_IN),
            "..." | "…" => (format!("{holds}: the matrix was shortened"), "save all of it"),
            _ if legend.is_named => (format!("{holds}, a third mark beside {known}"), ADD_THE_MARK),
            _ if found.parse::<f64>().is_ok() => {
                (format!("{holds}, but the marks are {known}, not weights"), CORRECT_IT)
            }
            _ => (format!("{holds}, but the marks are {known}"), CORRECT_IT),
        };
        Failure::new(what, cure).at(place)
    }

    /// The place and the text of the first cell that is not empty.
    fn first_mark(&self) -> Option<(Place, String)> {
        let (row, column) =
            self.cells().find(|&(row, column)| !self.word(row, column).is_empty())?;
        Some(self.sheet.cell(row, column))
    }

    /// Space is never a mark, so a board that seems to be drawn with it is refused.
    fn refuse_spaces_as_marks(&self, legend: &Legend, kinds_of_mark: usize) -> Result<()> {
        let (sheet, dialect) = (self.sheet, self.sheet.dialect);
        let span = |row: usize| sheet.rows[row].span.clone();
        let layout = |row: usize| sheet.text[span(row)].trim_end().chars().map(char::is_whitespace);
        let is_drawing =
            kinds_of_mark == 1 && (legend.is_named || legend.marks.meaning("#").is_some());
        if is_drawing && legend.is_named && self.grid.width == 1 {
            let is_blank = |line: &str| line.trim().trim_matches('"').is_empty();
            if let Some((line, _)) = (1..).zip(sheet.text.lines()).find(|(_, line)| is_blank(line))
            {
                let what = "in a board of one column, this could be an empty cell or just space";
                return Err(Failure::new(what, "remove it, or give it a mark")
                    .at(Place { line, column: None }));
            }
        }
        let is_unlike = |above: usize, row: usize| match dialect {
            Dialect::Packed if sheet.indent(above) != sheet.indent(row) => true,
            Dialect::Packed | Dialect::Spaced if is_drawing && self.grid.label_column.is_none() => {
                !layout(above).eq(layout(row))
            }
            _ => false,
        };
        self.rows.windows(2).find(|pair| is_unlike(pair[0], pair[1])).map_or(Ok(()), |pair| {
            let what =
                "this row is indented or spaced unlike the one above, and space is never a mark";
            let place = sheet.cell(pair[1], 0).0;
            Err(Failure::new(what, "line the rows up, and give every square a mark such as # or .")
                .at(place))
        })
    }
}
