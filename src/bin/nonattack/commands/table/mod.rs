//! `nonattack table`: the kings table, as data or as source.

mod data;
mod source;

use std::path::Path;

use nonattack::{Board, Error, KINGS};

use self::{
    data::{Lines, Row},
    source::Language,
};
use crate::{
    args::{Args, Opt, values},
    built_in::built_in_row,
    failure::{Failure, Result},
    manner::{LONG_OPTIONS, Manner},
    output::{console, file::OutputFile},
    piece::Piece,
};

#[derive(Clone, Copy)]
enum Format {
    Lines(Lines),
    Json,
    Source(Language),
}

const FORMATS: &[(&str, Format)] = &[
    ("text", Format::Lines(Lines::Text)),
    ("csv", Format::Lines(Lines::Csv)),
    ("json", Format::Json),
    ("bfile", Format::Lines(Lines::Bfile)),
    ("c", Format::Source(Language::C)),
    ("rust", Format::Source(Language::Rust)),
    ("python", Format::Source(Language::Python)),
];

pub fn run(args: Args) -> Result<()> {
    args.allow("table", &[&[Opt::Format, Opt::MaxN, Opt::Output], LONG_OPTIONS, Opt::RESOURCES])?;
    args.no_more_operands("table [--max-n N]")?;
    let format = args.value(Opt::Format, values::one_of(FORMATS))?.unwrap_or(FORMATS[0].1);
    let max_n = args.value(Opt::MaxN, values::whole)?.unwrap_or(KINGS.len() - 1);
    let manner = Manner::new(Piece::Kings, &args)?;
    if args.has(Opt::Shard) && args.has(Opt::Output) {
        return Err(Failure::new(
            "a shard writes no table, but -o is given",
            "give -o to the last run, which has no --shard",
        ));
    }
    let path = args.path(Opt::Output).filter(|path| path != Path::new("-"));
    let file = path.as_deref().map(OutputFile::prepare).transpose()?;

    if let Format::Source(language) = format {
        refuse_overflow(language, max_n)?;
    }
    let side = Some(max_n)
        .filter(|&side| side <= Board::MAX_SIDE)
        .ok_or_else(|| Failure::too_large("--max-n"))?;
    let plans = (KINGS.len()..=side).rev().map(|n| manner.counter.row(&square(n)?));
    let Some(counted) = manner.answers(plans)? else { return Ok(()) };
    let built_in = (0..=max_n)
        .map_while(built_in_row)
        .map(|row| Ok(row.iter().map(|&it| it.into()).collect()));
    let rows = built_in.chain(counted);

    let Some(file) = file else {
        return render(format, max_n, rows, |text| {
            console::write(|out| out.write_all(text.as_bytes()))
        });
    };
    let mut whole = String::new();
    render(format, max_n, rows, |text| {
        whole.push_str(text);
        Ok(())
    })?;
    file.replace(&whole)
}

fn square(n: usize) -> std::result::Result<Board, Error> {
    Board::from_fn(n, n, |_, _| true)
}

/// Goes up the rows until one is too wide for the language, which is soon.
fn refuse_overflow(language: Language, max_n: usize) -> Result<()> {
    let Some(largest) = language.largest_count() else { return Ok(()) };
    for n in KINGS.len()..=max_n {
        if square(n)?.king_counts()?.iter().any(|count| *count > largest.into()) {
            let what = format!("the counts for n = {n} do not fit this format's 64 bits");
            let cure = format!(
                "the largest --max-n that fits is {}; python and json have no limit",
                n - 1
            );
            return Err(Failure::new(what, cure));
        }
    }
    Ok(())
}

/// Hands over the text of the table, as soon as each piece of it is known.
fn render(
    format: Format,
    max_n: usize,
    rows: impl Iterator<Item = Result<Row>>,
    mut emit: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    match format {
        Format::Lines(lines) => {
            let mut cells_before = 0;
            for (n, row) in rows.enumerate() {
                let row = row?;
                emit(&lines.row(n, &row, cells_before, max_n))?;
                cells_before += row.len();
            }
            Ok(())
        }
        Format::Json => emit(&data::json(&rows.collect::<Result<Vec<_>>>()?)),
        Format::Source(language) => emit(&language.source(&rows.collect::<Result<Vec<_>>>()?)),
    }
}
