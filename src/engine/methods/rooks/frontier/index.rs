//! Where each state of a level is stored: in the order of the keys, with no gaps and no hashing.
//!
//! A key is cut into chunks of a few bits. A state's offset is the room taken by the smaller keys,
//! which is a sum with a term for each chunk, and each term depends only on that chunk and on how
//! many columns the chunks above it take. A move changes every key by about the same amount, so a
//! pass through one level writes the next in a few steady streams.

use super::steps::{Field, KeyLayout, TakenColumns};

/// Fields are gathered into chunks of half a key, within these sizes: fewer chunks make a quicker
/// lookup, but their tables must stay in cache.
const LEAST_CHUNK_BITS: u32 = 8;
const MOST_CHUNK_BITS: u32 = 13;

struct Chunk {
    field: Field,
    /// For each value, the columns that it takes.
    taken: Vec<usize>,
    /// For each number taken above, then each value: the words before its states.
    offsets: Vec<usize>,
    /// For each number taken above: the values that lead to some state.
    live: Vec<Vec<u16>>,
}

pub struct Index {
    /// From the highest.
    chunks: Vec<Chunk>,
    /// The words of all the states, at most `usize::MAX`.
    pub words: usize,
}

impl Index {
    pub fn new(layout: &KeyLayout) -> Self {
        let mut above: usize = layout.fields.iter().map(|field| field.most).sum();
        // By the number taken above: the words of all the ways to fill in the chunks so far.
        let mut words: Vec<usize> =
            (0..=above).map(|taken| layout.held(taken).len() * layout.limbs).collect();
        let key_bits = layout.fields.last().map_or(0, |field| field.end());
        let chunk_bits = (key_bits / 2 + 1).clamp(LEAST_CHUNK_BITS, MOST_CHUNK_BITS);
        let mut chunks = Vec::new();
        let mut rest = &layout.fields[..];
        while let Some(lowest) = rest.first() {
            let fitting = rest.iter().take_while(|field| field.end() - lowest.shift <= chunk_bits);
            let fields;
            (fields, rest) = rest.split_at(fitting.count().max(1));
            above -= fields.iter().map(|field| field.most).sum::<usize>();
            let chunk;
            (chunk, words) = Chunk::new(fields, above.min(layout.rooks.last), &words);
            chunks.push(chunk);
        }
        chunks.reverse();
        Self { chunks, words: words[0] }
    }

    /// The offset of a state that holds some count.
    #[inline(always)]
    pub fn offset(&self, key: TakenColumns) -> usize {
        let mut offset = 0;
        let mut taken = 0;
        for chunk in &self.chunks {
            let value = chunk.field.of(key) as usize;
            offset += chunk.offsets[taken * chunk.taken.len() + value];
            taken += chunk.taken[value];
        }
        offset
    }

    /// Visits the key of each state and the columns that it takes, in the order of their offsets.
    pub fn visit<E>(
        &self,
        visit: &mut impl FnMut(TakenColumns, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        match &self.chunks[..] {
            [] if self.words > 0 => visit(0, 0),
            chunks => visit_under(chunks, 0, 0, visit),
        }
    }
}

fn visit_under<E>(
    chunks: &[Chunk],
    key: TakenColumns,
    taken: usize,
    visit: &mut impl FnMut(TakenColumns, usize) -> Result<(), E>,
) -> Result<(), E> {
    let [chunk, lower @ ..] = chunks else { return Ok(()) };
    for &value in &chunk.live[taken] {
        let key = key | TakenColumns::from(value) << chunk.field.shift;
        let taken = taken + chunk.taken[usize::from(value)];
        if lower.is_empty() { visit(key, taken) } else { visit_under(lower, key, taken, visit) }?;
    }
    Ok(())
}

impl Chunk {
    /// Also returns what `words_below` becomes for the chunk above.
    fn new(fields: &[Field], most_above: usize, words_below: &[usize]) -> (Self, Vec<usize>) {
        /// What a value with an overfull field takes: more than there are.
        const TOO_MANY: usize = usize::MAX / 2;
        let shift = fields[0].shift;
        let end = fields[fields.len() - 1].end();
        let taken_by = |value: TakenColumns| {
            let in_field = |field: &Field| {
                Some(field.of(value << shift) as usize).filter(|&it| it <= field.most)
            };
            fields.iter().map(in_field).sum::<Option<usize>>().unwrap_or(TOO_MANY)
        };
        let taken: Vec<usize> = (0..1 << (end - shift)).map(taken_by).collect();

        let mut offsets = Vec::new();
        let mut live = Vec::new();
        let mut words = Vec::new();
        for above in 0..=most_above {
            let mut offset = 0_usize;
            let mut values = Vec::new();
            for (value, taken) in (0..).zip(&taken) {
                offsets.push(offset);
                if let Some(&below @ 1..) = words_below.get(above + taken) {
                    values.push(value);
                    offset = offset.saturating_add(below);
                }
            }
            live.push(values);
            words.push(offset);
        }
        (Self { field: Field::new(shift, taken.len() - 1), taken, offsets, live }, words)
    }
}
