//! What each row does to the states, worked out before any is made.
//!
//! Sort the columns by their squares, last row first. Then a class is always a run of neighbours,
//! two neighbours join at the last row in which they differ, and the forgotten columns are in
//! front. A state's key holds a bit field for each class that may have a taken column.

use std::ops::Range;

use crate::engine::{
    arithmetic::Modulo,
    board::{Board, bits},
    cost::Step,
    estimate::Estimate,
    logarithm::{log2, log2_binomial},
    question::{Question, Span, Want, choice_bits},
    sorting::sort_by,
};

/// An entry of an index: an offset, a count of columns and a value.
const ENTRY_BYTES: f64 = 20.0;

/// The steps of starting on a row, and of adding a limb with its carry.
const ROW_STARTS: f64 = 2.0;
const LIMB_WORDS: f64 = 1.5;

/// Shorter counts are added sooner than they are reduced.
const LIMBS_WORTH_REDUCING: f64 = 3.0;

/// How many columns of each class are taken.
pub type TakenColumns = u64;

/// Some bits of a key, which hold a number up to `most`.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub shift: u32,
    pub most: usize,
    mask: u64,
}

impl Field {
    pub fn new(shift: u32, most: usize) -> Self {
        Self { shift, most, mask: (most as u64 + 1).next_power_of_two() - 1 }
    }

    /// The bit after its last.
    pub fn end(self) -> u32 {
        self.shift + self.mask.count_ones()
    }

    #[inline]
    pub fn of(self, key: TakenColumns) -> u64 {
        key >> self.shift & self.mask
    }
}

/// Putting the row's rook in some column of one class.
pub struct RookMove {
    taken: Field,
    size: u64,
    /// What it adds to the next key: 0 if the class is then forgotten.
    pub adds: TakenColumns,
}

impl RookMove {
    /// The columns of the class that are not taken.
    #[inline]
    pub fn free(&self, key: TakenColumns) -> u64 {
        self.size - self.taken.of(key)
    }
}

/// The keys of a level, and the counts that each of its states holds.
pub struct KeyLayout {
    /// One for each class that may have a taken column, from the lowest bits.
    pub fields: Vec<Field>,
    /// Whether all numbers of rooks share one count, as for the total.
    pub merged: bool,
    /// The fewest and the most rooks so far that can lead to a count that is wanted.
    pub rooks: Span,
    /// The fewest and the most of them that can be in forgotten columns.
    pub forgotten: Span,
    pub limbs: usize,
    /// The ring of counts that are reduced to one limb.
    pub ring: Option<Modulo>,
}

impl KeyLayout {
    /// Before the first row.
    pub fn start() -> Self {
        let none = Span::up_to(0);
        let fields = Vec::new();
        Self { fields, merged: false, rooks: none, forgotten: none, limbs: 1, ring: None }
    }

    /// The numbers of rooks for which a state with this many open columns taken holds a count.
    #[inline]
    pub fn held(&self, taken: usize) -> Range<usize> {
        if self.merged {
            return 0..usize::from(taken <= self.rooks.last);
        }
        let first = self.rooks.first.max(taken + self.forgotten.first);
        first..self.rooks.last.min(taken + self.forgotten.last) + 1
    }
}

pub struct RowStep {
    /// The next key, before any move, is the sum of these parts of a key, each rotated left.
    pub carried: Vec<(TakenColumns, u32)>,
    /// The class that this row is the last to use.
    pub closed: Field,
    /// At most 64: each but the one that closes has a field in the next key.
    pub moves: Vec<RookMove>,
    pub layout: KeyLayout,
    /// The time of the step, and the memory of the level that it makes.
    pub cost: Estimate,
}

#[derive(Clone, Copy)]
struct Class {
    /// One of its columns.
    column: usize,
    size: usize,
    /// The row after which it joins the class before it.
    joins_at: usize,
    field: Field,
}

