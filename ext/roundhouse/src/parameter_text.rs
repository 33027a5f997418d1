//! A request's parameters as the log shows them: what `Hash#inspect` writes for ASCII text, nested in hashes and arrays.

use magnus::rb_sys::AsRawValue;
use magnus::{Error, Object, RArray, RHash, RModule, Value, function};
use rb_sys::VALUE;

use crate::scalar::{Scalar, class_of, each_pair, new_string, plain_array};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("parameter_text", function!(parameter_text, 4))
}

/// A hash that holds itself ends here too.
const DEEPEST: usize = 16;

/// Without the outermost keys that are `omitted`. Every hash must be of the one `class`, and `arrow` follows each key.
fn parameter_text(parameters: Value, class: Value, omitted: RArray, arrow: Value) -> Option<Value> {
    let mut writer = Writer {
        text: Vec::with_capacity(256),
        class: class.as_raw(),
        arrow: ascii(arrow)?,
    };
    // SAFETY: writing allocates no Ruby object.
    writer.hash(parameters, unsafe { omitted.as_slice() }, 0)?;
    Some(new_string(&writer.text, None))
}

struct Writer<'a> {
    text: Vec<u8>,
    class: VALUE,
    arrow: &'a [u8],
}

impl Writer<'_> {
    fn hash(&mut self, hash: Value, omitted: &[Value], depth: usize) -> Option<()> {
        let hash = RHash::from_value(hash).filter(|_| class_of(hash) == self.class)?;
        self.text.push(b'{');
        let start = self.text.len();
        each_pair(hash, |key, value| {
            let key = ascii(key)?;
            if omitted.iter().any(|&name| ascii(name) == Some(key)) {
                return Some(());
            }
            self.separate(start);
            self.string(key)?;
            self.text.extend(self.arrow);
            self.value(value, depth + 1)
        })?;
        self.text.push(b'}');
        Some(())
    }

    fn value(&mut self, value: Value, depth: usize) -> Option<()> {
        if let Some(text) = ascii(value) {
            return self.string(text);
        }
        (depth < DEEPEST).then_some(())?;
        let Some(array) = plain_array(value) else {
            return self.hash(value, &[], depth);
        };
        self.text.push(b'[');
        let start = self.text.len();
        // SAFETY: writing allocates no Ruby object.
        for &item in unsafe { array.as_slice() } {
            self.separate(start);
            self.value(item, depth + 1)?;
        }
        self.text.push(b']');
        Some(())
    }

    fn separate(&mut self, start: usize) {
        if self.text.len() > start {
            self.text.extend(b", ");
        }
    }

    /// Ruby spells the other control characters by the string's encoding.
    fn string(&mut self, bytes: &[u8]) -> Option<()> {
        self.text.push(b'"');
        for (index, &byte) in bytes.iter().enumerate() {
            match (byte, bytes.get(index + 1)) {
                (b'"' | b'\\', _) | (b'#', Some(b'{' | b'$' | b'@')) => {
                    self.text.extend([b'\\', byte]);
                }
                (b'\n', _) => self.text.extend(b"\\n"),
                (b'\r', _) => self.text.extend(b"\\r"),
                (b'\t', _) => self.text.extend(b"\\t"),
                (b' '..=b'~', _) => self.text.push(byte),
                _ => return None,
            }
        }
        self.text.push(b'"');
        Some(())
    }
}

fn ascii<'a>(value: Value) -> Option<&'a [u8]> {
    match Scalar::of(value)? {
        Scalar::String(bytes) if bytes.is_ascii() => Some(bytes),
        _ => None,
    }
}
