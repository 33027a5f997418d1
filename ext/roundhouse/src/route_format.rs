//! `Native::RouteFormat`: one route's path, with holes for its segments.

use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, TryConvert, Value};
use magnus::{function, method};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::receiver::Receiver;
use crate::scalar::{self, Scalar};

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("RouteFormat", ruby.class_object())?;
    class.define_singleton_method("new", function!(RouteFormat::new, 1))?;
    class.define_method("expand", method!(RouteFormat::expand, 2))
}

/// Everything but the letters, digits and `kept`.
pub const fn escaping_all_but(kept: &[u8]) -> AsciiSet {
    match kept {
        [] => NON_ALPHANUMERIC.add(b' '),
        [byte, rest @ ..] => escaping_all_but(rest).remove(*byte),
    }
}

const SEGMENT: &AsciiSet = &escaping_all_but(b"-._~!$&'()*+,;=:@");
const GLOB: &AsciiSet = &SEGMENT.remove(b'/');

#[magnus::wrap(class = "Roundhouse::Native::RouteFormat", free_immediately)]
struct RouteFormat(Vec<Part>);

enum Part {
    Text(String),
    /// The position of its value, and how that is escaped.
    Segment(usize, &'static AsciiSet),
    /// Left out when one of its own segments has no value.
    Optional(Vec<Part>),
}

impl RouteFormat {
    /// Each part is a string, `[position, is_glob]`, or `[[optional parts]]`.
    fn new(parts: RArray) -> Result<Self, Error> {
        Part::list(parts).map(Self)
    }

    /// The script name and the path. Values are strings; nil, or none at all, leaves an optional part out.
    fn expand(this: Receiver<Self>, script_name: Value, values: RArray) -> Option<Value> {
        let Scalar::String(prefix) = Scalar::of(script_name)? else {
            return None;
        };
        let mut out = Vec::with_capacity(128);
        out.extend_from_slice(prefix.strip_suffix(b"/").unwrap_or(prefix));
        let start = out.len();
        // SAFETY: no Ruby code runs while the elements are borrowed.
        let complete = write(&mut out, &this.0, unsafe { values.as_slice() })?;
        // An empty path is refused, so that callers can judge the path by how the whole ends.
        (complete && out.len() > start).then(|| scalar::new_string(&out, Some(script_name)))
    }
}

/// False if a segment has no value.
fn write(out: &mut Vec<u8>, parts: &[Part], values: &[Value]) -> Option<bool> {
    for part in parts {
        match part {
            Part::Text(text) => out.extend_from_slice(text.as_bytes()),
            Part::Segment(index, escaped) => match values.get(*index).copied().map(Scalar::of) {
                None | Some(Some(Scalar::Nil)) => return Some(false),
                Some(Some(Scalar::String(text))) if !text.is_empty() => {
                    percent_encode(text, escaped).for_each(|s| out.extend_from_slice(s.as_bytes()));
                }
                Some(_) => return None,
            },
            Part::Optional(parts) => {
                let start = out.len();
                if !write(out, parts, values)? {
                    out.truncate(start);
                }
            }
        }
    }
    Some(true)
}

impl Part {
    fn list(parts: RArray) -> Result<Vec<Self>, Error> {
        parts.into_iter().map(Self::new).collect()
    }

    fn new(part: Value) -> Result<Self, Error> {
        if let Some(text) = RString::from_value(part) {
            return text.to_string().map(Self::Text);
        }
        let part = RArray::try_convert(part)?;
        if let Some(optional) = RArray::from_value(part.entry(0)?) {
            return Self::list(optional).map(Self::Optional);
        }
        let escaped = if part.entry(1)? { GLOB } else { SEGMENT };
        Ok(Self::Segment(part.entry(0)?, escaped))
    }
}
