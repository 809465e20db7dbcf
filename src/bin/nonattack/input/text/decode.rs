//! **Text is UTF-8**, or UTF-16 under its byte-order mark. It becomes plain text a chunk at a time.
//!
//! In plain text every line ends in `\n`, and look-alikes of ASCII are ASCII. Other control
//! characters are kept, for a reader to refuse with their place.

const CTRL_Z: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    /// The last character was a carriage return, so a line feed would be the same line end.
    after_return: bool,
    /// A Ctrl-Z is held back, and dropped if only space follows.
    after_ctrl_z: bool,
    /// What was written wherever the text has a look-alike or lacks a joiner, in order.
    pub originals: Vec<Original>,
    /// Whether the bytes after the text so far are not in its encoding.
    pub is_stuck: bool,
}

/// A character as it was written, and where what stands for it ends in the text.
#[derive(Clone, Copy)]
pub struct Original {
    pub end: u32,
    pub character: char,
}

impl Decoder {
    /// Appends the text of `bytes`, and returns how many it used. Unless they are the `last`, it
    /// leaves an incomplete character for next time.
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) -> usize {
        if self.encoding.is_none() && bytes.len() < 2 && !last {
            return 0;
        }
        match *self.encoding.get_or_insert_with(|| marked_encoding(bytes)) {
            Encoding::Utf8 => self.utf8(bytes, last, text),
            Encoding::Utf16(unit) => {
                let (mut pairs, odd_byte) = bytes.as_chunks::<2>();
                if !last && pairs.last().is_some_and(|&pair| (0xD800..0xDC00).contains(&unit(pair)))
                {
                    pairs = &pairs[..pairs.len() - 1];
                }
                for next in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
                    match next {
                        Ok(next) if !self.is_stuck => self.push(next, text),
                        _ => self.is_stuck = true,
                    }
                }
                self.is_stuck |= last && !odd_byte.is_empty();
                2 * pairs.len()
            }
        }
    }

    fn utf8(&mut self, bytes: &[u8], last: bool, text: &mut String) -> usize {
        let valid = str::from_utf8(bytes).unwrap_or_else(|error| {
            self.is_stuck = last || error.error_len().is_some();
            bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
        });
        // No early exit, so that this is vectorised.
        let is_plain = valid
            .bytes()
            .fold(true, |plain, byte| plain & (matches!(byte, b' '..=b'~') | (byte == b'\n')));
        if is_plain && !self.after_return && !self.after_ctrl_z {
            text.push_str(valid);
        } else {
            valid.chars().for_each(|next| self.push(next, text));
        }
        valid.len()
    }

    #[inline]
    fn push(&mut self, next: char, text: &mut String) {
        let after_return = std::mem::replace(&mut self.after_return, next == '\r');
        let stand_in = plain(next);
        match stand_in {
            None => {}
            Some('\n') if after_return && next == '\n' => {}
            Some(CTRL_Z) => self.after_ctrl_z = true,
            Some(next) => {
                if self.after_ctrl_z && !next.is_ascii_whitespace() {
                    self.after_ctrl_z = false;
                    text.push(CTRL_Z);
                }
                text.push(next);
            }
        }
        if stand_in != Some(next) && stand_in != Some('\n') && next != BYTE_ORDER_MARK {
            self.originals.push(Original { end: text.len() as u32, character: next });
        }
    }
}

fn marked_encoding(start: &[u8]) -> Encoding {
    match start {
        [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
        _ => Encoding::Utf8,
    }
}

/// What a character stands for; `None` for the invisible ones, such as a byte-order mark.
#[inline]
pub fn plain(next: char) -> Option<char> {
    match next {
        ' '..='~' | '\n' | '\t' => Some(next),
        '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        BYTE_ORDER_MARK | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(next) - 0xFEE0),
        _ if next.is_whitespace() => Some(' '),
        _ => Some(next),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_the_chunks_are_cut_does_not_matter() {
        let text = "\u{feff}Zoë 😀…\r\n\u{2212}１\u{a0}\r\rx\x1a\r\n";
        let units = || text.encode_utf16();
        let forms: [Vec<u8>; 3] = [
            text.into(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in forms {
            for size in 1..=bytes.len() {
                let mut decoder = Decoder::default();
                let mut pending = vec![];
                let mut decoded = String::new();
                for chunk in bytes.chunks(size).chain([&[][..]]) {
                    pending.extend(chunk);
                    let used = decoder.decode(&pending, chunk.is_empty(), &mut decoded);
                    pending.drain(..used);
                }
                assert_eq!((decoded.as_str(), decoder.is_stuck), ("Zoë 😀…\n-1 \n\nx\n", false));
            }
        }
    }
}
