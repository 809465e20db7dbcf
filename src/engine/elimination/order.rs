//! Orders in which to eliminate the claims. The best is NP-hard to find, so a few are tried.

use std::{cmp::Reverse, collections::BinaryHeap, iter, mem};

use super::graph::{Claim, Graph};
use crate::engine::{cost::Step, sorting::sort_by_key};

/// A claim with more neighbours than this would leave a table beyond any memory.
const MAX_DEGREE: usize = 40;

/// A longer line runs along a corridor, not across it.
const MAX_CUT: usize = 12;

/// From the far ends of the board in towards one point, which sweeps every arm on its own.
pub fn inward(graph: &Graph) -> Vec<Claim> {
    let outward = |starts: &mut dyn Iterator<Item = Claim>| {
        let mut order = Vec::new();
        let mut is_seen = vec![false; graph.names.len()];
        let mut is_new = |claim: &Claim| !mem::replace(&mut is_seen[*claim as usize], true);
        let mut next = 0;
        for start in starts {
            order.extend(Some(start).filter(&mut is_new));
            while let Some(&claim) = order.get(next) {
                order.extend(graph.neighbours(claim).filter(&mut is_new));
                next += 1;
            }
        }
        order
    };
    // What a first search reaches last is on the rim, and a better place to end.
    let mut order = outward(&mut outward(&mut (0..graph.names.len() as Claim)).into_iter().rev());
    order.reverse();
    order
}

/// The reverse of a growth that keeps its front short, by I. P. King's rule: each time, take in the
/// neighbours of the claim that has the fewest outside, and of equals the oldest. Each part of the
/// board starts where the `inward` order ends.
pub fn by_growth(graph: &Graph, inward: &[Claim]) -> Vec<Claim> {
    let mut outside: Vec<usize> =
        (0..inward.len() as Claim).map(|claim| graph.neighbours(claim).count()).collect();
    let mut order = Vec::new();
    let mut ages = vec![None; inward.len()];
    let mut front = BinaryHeap::new();
    let mut starts = inward.iter().rev().copied();
    while let Some(claim) = front.pop().map(|Reverse((_, _, it))| it).or_else(|| starts.next()) {
        if outside[claim as usize] == 0 {
            continue;
        }
        for new in graph.neighbours(claim) {
            if *ages[new as usize].get_or_insert(order.len()) < order.len() {
                continue;
            }
            order.push(new);
            for other in graph.neighbours(new) {
                outside[other as usize] -= 1;
                let age = ages[other as usize].filter(|_| other != new);
                front.extend(age.map(|age| Reverse((outside[other as usize], age, other))));
            }
            front.push(Reverse((outside[new as usize], order.len() - 1, new)));
        }
    }
    order.reverse();
    order
}

/// The corners of kings' squares, along the rows and then along the columns of a board this wide.
pub fn by_lines(graph: &Graph, width: usize) -> [Vec<Claim>; 2] {
    let by_rows: Vec<Claim> = (0..graph.names.len() as Claim).collect();
    let mut by_columns = by_rows.clone();
    sort_by_key(&mut by_columns, |&claim| graph.names[claim as usize] % (width + 1));
    [by_rows, by_columns]
}

/// For kings on a board this wide: depth first, a straight cut across a corridor at a time. It goes
/// round a ring one way, and keeps its front straight after a corner.
pub fn by_cuts(graph: &Graph, width: usize) -> Vec<Claim> {
    let line = |claim: Claim, step: isize| {
        let next = move |step: isize, claim: Claim| {
            let name = graph.names[claim as usize].wrapping_add_signed(step);
            graph.neighbours(claim).find(|&it| graph.names[it as usize] == name)
        };
        let side = move |step: isize| {
            iter::successors(next(step, claim), move |&it| next(step, it)).take(MAX_CUT)
        };
        let before = Vec::from_iter(side(-step));
        Vec::from_iter(before.into_iter().rev().chain([claim]).chain(side(step)))
    };
    let mut order = Vec::new();
    let mut is_seen = vec![false; graph.names.len()];
    let mut stack: Vec<Claim> = (0..graph.names.len() as Claim).rev().collect();
    while let Some(claim) = stack.pop() {
        if is_seen[claim as usize] {
            continue;
        }
        let cuts = [1, width.cast_signed() + 1].map(|step| line(claim, step));
        let shorter = cuts.into_iter().min_by_key(Vec::len);
        let cut = shorter.filter(|cut| cut.len() <= MAX_CUT).unwrap_or(vec![claim]);
        for claim in cut.into_iter().filter(|&it| !mem::replace(&mut is_seen[it as usize], true)) {
            order.push(claim);
            stack.extend(graph.neighbours(claim));
        }
    }
    order.reverse();
    order
}

/// Each time, the claim whose neighbours lack the fewest links between them. `None` if all that are
/// left have too many neighbours, or if the `seconds` run out; they are counted down.
pub fn least_fill(graph: &Graph, seconds: &mut f64) -> Option<Vec<Claim>> {
    let neighbours = |claim: Claim| {
        let mut others = Vec::from_iter(graph.neighbours(claim).filter(|&it| it != claim));
        others.sort_unstable();
        others.dedup();
        others
    };
    let mut links = Vec::from_iter((0..graph.names.len() as Claim).map(neighbours));
    let mut score = |links: &[Vec<Claim>], claim: Claim| {
        let own =
            Some(&links[claim as usize]).filter(|own| own.len() <= MAX_DEGREE && *seconds > 0.0)?;
        *seconds -= Step::Branch.times((own.len() * own.len() + 20) as f64);
        let missing = |at: usize| {
            let linked = &links[own[at] as usize];
            own[at + 1..].iter().filter(|other| linked.binary_search(other).is_err()).count()
        };
        Some(((0..own.len()).map(missing).sum::<usize>() as u16, own.len() as u16, claim))
    };
    let mut scores: Vec<_> = (0..links.len() as Claim).map(|claim| score(&links, claim)).collect();
    let mut queue = BinaryHeap::from_iter(scores.iter().flatten().copied().map(Reverse));
    let mut order = Vec::new();
    while let Some(Reverse(queued @ (.., claim))) = queue.pop() {
        // A score that has changed since is still in the queue.
        if scores[claim as usize].take_if(|latest| *latest == queued).is_none() {
            continue;
        }
        order.push(claim);
        let own = mem::take(&mut links[claim as usize]);
        for &other in &own {
            let linked = &mut links[other as usize];
            linked.retain(|&it| it != claim);
            for &new in own.iter().filter(|&&it| it != other) {
                if let Err(at) = linked.binary_search(&new) {
                    linked.insert(at, new);
                }
            }
        }
        for &other in &own {
            scores[other as usize] = score(&links, other);
            queue.extend(scores[other as usize].map(Reverse));
        }
    }
    (order.len() == links.len()).then_some(order)
}
