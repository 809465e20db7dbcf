//! Odds, draws and lists, by walking back through all the layers of a priced sweep.
//!
//! Every state was reached from the start, so no step back is a dead end.

use std::mem;

use super::{
    course::Course,
    states::States,
    stride::{Moves, STRIDE},
    sweep::{Find, Layers, PricedSweep},
};
use crate::engine::{
    arithmetic::Random,
    board::{Board, Square},
    cost::Step,
    count::Count,
    error::Error,
    run::{Method, Run, Source, SourceMethod, no_placement, passes},
};

/// The steps of the odds, for each state of the sweep.
const ODDS_LOOKUPS: f64 = 2.5;

/// A way to come to a state: from which state of the layer before, and with which kings.
#[derive(Clone, Copy)]
struct StepBack {
    from: usize,
    kings: u16,
}

struct Trail {
    course: Course,
    /// The layer before each stride, and then the last.
    layers: Vec<States>,
    moves: Vec<Moves>,
    /// The last layer's state for the number of kings that is wanted.
    end: usize,
}

impl Trail {
    /// `None` if there is no placement.
    fn new(sweep: &PricedSweep, find: Find, run: Run) -> Result<Option<Self>, Error> {
        let layers = sweep.run(find, Layers::All, run)?;
        let course = sweep.course.clone();
        let moves = (0..course.strides()).map(|stride| Moves::new(course.stride(stride))).collect();
        let end = layers[course.strides()].with_loss(sweep.limit);
        Ok(end.map(|end| Self { course, layers, moves, end }))
    }

    fn strides(&self) -> usize {
        self.moves.len()
    }

    /// Puts in `steps` every way that a stride comes to a state.
    fn steps_to(&mut self, stride: usize, state: usize, steps: &mut Vec<StepBack>) {
        let before = &self.layers[stride];
        let after = &self.layers[stride + 1];
        let moves = &mut self.moves[stride];
        let (outer, inner) = moves.stride.outer_and_inner(after.keys[state]);
        steps.clear();
        for from in before.with_outer_bits(outer) {
            let Some(loss) = after.losses[state].checked_sub(before.losses[from]) else { continue };
            let leading = moves
                .within(before.keys[from], loss)
                .filter(|it| it.loss == loss && it.inner == inner);
            steps.extend(leading.map(|it| StepBack { from, kings: it.kings }));
        }
    }
}

pub fn odds(sweep: PricedSweep, board: Board) -> Box<dyn Method> {
    let seconds = Step::Lookup.times(sweep.states() * ODDS_LOOKUPS);
    sweep.then(Find::Ways, Layers::All, seconds, move |sweep, run| uses(sweep, &board, run))
}

/// The placements that take a step are the ways to its start, times the ways on from its end.
fn uses(sweep: &PricedSweep, board: &Board, run: Run) -> Result<Vec<Count>, Error> {
    let Some(mut trail) = Trail::new(sweep, Find::Ways, run.part(0.5))? else {
        return Ok(Vec::new());
    };
    let (_, columns) = board.size();
    let mut uses = vec![Count::ZERO; board.area()];
    let mut ways_on = vec![Count::ZERO; trail.end + 1];
    ways_on[trail.end] = 1.into();
    let mut steps = Vec::new();
    for stride in (0..trail.strides()).rev() {
        let after = mem::take(&mut ways_on);
        passes::refill(&mut ways_on, trail.layers[stride].keys.len(), Count::ZERO)?;
        let mut by_kings = vec![Count::ZERO; 1 << STRIDE];
        for (state, ways) in after.iter().enumerate().filter(|(_, ways)| !ways.is_zero()) {
            trail.steps_to(stride, state, &mut steps);
            for &StepBack { from, kings } in &steps {
                ways_on[from].add(ways);
                by_kings[usize::from(kings)].add_product(&trail.layers[stride].ways(from), ways);
            }
        }
        for (kings, placements) in (0..).zip(&by_kings).filter(|(_, it)| !it.is_zero()) {
            for (row, column) in trail.course.squares(stride, kings) {
                uses[row * columns + column].add(placements);
            }
        }
        trail.layers.pop();
        run.progress.advance(0.5 / trail.strides() as f64)?;
    }
    Ok(board.usable().map(|(row, column)| uses[row * columns + column].clone()).collect())
}

/// So many `draws`, or else a list.
pub fn placements(sweep: PricedSweep, draws: Option<u64>) -> SourceMethod {
    let find = if draws.is_some() { Find::Ways } else { Find::States };
    let seconds = Step::Start.times(draws.unwrap_or(1) as f64 * sweep.course.strides() as f64);
    sweep.then(find, Layers::All, seconds, move |sweep, run| {
        Ok(match Trail::new(sweep, find, run)? {
            None => no_placement().run(run)?,
            Some(trail) if draws.is_some() => Box::new(Drawing(trail)),
            Some(trail) => Box::new(Listing { untried: vec![Vec::new(); trail.strides()], trail }),
        })
    })
}

/// Draws a rank, and at each step back finds the share of the ways that it falls in.
struct Drawing(Trail);

impl Source for Drawing {
    fn next(&mut self, random: &mut Random, _: Run) -> Result<Option<Vec<Square>>, Error> {
        let Self(trail) = self;
        let mut state = trail.end;
        let mut rank = random.below_count(&trail.layers[trail.strides()].ways(state));
        let mut placement = Vec::new();
        let mut steps = Vec::new();
        for stride in (0..trail.strides()).rev() {
            trail.steps_to(stride, state, &mut steps);
            for &StepBack { from, kings } in &steps {
                let ways = trail.layers[stride].ways(from);
                if rank < ways {
                    state = from;
                    placement.extend(trail.course.squares(stride, kings));
                    break;
                }
                rank.subtract(&ways);
            }
        }
        Ok(Some(placement))
    }
}

/// A depth-first search backwards.
struct Listing {
    trail: Trail,
    /// For each stride, the steps to its state that are left. The last placement took the last one.
    untried: Vec<Vec<StepBack>>,
}

impl Source for Listing {
    fn next(&mut self, _: &mut Random, _: Run) -> Result<Option<Vec<Square>>, Error> {
        let Self { trail, untried } = self;
        let is_first = untried[0].is_empty();
        let with_another = untried.iter().position(|steps| steps.len() > 1);
        let changed = if is_first { Some(untried.len()) } else { with_another };
        let Some(changed) = changed else { return Ok(None) };
        untried.get_mut(changed).and_then(Vec::pop);
        for stride in (0..changed).rev() {
            let taken = untried.get(stride + 1).and_then(|steps| steps.last());
            let state = taken.map_or(trail.end, |step| step.from);
            trail.steps_to(stride, state, &mut untried[stride]);
        }
        let taken = untried.iter().filter_map(|steps| steps.last()).enumerate();
        let squares = taken.flat_map(|(stride, step)| trail.course.squares(stride, step.kings));
        Ok(Some(squares.collect()))
    }
}
