//! The maxima of many sets of scores, as one list of pairwise maxima that they share.

use super::lanes::Scores;

/// An input, or after those, the result of a gate.
pub type Wire = usize;

/// Gates in the making.
pub struct Wiring {
    inputs: usize,
    /// Each gate's two wires, and its turn, which is later than theirs.
    gates: Vec<([Wire; 2], usize)>,
}

/// Gates that work in place, on as many scores as [`Gates::room`].
pub struct Gates {
    /// Where each reads, reads and writes.
    steps: Vec<[u32; 3]>,
    /// Where the outputs end up.
    pub outputs: Vec<u32>,
    pub room: usize,
}

impl Wiring {
    pub fn new(inputs: usize) -> Self {
        Self { inputs, gates: Vec::new() }
    }

    /// The gates of one turn run together, so none waits for the one before it.
    pub fn gate(&mut self, wires: [Wire; 2], turn: usize) -> Wire {
        self.gates.push((wires, turn));
        self.inputs + self.gates.len() - 1
    }

    /// The maximum of some wires, by a knock-out.
    pub fn greatest(&mut self, mut wires: Vec<Wire>) -> Wire {
        let mut turn = 0;
        while wires.len() > 1 {
            let winner = |pair: &[Wire]| match *pair {
                [first, second] => self.gate([first, second], turn),
                _ => pair[0],
            };
            wires = wires.chunks(2).map(winner).collect();
            turn += 1;
        }
        wires[0]
    }

    /// Gives each wire a place. One that has been read for the last time leaves its place to another.
    pub fn finish(self, outputs: &[Wire]) -> Gates {
        let Self { inputs, gates } = self;
        let mut reads_left = vec![0_u32; inputs + gates.len()];
        for &wire in gates.iter().flat_map(|(wires, _)| wires).chain(outputs) {
            reads_left[wire] += 1;
        }
        let mut turns: Vec<Vec<usize>> = Vec::new();
        for (gate, &(_, turn)) in gates.iter().enumerate() {
            turns.resize(turns.len().max(turn + 1), Vec::new());
            turns[turn].push(gate);
        }
        let mut places: Vec<u32> = (0..reads_left.len() as u32).collect();
        let mut vacant = Vec::new();
        let mut room = inputs;
        let mut steps = Vec::with_capacity(gates.len());
        for gate in turns.concat() {
            let ([first, second], _) = gates[gate];
            for wire in [second, first] {
                reads_left[wire] -= 1;
                vacant.extend((reads_left[wire] == 0).then_some(places[wire]));
            }
            places[inputs + gate] = vacant.pop().unwrap_or_else(|| {
                room += 1;
                room as u32 - 1
            });
            steps.push([places[first], places[second], places[inputs + gate]]);
        }
        Gates { steps, outputs: outputs.iter().map(|&wire| places[wire]).collect(), room }
    }
}

impl Gates {
    #[inline(always)]
    pub fn run(&self, scores: &mut [Scores], is_soft: bool) {
        if is_soft {
            self.run_with(scores, Scores::soft_max);
        } else {
            self.run_with(scores, Scores::max);
        }
    }

    #[inline(always)]
    fn run_with(&self, scores: &mut [Scores], max: impl Fn(Scores, Scores) -> Scores) {
        for &[first, second, result] in &self.steps {
            scores[result as usize] = max(scores[first as usize], scores[second as usize]);
        }
    }
}
