//! JSON's own escapes, and those that Rails adds so that JSON is safe inside HTML and JavaScript.

#[derive(Clone, Copy)]
pub struct Escapes {
    /// `<`, `>` and `&`.
    html: bool,
    /// U+2028 and U+2029.
    separators: bool,
}

impl From<u8> for Escapes {
    /// The bits are named in `runtime/json/escapes.rb`.
    fn from(bits: u8) -> Self {
        Self {
            html: bits & 1 != 0,
            separators: bits & 2 != 0,
        }
    }
}

const CHUNK: usize = 16;

pub fn write_string(out: &mut Vec<u8>, text: &[u8], escapes: Escapes) {
    out.reserve(text.len() + 2);
    out.push(b'"');
    let copied = write_escaped::<true>(out, text, escapes);
    out.extend_from_slice(&text[copied..]);
    out.push(b'"');
}

/// Adds Rails' escapes to finished JSON. `None` if it needs none.
pub fn escape_document(json: &[u8], escapes: Escapes) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    let copied = write_escaped::<false>(&mut out, json, escapes);
    (copied > 0).then(|| {
        out.extend_from_slice(&json[copied..]);
        out
    })
}

/// Has no branch, so that a chunk is tested at once.
#[inline]
fn is_suspect<const IN_STRING: bool>(byte: u8) -> bool {
    let for_json = (byte < 0x20) | (byte == b'"') | (byte == b'\\');
    (IN_STRING & for_json) | (byte == b'<') | (byte == b'>') | (byte == b'&') | (byte == 0xE2)
}

/// Writes as far as the last escape, and returns how much of the text that was.
#[inline]
fn write_escaped<const IN_STRING: bool>(out: &mut Vec<u8>, text: &[u8], escapes: Escapes) -> usize {
    let mut copied = 0;
    for (number, chunk) in text.chunks(CHUNK).enumerate() {
        let any = |found, &byte| found | is_suspect::<IN_STRING>(byte);
        if <&[u8; CHUNK]>::try_from(chunk).is_ok_and(|whole| !whole.iter().fold(false, any)) {
            continue;
        }
        for (index, &byte) in (number * CHUNK..).zip(chunk) {
            if !is_suspect::<IN_STRING>(byte) {
                continue;
            }
            let (character, width) = match text[index..] {
                [0xE2, 0x80, 0xA8, ..] if escapes.separators => (0x2028, 3),
                [0xE2, 0x80, 0xA9, ..] if escapes.separators => (0x2029, 3),
                [0xE2, ..] => continue,
                [b'<' | b'>' | b'&', ..] if !escapes.html => continue,
                _ => (u16::from(byte), 1),
            };
            out.extend_from_slice(&text[copied..index]);
            write_escape(out, character);
            copied = index + width;
        }
    }
    copied
}

fn write_escape(out: &mut Vec<u8>, character: u16) {
    let digit = |shift: u16| b"0123456789abcdef"[usize::from((character >> shift) & 15)];
    let letter = match character {
        0x08 => b'b',
        0x09 => b't',
        0x0A => b'n',
        0x0C => b'f',
        0x0D => b'r',
        0x22 => b'"',
        0x5C => b'\\',
        _ => return out.extend([b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]),
    };
    out.extend([b'\\', letter]);
}
