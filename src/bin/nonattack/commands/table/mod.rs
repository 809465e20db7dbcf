//! `nonattack table`: the kings table, as data or as source.

mod data;
mod source;

use std::path::Path;

use nonattack::{Board, Counter, Error, KINGS, Piece};

use self::{
    data::{CountRow, LineFormat},
    source::Language,
};
use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Result},
    output::{console, file::OutputFile},
    runner::{Runner, built_in::built_in_row},
};

#[derive(Clone, Copy)]
enum TableFormat {
    Lines(LineFormat),
    Json,
    Source(Language),
}

const FORMATS: &[(&str, TableFormat)] = &[
    ("text", TableFormat::Lines(LineFormat::Text)),
    ("csv", TableFormat::Lines(LineFormat::Csv)),
    ("json", TableFormat::Json),
    ("bfile", TableFormat::Lines(LineFormat::Bfile)),
    ("c", TableFormat::Source(Language::C)),
    ("rust", TableFormat::Source(Language::Rust)),
    ("python", TableFormat::Source(Language::Python)),
];

pub fn run(args: Args) -> Result<()> {
    args.no_more_operands("table [--max-n N]")?;
    let format = args
        .value(Opt::Format, values::one_of(FORMATS))?
        .unwrap_or(TableFormat::Lines(LineFormat::Text));
    let max_n = args.value(Opt::MaxN, values::whole)?.unwrap_or(KINGS.len() - 1);
    let runner = Runner::new(Piece::King, &args)?;
    if args.has(Opt::Shard) && args.has(Opt::Output) {
        return Err(Failure::new(
            "a shard writes no table, but -o is given",
            "give -o to the last run, which has no --shard",
        ));
    }
    let path = args.path(Opt::Output).filter(|path| path != Path::new("-"));
    let file = path.as_deref().map(OutputFile::prepare).transpose()?;

    if let TableFormat::Source(language) = format {
        refuse_overflow(language, max_n)?;
    }
    let side = Some(max_n)
        .filter(|&side| side <= Board::MAX_SIDE)
        .ok_or_else(|| Failure::too_large("--max-n"))?;
    let plan = |counter: &Counter, number: usize| counter.row(&square(KINGS.len() + number)?);
    let Some(counted) = runner.answers((side + 1).saturating_sub(KINGS.len()), &plan)? else {
        return Ok(());
    };
    let built_in = (0..=max_n)
        .map_while(built_in_row)
        .map(|row| Ok(row.iter().map(|&it| it.into()).collect()));
    let rows = &mut built_in.chain(counted);

    let Some(file) = file else {
        return render(format, max_n, rows, &mut |text| {
            console::write(|out| out.write_all(text.as_bytes()))
        });
    };
    let mut whole = String::new();
    render(format, max_n, rows, &mut |text| {
        whole.push_str(text);
        Ok(())
    })?;
    file.replace(&whole)
}

fn square(n: usize) -> std::result::Result<Board, Error> {
    Board::full(n, n)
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
    format: TableFormat,
    max_n: usize,
    rows: &mut dyn Iterator<Item = Result<CountRow>>,
    emit: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    match format {
        TableFormat::Lines(lines) => {
            let mut cells_before = 0;
            for (n, row) in rows.enumerate() {
                let row = row?;
                emit(&lines.row(n, &row, cells_before, max_n))?;
                cells_before += row.len();
            }
            Ok(())
        }
        TableFormat::Json => emit(&data::json(&rows.collect::<Result<Vec<_>>>()?)),
        TableFormat::Source(language) => emit(&language.source(&rows.collect::<Result<Vec<_>>>()?)),
    }
}
