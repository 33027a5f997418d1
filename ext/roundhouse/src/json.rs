//! JSON text for plain data, as Active Support writes it.
//!
//! Unlike the other primitives it runs Ruby code: the few methods that go through `calls`, and the block for floats.

mod calls;
mod text;
mod time;

use magnus::value::{LazyId, ReprValue};
use magnus::{Error, Float, Object, RArray, RHash, RModule, RString, Ruby, Value, function};

use crate::scalar::{self, Scalar};
use calls::Calls;
use text::Escapes;
use time::TimeFormat;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("json", function!(json, 4))?;
    native.define_singleton_method("escape_json", function!(escape_json, 2))?;
    native.define_singleton_method("json_time", function!(json_time, 3))
}

/// Well short of the json gem's own limit, so that it reports deep and circular data itself.
const DEEPEST: usize = 64;
const USUAL_LENGTH: usize = 1024;

static COMPARES_BY_IDENTITY: LazyId = LazyId::new("compare_by_identity?");

/// Releases of the json gem differ on a float's digits, so the block is given all floats, and returns them as a JSON array.
fn json(
    ruby: &Ruby,
    value: Value,
    escapes: u8,
    time_class: Value,
    precision: Value,
) -> Result<Option<Value>, Error> {
    let mut writer = Writer {
        calls: Calls::new(ruby),
        out: Vec::new(),
        floats: Vec::new(),
        escapes: Escapes::from(escapes),
        times: TimeFormat::new(time_class, precision),
    };
    if writer.value(value, 0).is_none() {
        return writer.calls.finish(None);
    }
    if writer.floats.is_empty() {
        return Ok(Some(scalar::new_string(&writer.out, None)));
    }

    let floats = ruby.ary_from_iter(writer.floats.iter().map(|&(_, float)| float));
    let list: Value = ruby.yield_value(floats)?;
    let out = Scalar::markup(list).and_then(|list| writer.with_floats(list));
    Ok(out.map(|out| scalar::new_string(&out, None)))
}

/// Returns the same string if it holds nothing to escape.
fn escape_json(json: RString, escapes: u8) -> Value {
    // SAFETY: the bytes are not read after the new string is allocated.
    let escaped = text::escape_document(unsafe { json.as_slice() }, Escapes::from(escapes));
    escaped.map_or(json.as_value(), |out| scalar::new_string(&out, None))
}

fn json_time(
    ruby: &Ruby,
    value: Value,
    time_class: Value,
    precision: Value,
) -> Result<Option<Value>, Error> {
    let mut calls = Calls::new(ruby);
    let format = TimeFormat::new(time_class, precision);
    let stamp = format.and_then(|format| format.stamp(&mut calls, value));
    calls.finish(stamp.map(|stamp| scalar::new_string(stamp.bytes(), None)))
}

struct Writer<'ruby> {
    calls: Calls<'ruby>,
    out: Vec<u8>,
    /// Each with the place in `out` where it belongs.
    floats: Vec<(usize, f64)>,
    escapes: Escapes,
    times: Option<TimeFormat>,
}

impl Writer<'_> {
    fn value(&mut self, value: Value, depth: usize) -> Option<()> {
        if let Some(scalar) = Scalar::of(value) {
            self.scalar(scalar);
        } else if let Some(hash) = scalar::plain_hash(value) {
            self.open(b'{', depth)?;
            self.pairs(hash, depth + 1)?;
            self.out.push(b'}');
        } else if let Some(array) = scalar::plain_array(value) {
            self.open(b'[', depth)?;
            self.elements(array, depth + 1)?;
            self.out.push(b']');
        } else if let Some(float) = Float::from_value(value) {
            match float.to_f64() {
                float if float.is_finite() => self.floats.push((self.out.len(), float)),
                _ => self.scalar(Scalar::Nil),
            }
        } else {
            let stamp = self.times?.stamp(&mut self.calls, value)?;
            self.quoted(stamp.bytes());
        }
        Some(())
    }

    fn scalar(&mut self, scalar: Scalar<'_>) {
        match scalar {
            Scalar::Nil => self.out.extend_from_slice(b"null"),
            Scalar::Symbol(text) | Scalar::String(text) | Scalar::Html(text) => self.quoted(text),
            _ => self.out.extend(scalar.text(&mut itoa::Buffer::new())),
        }
    }

    fn quoted(&mut self, text: &[u8]) {
        text::write_string(&mut self.out, text, self.escapes);
    }

    fn open(&mut self, bracket: u8, depth: usize) -> Option<()> {
        if depth == 0 {
            self.out.reserve(USUAL_LENGTH);
        }
        (depth < DEEPEST).then(|| self.out.push(bracket))
    }

    fn elements(&mut self, array: RArray, depth: usize) -> Option<()> {
        let mut index = 0;
        while index < array.len() {
            if index > 0 {
                self.out.push(b',');
            }
            self.value(array.entry(index as isize).ok()?, depth)?;
            index += 1;
        }
        Some(())
    }

    /// Keys must be all of one class, and compared by value. Otherwise two may have the same text,
    /// and Rails merges them, repeats them or raises, as its version and the json gem's decide.
    fn pairs(&mut self, hash: RHash, depth: usize) -> Option<()> {
        let mut first_kind = None;
        let mut has_strings = false;
        scalar::each_pair(hash, |key, value| {
            let key = Scalar::of(key)?;
            let kind = std::mem::discriminant(&key);
            match first_kind.replace(kind) {
                Some(earlier) if earlier != kind => return None,
                Some(_) => self.out.push(b','),
                None => has_strings = matches!(key, Scalar::String(_)),
            }
            match key {
                Scalar::Symbol(text) | Scalar::String(text) => self.quoted(text),
                Scalar::Integer(_) => self.quoted(key.text(&mut itoa::Buffer::new())),
                _ => return None,
            }
            self.out.push(b':');
            self.value(value, depth)
        })?;
        let may_repeat = has_strings && self.calls.ask(hash.as_value(), &COMPARES_BY_IDENTITY)?;
        (!may_repeat).then_some(())
    }

    fn with_floats(&self, list: &[u8]) -> Option<Vec<u8>> {
        let digits = list.strip_prefix(b"[")?.strip_suffix(b"]")?;
        let mut numbers = digits.split(|&byte| byte == b',');
        let mut out = Vec::with_capacity(self.out.len() + digits.len());
        let mut copied = 0;
        for &(place, _) in &self.floats {
            out.extend_from_slice(&self.out[copied..place]);
            out.extend_from_slice(numbers.next()?);
            copied = place;
        }
        out.extend_from_slice(&self.out[copied..]);
        Some(out)
    }
}
