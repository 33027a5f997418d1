//! What `inspect` writes for the items of a list, with a gap for each value that only Ruby can write.

use magnus::{Error, Object, RArray, RHash, RModule, Ruby, Value, function};

use crate::scalar::{Scalar, each_pair, new_string, plain_array, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("inspect_items", function!(inspect_items, 2))
}

/// Deeper data may be circular.
const DEEPEST: usize = 32;
const USUAL_LENGTH: usize = 256;

/// Texts, with the value that belongs between each two. `labels` is whether Ruby writes `{a: 1}` rather than `{:a=>1}`.
fn inspect_items(ruby: &Ruby, items: Value, labels: bool) -> Option<RArray> {
    let mut writer = Writer {
        pieces: ruby.ary_new(),
        out: Vec::with_capacity(USUAL_LENGTH),
        labels,
    };
    writer.items(plain_array(items)?, 0)?;
    writer.end_text()?;
    Some(writer.pieces)
}

struct Writer {
    pieces: RArray,
    out: Vec<u8>,
    labels: bool,
}

impl Writer {
    fn value(&mut self, value: Value, depth: usize) -> Option<()> {
        if let Some(hash) = plain_hash(value) {
            self.out.push(b'{');
            self.pairs(hash, depth + 1)?;
            self.out.push(b'}');
        } else if let Some(array) = plain_array(value) {
            self.out.push(b'[');
            self.items(array, depth + 1)?;
            self.out.push(b']');
        } else {
            match Scalar::of(value) {
                Some(Scalar::Nil) => self.write(&[b"nil"]),
                Some(Scalar::Symbol(name)) if is_word(name) => self.write(&[b":", name]),
                Some(Scalar::String(text)) if is_verbatim(text) => {
                    self.write(&[b"\"", text, b"\""]);
                }
                Some(scalar @ (Scalar::Boolean(_) | Scalar::Integer(_))) => {
                    self.write(&[scalar.text(&mut itoa::Buffer::new())]);
                }
                _ => {
                    self.end_text()?;
                    self.pieces.push(value).ok()?;
                }
            }
        }
        Some(())
    }

    fn items(&mut self, items: RArray, depth: usize) -> Option<()> {
        (depth < DEEPEST).then_some(())?;
        (0..items.len()).try_for_each(|index| {
            self.write(&[if index == 0 { b"" } else { b", " }]);
            self.value(items.entry(index as isize).ok()?, depth)
        })
    }

    fn pairs(&mut self, hash: RHash, depth: usize) -> Option<()> {
        (depth < DEEPEST).then_some(())?;
        let mut comma: &[u8] = b"";
        each_pair(hash, |key, value| {
            match Scalar::of(key)? {
                Scalar::Symbol(name) if !is_word(name) => return None,
                Scalar::Symbol(name) if self.labels => self.write(&[comma, name, b": "]),
                Scalar::Symbol(name) => self.write(&[comma, b":", name, b"=>"]),
                _ => return None,
            }
            comma = b", ";
            self.value(value, depth)
        })
    }

    fn write(&mut self, parts: &[&[u8]]) {
        for part in parts {
            self.out.extend_from_slice(part);
        }
    }

    fn end_text(&mut self) -> Option<()> {
        self.pieces.push(new_string(&self.out, None)).ok()?;
        self.out.clear();
        Some(())
    }
}

/// A name that needs no quotes, as a symbol or as a key.
fn is_word(name: &[u8]) -> bool {
    name.first().is_some_and(|first| !first.is_ascii_digit())
        && name
            .iter()
            .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn is_verbatim(text: &[u8]) -> bool {
    text.iter()
        .all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\' | b'#'))
}
