//! The forms in which approximate counts are written.

use std::io::{self, Write};

use nonattack::Approximation;

use crate::args::{Notation, question::CountAsked};

/// Writes the answer to a question: a row of counts, or just one.
pub fn write(
    out: &mut dyn Write,
    notation: Notation,
    question: &CountAsked,
    counts: &[Approximation],
) -> io::Result<()> {
    let mut numbered = counts.iter().enumerate().map(|(k, count)| match question {
        CountAsked::Row => (k.to_string(), count),
        CountAsked::One(k) => (k.digits.clone(), count),
        CountAsked::Total => ("total".into(), count),
    });
    let is_row = matches!(question, CountAsked::Row);
    match notation {
        Notation::Text if is_row => {
            numbered.try_for_each(|(k, count)| writeln!(out, "{k} {count}"))
        }
        Notation::Text => writeln!(out, "{}", counts[0]),
        Notation::Csv => {
            writeln!(out, "k,ln,ln_error")?;
            numbered.try_for_each(|(k, it)| writeln!(out, "{k},{},{}", it.ln(), it.ln_error()))
        }
        Notation::Json => {
            let value = |of: fn(&Approximation) -> f64| {
                let numbers = Vec::from_iter(counts.iter().map(|count| in_json(of(count))));
                if is_row { format!("[{}]", numbers.join(", ")) } else { numbers.concat() }
            };
            let (ln, error) = (value(Approximation::ln), value(Approximation::ln_error));
            writeln!(out, r#"{{"ln": {ln}, "ln_error": {error}}}"#)
        }
    }
}

fn in_json(number: f64) -> String {
    if number.is_finite() { number.to_string() } else { "null".into() }
}
