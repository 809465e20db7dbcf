//! Text that is written millions of times.

const SHORT: usize = 24;

/// Short text is copied in a fixed size and then cut, which is quicker than a copy of any size.
pub struct Padded {
    bytes: Vec<u8>,
    len: usize,
}

impl Padded {
    pub fn new(text: String) -> Self {
        let len = text.len();
        let mut bytes = text.into_bytes();
        bytes.resize(len.max(SHORT), 0);
        Self { bytes, len }
    }

    #[inline(always)]
    pub fn add_to(&self, out: &mut Vec<u8>) {
        let Ok(short) = <&[u8; SHORT]>::try_from(&self.bytes[..]) else {
            return out.extend_from_slice(&self.bytes);
        };
        out.extend_from_slice(short);
        out.truncate(out.len() - SHORT + self.len);
    }
}
