//! The states between two strides, and the making of the next from them.
//!
//! States are kept in the order of their outer bits, so those that a stride can merge come together
//! and meet in a small array. Each result goes to the end of the list for its highest bits, which
//! are the new ones. Those lists, end to end, are in order again: it is one pass of a radix sort.
//! Nothing is hashed, and memory is only streamed.

use std::{
    mem,
    sync::{Mutex, MutexGuard},
};

use super::{
    prices::KING_BITS,
    stride::{INNER_BITS, Key, LOW_BITS, Loss, Moves, STRIDE, Stride},
    ways::Ways,
};
use crate::engine::{
    error::Error,
    run::{Progress, passes},
};

/// States are kept in blocks of this many, which are used again as soon as they have been read.
const BLOCK: usize = 512;

/// What the allocator and the lists of blocks add to one, with some to spare.
const BLOCK_OVERHEAD_BYTES: usize = 128;

/// A guess at the states that are done in the time that it takes to start a thread and wait for it.
const WORTH_A_THREAD: usize = 8192;

/// Each thread gets this many tasks, since their times differ.
const TASKS_FOR_A_THREAD: usize = 4;

/// The ways to come to a key with one loss, and so with one number of kings.
#[derive(Clone)]
pub struct PricedState<W> {
    pub key: Key,
    pub loss: Loss,
    pub ways: W,
}

type StateBlock<W> = Vec<PricedState<W>>;

/// A list of blocks for each setting of a key's highest bits.
type Lists<W> = Vec<Vec<StateBlock<W>>>;

pub struct Layer<W> {
    blocks: Vec<StateBlock<W>>,
    pool: Mutex<Pool<W>>,
    limits: LayerLimits,
}

/// Which states are kept, and who makes them.
#[derive(Clone, Copy)]
pub struct LayerLimits {
    pub loss: Loss,
    /// Each key keeps at least its best this many numbers of kings. It is a power of 2.
    pub levels: usize,
    pub threads: usize,
}

/// The blocks that are not in use, and the memory for more.
struct Pool<W> {
    spare: Vec<StateBlock<W>>,
    bytes_left: f64,
    /// What to say when there is none.
    refusal: Error,
}

impl<W: Ways> Pool<W> {
    fn take(&mut self) -> Result<StateBlock<W>, Error> {
        if let Some(block) = self.spare.pop() {
            return Ok(block);
        }
        self.spend(BLOCK * Layer::<W>::STATE_BYTES + BLOCK_OVERHEAD_BYTES)?;
        let mut block = Vec::new();
        block.try_reserve_exact(BLOCK).map_err(|_| Error::OutOfMemory)?;
        Ok(block)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes_left -= bytes as f64;
        if self.bytes_left < 0.0 { Err(self.refusal.clone()) } else { Ok(()) }
    }
}

impl<W: Ways> Layer<W> {
    /// The memory of a state.
    pub const STATE_BYTES: usize = size_of::<PricedState<W>>() + W::HEAP_BYTES;

    /// One way to have placed nothing. It ends with the `refusal` if it outgrows the `bytes`.
    pub fn start(limits: LayerLimits, bytes: f64, refusal: Error) -> Self {
        Self {
            blocks: vec![vec![PricedState { key: 0, loss: 0, ways: W::one() }]],
            pool: Mutex::new(Pool { spare: Vec::new(), bytes_left: bytes, refusal }),
            limits,
        }
    }

    /// Gives some of its memory to another use.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        locked(&self.pool).spend(bytes)
    }

    pub fn len(&self) -> usize {
        self.blocks.iter().map(Vec::len).sum()
    }

    pub fn states(&self) -> impl Iterator<Item = &PricedState<W>> {
        self.blocks.iter().flatten()
    }

    /// Takes a stride, and keeps the states that are within the limits.
    pub fn advance(&mut self, stride: Stride, progress: Progress) -> Result<(), Error> {
        let threads = self.limits.threads.min(self.len() / WORTH_A_THREAD).max(1);
        let tasks = self.take_tasks(if threads > 1 { threads * TASKS_FOR_A_THREAD } else { 1 });
        let results: Vec<Mutex<Lists<W>>> = tasks.iter().map(|_| Mutex::default()).collect();
        passes::run(threads, tasks.len(), &|| {
            let mut merger = Merger::new(stride, self);
            let tasks = &tasks;
            let results = &results;
            Box::new(move |task| {
                *locked(&results[task]) =
                    merger.merge(mem::take(&mut locked(&tasks[task])), progress)?;
                Ok(())
            })
        })?;
        for list in 0..1 << STRIDE {
            results.iter().for_each(|lists| self.blocks.append(&mut locked(lists)[list]));
        }
        Ok(())
    }

    /// Deals the blocks out in order, and never between two states with the same outer bits.
    fn take_tasks(&mut self, tasks: usize) -> Vec<Mutex<Vec<StateBlock<W>>>> {
        let share = self.len().div_ceil(tasks);
        let mut dealt = Vec::new();
        let mut task: Vec<StateBlock<W>> = Vec::new();
        let mut len = 0;
        for block in self.blocks.drain(..) {
            let last_outer =
                task.last().and_then(|last| last.last()).map(|state| state.key >> INNER_BITS);
            if len >= share && last_outer != Some(block[0].key >> INNER_BITS) {
                dealt.push(Mutex::new(mem::take(&mut task)));
                len = 0;
            }
            len += block.len();
            task.push(block);
        }
        dealt.push(Mutex::new(task));
        dealt
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no task panics")
}

