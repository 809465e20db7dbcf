//! Why there is no placement, in one line.

use nonattack::{Loops, Piece, Shortage};

use crate::{
    failure::{counted, printable},
    labelled::{Labelled, Labels},
};

/// A longer group is shortened.
const NAMED: usize = 8;

/// For `k` pieces that are known not to fit beside those that are given.
pub fn why_none(shortage: Option<Shortage>, labelled: &Labelled, piece: Piece, k: usize) -> String {
    let given = labelled.standing();
    if given > k {
        return format!("K includes the given pieces, and there are {given} of them");
    }
    let beside = beside_given(labelled);
    let most = shortage.as_ref().map_or(k - 1, |shortage| shortage.most);
    let Some(Shortage { rows, columns, .. }) = shortage.filter(|shortage| shortage.is_exact) else {
        return format!(
            "no more than {most} could fit{beside}, and perhaps fewer; `nonattack most` narrows that"
        );
    };
    let fit = format!("at most {most} {}{beside}", if most == 1 { "fits" } else { "fit" });
    if piece == Piece::King {
        return fit;
    }
    let rows = ("row", &labelled.rows, rows);
    let columns = ("column", &labelled.columns, columns);
    let (height, width) = labelled.board.size();
    let (group, choices) = if height <= width { (rows, columns) } else { (columns, rows) };
    match group.2.len() {
        0 => format!("{fit}: the board has only {}", counted(most, group.0)),
        1 => format!("{fit}: {} has no usable square", listed(group)),
        _ => format!("{fit}: {} have only {} between them", listed(group), listed(choices)),
    }
}

/// What follows "fit", if pieces are given.
pub fn beside_given(labelled: &Labelled) -> &'static str {
    if labelled.standing() == 0 { "" } else { " with what is given" }
}

/// For when there are full placements, but none keeps the rule.
pub fn why_no_loops(rule: Loops, apart: Option<[usize; 2]>, people: &Labels) -> String {
    match (rule, apart.map(|two| two.map(|person| people.shown(person)))) {
        (Loops::One, Some([from, to])) => {
            format!("no placement is one loop: no chain leads from {from} to {to}")
        }
        (Loops::One, None) => "no placement is one loop".into(),
        _ => "in every placement, two people have each other or one has their own name".into(),
    }
}

fn listed((noun, labels, lines): (&str, &Labels, Vec<usize>)) -> String {
    let shown = if lines.len() > NAMED { NAMED - 2 } else { NAMED };
    let number = |line: usize| {
        if labels.is_empty() { (line + 1).to_string() } else { format!("{noun} {}", line + 1) }
    };
    let mut names: Vec<String> = lines
        .iter()
        .take(shown)
        .map(|&line| labels.get(line).map_or_else(|| number(line), |it| printable(it, 40)))
        .collect();
    names.extend((lines.len() > shown).then(|| format!("{} more", lines.len() - shown)));
    let last = names.pop().unwrap_or_default();
    let plural = if lines.len() > 1 { "s" } else { "" };
    let list = if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) };
    if labels.is_empty() { format!("{noun}{plural} {list}") } else { list }
}
