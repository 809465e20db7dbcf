//! Counts that store their jobs in a [`folder`] of [`record`]s, to resume or to share.

mod folder;
mod one_job;
mod record;
mod stored;

pub use self::stored::{Shard, ShardNumber, Stored};