/// The step for each row of a board with no empty column, or `None` if a key would not fit a word.
pub fn of(question: &Question) -> Option<Vec<RowStep>> {
    let Question { board, want, modulus, .. } = *question;
    let span = question.span();
    let (height, width) = board.size();
    let mut classes = first_classes(board);
    let ring = modulus
        .filter(|_| choice_bits(board.squares(), span) > 64.0 * LIMBS_WORTH_REDUCING)
        .map(Modulo);
    let limb_seconds = Step::Word.times(LIMB_WORDS) * if ring.is_some() { 2.0 } else { 1.0 };
    let mut forgotten = 0;
    let mut squares = 0;
    let mut bits_by_rows = 0.0;
    let mut before = Size::of(&KeyLayout::start());
    let mut steps = Vec::with_capacity(height);
    for (row, row_size) in board.row_sizes().enumerate() {
        let uses = |class: &Class| board.is_usable(row, class.column);
        let most_rooks = span.last.min(row + 1);
        let (next, targets) = next_classes(&classes, row, uses, most_rooks)?;

        let mut carried = Vec::new();
        let mut closed = Field::default();
        let mut moves = Vec::new();
        for (class, target) in classes.iter().zip(targets) {
            let target = target.map(|at| next[at].field);
            match target {
                Some(target) => carry(&mut carried, class.field, target),
                None => (closed, forgotten) = (class.field, forgotten + class.size),
            }
            if uses(class) && most_rooks > 0 {
                let adds = target.map_or(0, |target| 1 << target.shift);
                moves.push(RookMove { taken: class.field, size: class.size as u64, adds });
            }
        }

        // The ways in all are at most a square or none from each row, or a choice of any squares.
        squares += row_size;
        bits_by_rows += log2((row_size + 1) as f64);
        let bits = bits_by_rows.min(log2_binomial(squares + most_rooks, most_rooks));
        let layout = KeyLayout {
            fields: next.iter().map(|class| class.field).filter(|field| field.most > 0).collect(),
            merged: matches!(want, Want::Total),
            rooks: Span { first: span.first.saturating_sub(height - 1 - row), last: most_rooks },
            forgotten: Span {
                first: span.first.saturating_sub(width - forgotten),
                last: forgotten,
            },
            limbs: if ring.is_some() { 1 } else { ((bits + 0.01) / 64.0).ceil() as usize },
            ring,
        };

        let after = Size::of(&layout);
        let moving = Step::Branch.times(before.states) + before.limbs * limb_seconds;
        let cost = Estimate {
            seconds: Step::Start.times(ROW_STARTS)
                + moving * (1.0 + moves.len() as f64 / 2.0)
                + Step::Word.times((after.limbs + after.tables) * LIMB_WORDS),
            bytes: 8.0 * after.limbs + ENTRY_BYTES * after.tables,
        };
        steps.push(RowStep { carried, closed, moves, layout, cost });
        classes = next;
        before = after;
    }
    Some(steps)
}

fn first_classes(board: &Board) -> Vec<Class> {
    let turned = board.transposed();
    let mut columns: Vec<usize> = (0..board.size().1).collect();
    sort_by(&mut columns, |&a, &b| turned.row(a).iter().rev().cmp(turned.row(b).iter().rev()));

    let empty = vec![0; bits::words(board.size().0)];
    let mut classes: Vec<Class> = Vec::new();
    for column in columns {
        let previous = classes.last().map_or(&empty[..], |class| turned.row(class.column));
        let differences = turned.row(column).iter().zip(previous).map(|(a, b)| a ^ b).enumerate();
        match (differences.rev().find(|&(_, word)| word != 0), classes.last_mut()) {
            (Some((at, word)), _) => {
                let joins_at = 64 * at + word.ilog2() as usize;
                classes.push(Class { column, size: 1, joins_at, field: Field::default() });
            }
            (None, same) => same.expect("no column is empty").size += 1,
        }
    }
    classes
}

/// The classes after a row, and which of them each class becomes unless it is forgotten.
fn next_classes(
    classes: &[Class],
    row: usize,
    uses: impl Fn(&Class) -> bool,
    most_rooks: usize,
) -> Option<(Vec<Class>, Vec<Option<usize>>)> {
    let mut next: Vec<Class> = Vec::with_capacity(classes.len());
    let mut targets = Vec::with_capacity(classes.len());
    for class in classes {
        let most = class.size.min(class.field.most + usize::from(uses(class)));
        if class.joins_at != row {
            next.push(Class { field: Field::new(0, most), ..*class });
        } else if let Some(joined) = next.last_mut() {
            joined.size += class.size;
            joined.field.most += most;
        }
        targets.push(next.len().checked_sub(1));
    }
    let mut shift = 0;
    for class in &mut next {
        class.field = Field::new(shift, class.field.most.min(most_rooks));
        shift = class.field.end();
    }
    (shift < TakenColumns::BITS).then_some((next, targets))
}

/// Notes that one field is added to another in the next key. Fields that move as far share a mask.
fn carry(carried: &mut Vec<(TakenColumns, u32)>, from: Field, to: Field) {
    let mask = from.mask << from.shift;
    let rotation = to.shift.wrapping_sub(from.shift) % TakenColumns::BITS;
    match carried.iter_mut().find(|(_, other)| *other == rotation) {
        Some((shared, _)) => *shared |= mask,
        None if mask != 0 => carried.push((mask, rotation)),
        None => {}
    }
}

/// A level's states, the limbs of all their counts, and about the entries of its index.
#[derive(Clone, Copy)]
struct Size {
    states: f64,
    limbs: f64,
    tables: f64,
}

impl Size {
    fn of(layout: &KeyLayout) -> Self {
        let mut by_taken = vec![1.0];
        let mut tables = 0;
        for field in layout.fields.iter().rev() {
            tables += by_taken.len() * (field.most + 32);
            let mut next = vec![0.0; by_taken.len() + field.most];
            for (taken, keys) in by_taken.iter().enumerate() {
                next[taken..=taken + field.most].iter_mut().for_each(|sum| *sum += keys);
            }
            next.truncate(layout.rooks.last + 1);
            by_taken = next;
        }
        let mut size = Self { states: 0.0, limbs: 0.0, tables: tables as f64 };
        for (taken, keys) in by_taken.into_iter().enumerate() {
            let counts = layout.held(taken).len();
            size.states += if counts > 0 { keys } else { 0.0 };
            size.limbs += keys * (counts * layout.limbs) as f64;
        }
        size
    }
}
