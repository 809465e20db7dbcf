//! `nonattack table`: the kings table, as data or as source.

mod data;
mod source;

use std::{path::Path, time::Duration};

use nonattack::{Board, Counter, KINGS, Plan};

use self::{
    data::{Lines, Row},
    source::Language,
};
use crate::{
    args::{Args, Opt, values},
    built_in::built_in_row,
    failure::{Failure, Result},
    output::{
        console,
        file::OutputFile,
        progress::{self, Progress},
    },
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
    args.allow("table", &[&[Opt::Format, Opt::MaxN, Opt::Output], Opt::RESOURCES])?;
    args.no_more_operands("table [--max-n N]")?;
    let format = args.value(Opt::Format, values::one_of(FORMATS))?.unwrap_or(FORMATS[0].1);
    let max_n = args.value(Opt::MaxN, values::whole)?.unwrap_or(KINGS.len() - 1);
    let counter = args.counter(Piece::Kings)?;
    let path = args.path(Opt::Output).filter(|path| path != Path::new("-"));
    let file = path.as_deref().map(OutputFile::prepare).transpose()?;

    if let Format::Source(language) = format {
        refuse_overflow(language, max_n)?;
    }
    let plans = plan(&counter, max_n, args.max_time()?)?;
    let mut progress = Progress::new(expected(&plans));
    let built_in = (0..=max_n)
        .map_while(built_in_row)
        .map(|row| Ok(row.iter().map(|&it| it.into()).collect()));
    let rows = built_in.chain(plans.iter().map(|plan| progress.run(plan)));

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

fn square(n: usize) -> Result<Board> {
    Board::from_fn(n, n, |_, _| true).map_err(|_| Failure::too_large("--max-n"))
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

/// Plans the rows past the built-in ones. The last is tried first, so a refusal has its estimate.
fn plan(counter: &Counter, max_n: usize, max_time: Duration) -> Result<Vec<Plan<Row>>> {
    let plans = (KINGS.len()..=max_n).rev().map(|n| Ok(counter.row(&square(n)?)?));
    let mut plans: Vec<Plan<Row>> = plans
        .collect::<Result<_>>()
        .map_err(|failure| failure.or_else("A smaller --max-n asks for less"))?;
    plans.reverse();
    if expected(&plans) > max_time {
        let time = progress::in_words(expected(&plans));
        let what = format!("the estimate for all the rows is {time}, which passes the time budget");
        return Err(Failure::new(what, "raise --max-time, or lower --max-n"));
    }
    Ok(plans)
}

fn expected(plans: &[Plan<Row>]) -> Duration {
    plans.iter().map(|plan| plan.estimate().time()).fold(Duration::ZERO, Duration::saturating_add)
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
