//! Orders in which to eliminate the claims. The best is NP-hard to find, so a few are tried.

use std::{collections::BTreeSet, mem};

use super::graph::{Claim, Graph};

/// A claim with more neighbours than this would leave a table beyond any memory.
const MAX_DEGREE: usize = 40;

const PAIR_SECONDS: f64 = 1.2e-8;

/// From the far ends of the board in towards one point, which sweeps every arm on its own.
pub fn inward(graph: &Graph) -> Vec<Claim> {
    let outward = |starts: &mut dyn Iterator<Item = Claim>| {
        let (mut order, mut is_seen, mut next) = (Vec::new(), vec![false; graph.names.len()], 0);
        for start in starts {
            order.extend(Some(start).filter(|&it| !mem::replace(&mut is_seen[it as usize], true)));
            while let Some(&claim) = order.get(next) {
                order.extend(
                    graph
                        .neighbours(claim)
                        .filter(|&it| !mem::replace(&mut is_seen[it as usize], true)),
                );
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

/// The corners of kings' squares, along the rows and then along the columns of a board this wide.
pub fn by_lines(graph: &Graph, width: usize) -> [Vec<Claim>; 2] {
    let by_rows: Vec<Claim> = (0..graph.names.len() as Claim).collect();
    let mut by_columns = by_rows.clone();
    by_columns.sort_by_key(|&claim| graph.names[claim as usize] % (width + 1));
    [by_rows, by_columns]
}

/// Each time, the claim whose neighbours lack the fewest links between them. `None` if all that are
/// left have too many neighbours, or if the `seconds` run out; they are counted down.
pub fn least_fill(graph: &Graph, seconds: &mut f64) -> Option<Vec<Claim>> {
    let neighbours = |claim: Claim| graph.neighbours(claim).filter(|&it| it != claim).collect();
    let mut links: Vec<BTreeSet<Claim>> = (0..graph.names.len() as Claim).map(neighbours).collect();
    let mut score = |links: &[BTreeSet<Claim>], claim: Claim| {
        let own =
            Some(&links[claim as usize]).filter(|own| own.len() <= MAX_DEGREE && *seconds > 0.0)?;
        *seconds -= (own.len() * own.len() + 20) as f64 * PAIR_SECONDS;
        let missing =
            |&a: &Claim| own.range(a + 1..).filter(|b| !links[a as usize].contains(b)).count();
        Some((own.iter().map(missing).sum::<usize>(), own.len(), claim))
    };
    let mut scores: Vec<_> = (0..links.len() as Claim).map(|claim| score(&links, claim)).collect();
    let (mut queue, mut order): (BTreeSet<_>, _) =
        (scores.iter().flatten().copied().collect(), Vec::new());
    while let Some((.., claim)) = queue.pop_first() {
        order.push(claim);
        let own = mem::take(&mut links[claim as usize]);
        for &other in &own {
            links[other as usize].remove(&claim);
            links[other as usize].extend(own.iter().filter(|&&it| it != other));
        }
        for &other in &own {
            let new = score(&links, other);
            mem::replace(&mut scores[other as usize], new).map(|old| queue.remove(&old));
            queue.extend(new);
        }
    }
    (order.len() == links.len()).then_some(order)
}
