//! A URL's query string, for a flat hash of scalars.

use magnus::{Error, Object, RModule, Value, function};
use percent_encoding::{AsciiSet, percent_encode};

use crate::route_format::escaping_all_but;
use crate::scalar::{self, Scalar, each_pair, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("query", function!(query, 1))
}

/// As `CGI.escape`, once spaces have become `+`.
const FORM: &AsciiSet = &escaping_all_but(b"-._~ ");

/// With its `?`, or empty. Nil values vanish, and the pairs are sorted.
fn query(params: Value) -> Option<Value> {
    let mut pairs = Vec::new();
    each_pair(plain_hash(params)?, |key, value| {
        let (name, value) = (Scalar::name(key)?, Scalar::of(value)?);
        if !matches!(value, Scalar::Nil) {
            let mut pair: Vec<u8> = encode(name).collect();
            pair.push(b'=');
            pair.extend(encode(value.text(&mut itoa::Buffer::new())));
            pairs.push(pair);
        }
        Some(())
    })?;
    pairs.sort_unstable();

    let mut out = pairs.join(&b'&');
    if !out.is_empty() {
        out.insert(0, b'?');
    }
    Some(scalar::new_string(&out, None))
}

fn encode(text: &[u8]) -> impl Iterator<Item = u8> {
    let bytes = percent_encode(text, FORM).flat_map(str::bytes);
    bytes.map(|byte| if byte == b' ' { b'+' } else { byte })
}
