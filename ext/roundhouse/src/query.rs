//! A URL's query string, for scalars and for arrays and hashes of them.

use magnus::rb_sys::AsRawValue;
use magnus::{Error, Object, RArray, RHash, RModule, RString, Value, function};
use percent_encoding::AsciiSet;

use crate::form_text::append_escaped;
use crate::route_format::escaping_all_but;
use crate::scalar::{Scalar, each_pair, plain_array, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("append_query", function!(append_query, 4))
}

/// As `CGI.escape`, once spaces have become `+`.
const FORM: &AsciiSet = &escaping_all_but(b"-._~ ");

/// A collection that holds itself would never end.
const MAX_DEPTH: usize = 8;

/// Appends the options that are not nil, `reserved` or among the route's `defaults`.
fn append_query(
    url: RString,
    options: Value,
    defaults: RHash,
    reserved: RArray,
) -> Option<RString> {
    let mut pieces = Vec::new();
    each_pair(plain_hash(options)?, |key, value| {
        // SAFETY: no Ruby code runs while the elements are borrowed.
        let reserved = unsafe { reserved.as_slice() };
        if reserved.iter().any(|name| name.as_raw() == key.as_raw()) {
            return Some(());
        }
        // Before the look-up, which would call `hash` on any other kind of key.
        let name = Scalar::name(key)?;
        if defaults.get(key).is_none() && !rb_sys::NIL_P(value.as_raw()) && !is_empty(value) {
            pieces.push(piece(name, value, 0)?);
        }
        Some(())
    })?;
    pieces.sort_unstable();

    let query = pieces.join(&b'&');
    if !query.is_empty() {
        url.cat(b"?");
        url.cat(query);
    }
    Some(url)
}

/// `value.to_query(name)`. Nil inside a collection is refused, since Rails versions differ on it.
fn piece(name: &[u8], value: Value, depth: usize) -> Option<Vec<u8>> {
    if let Some(scalar) = Scalar::of(value) {
        if matches!(scalar, Scalar::Nil) {
            return None;
        }
        let mut pair = Vec::new();
        append_escaped(&mut pair, name, FORM);
        pair.push(b'=');
        append_escaped(&mut pair, scalar.text(&mut itoa::Buffer::new()), FORM);
        return Some(pair);
    }
    if depth == MAX_DEPTH || is_empty(value) {
        return None;
    }

    let mut pieces = Vec::new();
    if let Some(array) = plain_array(value) {
        let name = [name, b"[]"].concat();
        // SAFETY: no Ruby code runs while the elements are borrowed.
        for &element in unsafe { array.as_slice() } {
            pieces.push(piece(&name, element, depth + 1)?);
        }
    } else {
        each_pair(plain_hash(value)?, |key, value| {
            let name = [name, b"[", Scalar::name(key)?, b"]"].concat();
            if !is_empty(value) {
                pieces.push(piece(&name, value, depth + 1)?);
            }
            Some(())
        })?;
        // Inside an array, the order of the keys is what tells one hash from the next.
        if !name.windows(2).any(|pair| pair == b"[]") {
            pieces.sort_unstable();
        }
    }
    Some(pieces.join(&b'&'))
}

fn is_empty(value: Value) -> bool {
    plain_array(value).is_some_and(RArray::is_empty)
        || plain_hash(value).is_some_and(RHash::is_empty)
}
