//! The JSON inside an opened cookie, as far as Rails itself writes it: no spaces, comments or repeated names.
//!
//! Floats, very large integers and deep nesting are left to the json gem too.

use magnus::value::ReprValue;
use magnus::{RString, Ruby, Value};

use crate::scalar::new_string;

const DEEPEST: usize = 16;

/// The bytes are read as UTF-8, as the json gem reads a binary string.
pub fn parse(ruby: &Ruby, json: RString) -> Option<Value> {
    // SAFETY: the bytes are copied at once, since objects are made while they are read.
    let json = String::from_utf8(unsafe { json.as_slice() }.to_vec()).ok()?;
    let mut reader = Reader { ruby, rest: &json };
    reader.value(0).filter(|_| reader.rest.is_empty())
}

struct Reader<'a> {
    ruby: &'a Ruby,
    rest: &'a str,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        (depth <= DEEPEST).then_some(())?;
        match self.rest.bytes().next()? {
            b'"' => self.string(),
            b'{' => self.object(depth + 1),
            b'[' => self.array(depth + 1),
            b'n' => self.skip("null").map(|()| self.ruby.qnil().as_value()),
            b't' => self.skip("true").map(|()| self.ruby.qtrue().as_value()),
            b'f' => self.skip("false").map(|()| self.ruby.qfalse().as_value()),
            _ => self.integer(),
        }
    }

    fn object(&mut self, depth: usize) -> Option<Value> {
        let hash = self.ruby.hash_new();
        self.list("{", "}", |reader| {
            let (name, size) = (reader.string()?, hash.len());
            // Or the hash would take a frozen copy.
            name.freeze();
            reader.skip(":")?;
            hash.aset(name, reader.value(depth)?).ok()?;
            (hash.len() > size).then_some(())
        })?;
        Some(hash.as_value())
    }

    fn array(&mut self, depth: usize) -> Option<Value> {
        let array = self.ruby.ary_new();
        self.list("[", "]", |reader| array.push(reader.value(depth)?).ok())?;
        Some(array.as_value())
    }

    fn list(
        &mut self,
        opening: &str,
        closing: &str,
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.skip(opening)?;
        if !self.rest.starts_with(closing) {
            item(self)?;
            while self.skip(",").is_some() {
                item(self)?;
            }
        }
        self.skip(closing)
    }

    fn string(&mut self) -> Option<Value> {
        let bytes = self.rest.as_bytes();
        (bytes.first() == Some(&b'"')).then_some(())?;
        let (mut end, mut escaped) = (1, false);
        loop {
            match *bytes.get(end)? {
                b'"' => break,
                b'\\' => (end, escaped) = (end + 2, true),
                ..b' ' => return None,
                _ => end += 1,
            }
        }
        let (quoted, rest) = self.rest.split_at_checked(end + 1)?;
        self.rest = rest;
        if escaped {
            let text: String = serde_json::from_str(quoted).ok()?;
            return Some(new_string(text.as_bytes(), None));
        }
        Some(new_string(&bytes[1..end], None))
    }

    fn integer(&mut self) -> Option<Value> {
        let numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'-';
        let (digits, rest) = self
            .rest
            .split_at(self.rest.bytes().take_while(numeric).count());
        let integer: i64 = digits.parse().ok()?;
        (itoa::Buffer::new().format(integer) == digits).then_some(())?;
        self.rest = rest;
        Some(self.ruby.integer_from_i64(integer).as_value())
    }

    fn skip(&mut self, text: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(text)?;
        Some(())
    }
}
