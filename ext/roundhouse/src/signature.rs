//! `Native.signature`: a cache key for a helper's options.
//!
//! A Hash will not do as the key. Its equality ignores order, and whether a string is safe HTML.

use magnus::{Error, Object, RModule, Value, function};

use crate::scalar::{self, Scalar, each_pair, plain_array, plain_hash};

/// Keeps what a cache can hold small.
const LONGEST: usize = 1024;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("signature", function!(signature, 2))
}

/// Two calls give equal strings only for equal `flags`, and options that nothing can tell apart.
/// The options are nil, or a Hash of scalars and of flat lists and hashes of scalars.
fn signature(options: Value, flags: u8) -> Option<Value> {
    let mut out = Vec::with_capacity(128);
    out.push(flags);
    match plain_hash(options) {
        Some(hash) => each_pair(hash, |key, value| {
            write_scalar(&mut out, key)?;
            write_value(&mut out, value)
        })?,
        None => matches!(Scalar::of(options)?, Scalar::Nil).then_some(())?,
    }
    (out.len() <= LONGEST).then(|| scalar::new_string(&out, None))
}

fn write_value(out: &mut Vec<u8>, value: Value) -> Option<()> {
    if let Some(hash) = plain_hash(value) {
        out.push(b'{');
        each_pair(hash, |key, value| {
            write_scalar(out, key)?;
            write_scalar(out, value)
        })?;
    } else if let Some(list) = plain_array(value) {
        out.push(b'[');
        // SAFETY: no Ruby code runs while the elements are borrowed.
        for &element in unsafe { list.as_slice() } {
            write_scalar(out, element)?;
        }
    } else {
        return write_scalar(out, value);
    }
    out.push(b'.');
    Some(())
}

fn write_scalar(out: &mut Vec<u8>, value: Value) -> Option<()> {
    let scalar = Scalar::of(value)?;
    let mut digits = itoa::Buffer::new();
    let text = scalar.text(&mut digits);
    out.push(match scalar {
        Scalar::Nil => b'n',
        Scalar::Boolean(_) => b'b',
        Scalar::Integer(_) => b'i',
        Scalar::Symbol(_) => b'y',
        Scalar::String(_) => b's',
        Scalar::Html(_) => b'h',
    });
    out.extend_from_slice(itoa::Buffer::new().format(text.len()).as_bytes());
    out.push(b':');
    out.extend_from_slice(text);
    Some(())
}
