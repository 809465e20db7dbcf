//! A half's histogram as one word, with a field that counts the rows at each level.
//!
//! A row's *level* is half the distance of its sum from the centre, rounded down. The row adds 1 to
//! that level's field, or nothing if there is none. A field that overflows loses count too. So the
//! fields add up to the number of rows just if the key is exact, which is checked once for each key.
//!
//! The signs of the first few columns are tabled by their number of minus signs. A *batch* is all of
//! those that go with one choice for the other columns, and its keys are made side by side.

use crate::engine::{inlined::array_of, simd::Simd};

/// A batch then has some hundreds of terms, and the tables of one size fit the first cache.
const LOW_COLUMNS: usize = 11;

/// The rows that are added to the keys at once.
const GROUP: usize = 4;

/// What the tables of the first columns can take.
pub const BYTES: f64 = (128 << LOW_COLUMNS) as f64;

pub type Key = u64;

#[derive(Clone)]
pub struct Half {
    pub rows: Vec<u64>,
    /// 1 if its sums differ from the centre by odd numbers.
    pub parity: i64,
    /// Each field can count all the rows.
    field_bits: u32,
}

/// The choices for the first columns that have one number of minus signs.
struct Class {
    lows: Vec<u64>,
    /// For each half, each row and each choice: the bits by which it moves the row's field.
    shifts: [Vec<u8>; 2],
}

pub struct Keys<'a> {
    halves: &'a [Half; 2],
    classes: Vec<Class>,
    keys: [Vec<Key>; 2],
}

/// Some terms, whose minus signs are the `high` ones and each of the `lows`.
pub struct Batch<'a> {
    pub high: u64,
    pub lows: &'a [u64],
    pub keys: [&'a [Key]; 2],
}

impl Half {
    pub fn new(rows: Vec<u64>, parity: i64) -> Self {
        let field_bits = if rows.len() < 16 { 4 } else { 5 };
        Self { rows, parity, field_bits }
    }

    /// The level of the first of its 16 fields, or of its 13. Each next field has the level below.
    #[inline(always)]
    fn top_level(&self) -> i64 {
        (if self.field_bits == 4 { 8 } else { 6 }) - self.parity
    }

    pub fn levels(&self, minus: u64, centre: i64) -> impl Iterator<Item = i64> {
        self.rows.iter().map(move |&row| level(row, minus, centre))
    }

    /// Where a level's field starts. It wraps past the key's bits if there is none.
    #[inline(always)]
    fn shift(&self, level: i64) -> u64 {
        ((self.top_level() - level) * i64::from(self.field_bits)).cast_unsigned()
    }

    /// The bits of a field, and where the three fields round the centre start.
    pub fn middle_fields(&self) -> (u32, u32) {
        (self.field_bits, self.shift(1) as u32)
    }

    pub fn key(&self, minus: u64, centre: i64) -> Key {
        self.levels(minus, centre).fold(0, |key, level| key.wrapping_add(one_at(self.shift(level))))
    }

    /// Each level, and the rows that a key counts at it.
    #[inline]
    pub fn fields(&self, key: Key) -> impl Iterator<Item = (i64, usize)> {
        let (bits, top) = (self.field_bits, self.top_level());
        let field =
            move |at: u32| (top - i64::from(at), (key >> (at * bits) & ((1 << bits) - 1)) as usize);
        (0..Key::BITS.div_ceil(bits)).map(field)
    }
}

#[inline(always)]
fn level(row: u64, minus: u64, centre: i64) -> i64 {
    (i64::from(row.count_ones()) - 2 * i64::from((row & minus).count_ones()) - centre) >> 1
}

#[inline(always)]
fn one_at(shift: u64) -> Key {
    if shift < Key::BITS.into() { 1 << shift } else { 0 }
}

impl<'a> Keys<'a> {
    pub fn new(halves: &'a [Half; 2], free_columns: usize) -> Self {
        let low_columns = free_columns.min(LOW_COLUMNS);
        let class = |minus_signs: u32| {
            let lows = Vec::from_iter(
                (0_u64..1 << low_columns).filter(|it| it.count_ones() == minus_signs),
            );
            let shifts = halves.each_ref().map(|half| {
                let mut shifts = Vec::new();
                for row in &half.rows {
                    shifts.extend(
                        lows.iter().map(|low| ((row & low).count_ones() * half.field_bits) as u8),
                    );
                }
                shifts.resize(half.rows.len().next_multiple_of(GROUP) * lows.len(), 0);
                shifts
            });
            Class { lows, shifts }
        };
        Self {
            halves,
            classes: (0..=low_columns as u32).map(class).collect(),
            keys: Default::default(),
        }
    }

    pub fn low_choices(&self) -> usize {
        1 << (self.classes.len() - 1)
    }

    /// The terms with so many `minus_signs` in all, of which those past the first columns are `high`.
    pub fn of(
        &mut self,
        high: u64,
        minus_signs: usize,
        centre: i64,
        simd: Simd,
    ) -> Option<Batch<'_>> {
        let class = self.classes.get(minus_signs.checked_sub(high.count_ones() as usize)?)?;
        let len = class.lows.len();
        for ((half, shifts), keys) in self.halves.iter().zip(&class.shifts).zip(&mut self.keys) {
            keys.clear();
            keys.resize(len, 0);
            simd.run(
                #[inline(always)]
                || {
                    for first in (0..half.rows.len()).step_by(GROUP) {
                        let start = |at: usize| match half.rows.get(first + at) {
                            Some(&row) => half.shift(level(row, high, centre)),
                            None => Key::BITS.into(),
                        };
                        let rows = array_of(|at| &shifts[(first + at) * len..][..len]);
                        add_rows(keys, rows, array_of(start));
                    }
                },
            );
        }
        Some(Batch { high, lows: &class.lows, keys: self.keys.each_ref().map(Vec::as_slice) })
    }
}

#[inline(always)]
fn add_rows(keys: &mut [Key], shifts: [&[u8]; GROUP], starts: [u64; GROUP]) {
    let shifts: [&[u8]; GROUP] = array_of(|row| &shifts[row][..keys.len()]);
    for at in 0..keys.len() {
        let mut key = keys[at];
        for row in 0..GROUP {
            key = key.wrapping_add(one_at(starts[row].wrapping_add(shifts[row][at].into())));
        }
        keys[at] = key;
    }
}
