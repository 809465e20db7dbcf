//! Knows the files of graphs, which people who want an independent set may bring, and which are no
//! boards.

use crate::failure::{Failure, Result};

pub fn refuse(text: &str) -> Result<()> {
    let format = if is_dimacs(text) {
        "DIMACS"
    } else if is_metis(text) == Some(true) {
        "METIS"
    } else {
        return Ok(());
    };
    Err(Failure::new(
        format!("this is a graph in {format} form, and no board"),
        "kings need a cell for each square; for rooks, list each row's columns under --layout pairs",
    ))
}

/// After any comments comes a line such as `p edge 5 7`.
fn is_dimacs(text: &str) -> bool {
    let mut lines = text.lines().map(|line| line.split_whitespace().take(5).collect::<Vec<_>>());
    let first = lines.find(|words| !matches!(words[..], [] | ["c", ..])).unwrap_or_default();
    matches!(first[..], ["p", "edge" | "edges" | "col" | "sp" | "tw" | "td", nodes, edges]
        if nodes.parse::<u64>().and(edges.parse::<u64>()).is_ok())
}

/// The numbers of nodes and edges, and then a line for each node that lists its neighbours.
fn is_metis(text: &str) -> Option<bool> {
    let mut lines = text.lines().filter(|line| !line.starts_with('%')).map(|line| {
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>()
    });
    let ([nodes, edges @ (1..)] | [nodes, edges @ (1..), 0]) = lines.next()??[..] else {
        return None;
    };
    let lists: Vec<Vec<usize>> = lines.by_ref().take(nodes).collect::<Option<_>>()?;
    let ends = || (1..).zip(&lists).flat_map(|(node, list)| list.iter().map(move |&it| (node, it)));
    let mut onwards: Vec<(usize, usize)> = ends().filter(|(from, to)| from < to).collect();
    let mut back: Vec<(usize, usize)> = ends().map(|(from, to)| (to, from)).collect();
    back.retain(|(from, to)| from <= to);
    onwards.sort_unstable();
    back.sort_unstable();
    // A triangle's file is also a fair list of four squares.
    let is_triangle = (nodes, edges) == (3, 3);
    let has_ended = lines.all(|line| line.is_some_and(|it| it.is_empty()));
    Some(has_ended && onwards.len() == edges && onwards == back && !is_triangle)
}