/// Where the results of one setting of the outer bits meet.
struct Meeting<W> {
    /// [`Loss::MAX`] in an empty one.
    loss: Loss,
    ways: W,
}

/// What one thread needs for a stride.
struct Merger<'a, W> {
    moves: Moves,
    limits: LayerLimits,
    pool: &'a Mutex<Pool<W>>,
    /// For each level and each setting of the new inner bits; and those that are filled.
    slots: Vec<Meeting<W>>,
    filled: Vec<u16>,
    /// For each list, the block that is being filled and those that are full.
    open: Vec<StateBlock<W>>,
    full: Lists<W>,
}

impl<'a, W: Ways> Merger<'a, W> {
    fn new(stride: Stride, layer: &'a Layer<W>) -> Self {
        let empty = |_| Meeting { loss: Loss::MAX, ways: W::one() };
        Self {
            moves: Moves::new(stride),
            limits: layer.limits,
            pool: &layer.pool,
            slots: (0..layer.limits.levels << INNER_BITS).map(empty).collect(),
            filled: Vec::new(),
            open: vec![Vec::new(); 1 << STRIDE],
            full: Vec::new(),
        }
    }

    fn merge(&mut self, blocks: Vec<StateBlock<W>>, progress: Progress) -> Result<Lists<W>, Error> {
        self.full.resize_with(1 << STRIDE, Vec::new);
        let mut outer = 0;
        for mut block in blocks {
            progress.check()?;
            for state in &block {
                if state.key >> INNER_BITS != outer {
                    self.flush(outer)?;
                    outer = state.key >> INNER_BITS;
                }
                self.spread(state);
            }
            block.clear();
            locked(self.pool).spare.push(block);
        }
        self.flush(outer)?;
        for list in 0..1 << STRIDE {
            self.close(list);
        }
        Ok(mem::take(&mut self.full))
    }

    /// Adds a state to the slot of each of its moves. Of two numbers of kings that share a slot, the
    /// lesser is too far below the other to lead to any count that is wanted.
    #[inline(always)]
    fn spread(&mut self, state: &PricedState<W>) {
        for next in self.moves.within(state.key, self.limits.loss - state.loss) {
            let loss = state.loss + next.loss;
            let level = (loss >> KING_BITS) as usize & (self.limits.levels - 1);
            let at = level << INNER_BITS | usize::from(next.inner);
            let slot = &mut self.slots[at];
            if slot.loss == Loss::MAX {
                self.filled.push(at as u16);
            }
            if loss < slot.loss {
                *slot = Meeting { loss, ways: state.ways.clone() };
            } else if loss == slot.loss {
                slot.ways.add(&state.ways);
            }
        }
    }

    #[inline(always)]
    fn flush(&mut self, outer: Key) -> Result<(), Error> {
        while let Some(at) = self.filled.pop() {
            let inner = usize::from(at) % (1 << INNER_BITS);
            let list = inner >> LOW_BITS;
            if self.open[list].len() == self.open[list].capacity() {
                self.open_another(list)?;
            }
            let slot = &mut self.slots[usize::from(at)];
            let loss = mem::replace(&mut slot.loss, Loss::MAX);
            let key = self.moves.stride.key(outer, inner);
            self.open[list].push(PricedState { key, loss, ways: slot.ways.clone() });
        }
        Ok(())
    }

    #[cold]
    fn open_another(&mut self, list: usize) -> Result<(), Error> {
        self.close(list);
        self.open[list] = locked(self.pool).take()?;
        Ok(())
    }

    fn close(&mut self, list: usize) {
        let block = mem::take(&mut self.open[list]);
        self.full[list].extend(Some(block).filter(|block| !block.is_empty()));
    }
}
