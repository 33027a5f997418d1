//! Compares and copies the entries of a hash, without a block or an array for each.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Error, Object, RArray, RHash, RModule, Value, function};

use crate::scalar::{Scalar, each_pair, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("same_entries?", function!(same_entries, 2))?;
    native.define_singleton_method("text_by_symbol?", function!(is_text_by_symbol, 1))?;
    native.define_singleton_method("copy_by_name", function!(copy_by_name, 2))
}

/// Whether this is a plain hash of the very keys and values that `entries` lists in turn.
fn same_entries(hash: Value, entries: RArray) -> bool {
    let Some(hash) = plain_hash(hash).filter(|hash| hash.len() * 2 == entries.len()) else {
        return false;
    };
    // SAFETY: comparing allocates nothing.
    let mut pairs = unsafe { entries.as_slice() }.chunks_exact(2);
    let same = each_pair(hash, |key, value| {
        let pair = pairs.next()?;
        (pair[0].as_raw() == key.as_raw() && pair[1].as_raw() == value.as_raw()).then_some(())
    });
    same.is_some()
}

/// Whether this is a plain hash from symbols to valid strings and symbols, as the parameters of most paths are.
fn is_text_by_symbol(hash: Value) -> bool {
    let text = |key: Value, value| {
        Scalar::name(value).filter(|_| is_symbol(key))?;
        Some(())
    };
    plain_hash(hash).is_some_and(|hash| each_pair(hash, text).is_some())
}

/// Stores the value of each symbol under that symbol's name.
fn copy_by_name(source: RHash, target: RHash) -> Option<RHash> {
    (!target.is_frozen()).then_some(())?;
    each_pair(source, |key, value| {
        // SAFETY: it is a symbol, whose name is a frozen string.
        is_symbol(key).then(|| unsafe {
            let name = Value::from_raw(rb_sys::rb_sym2str(key.as_raw()));
            rb_sys::rb_hash_aset(target.as_raw(), name.as_raw(), value.as_raw());
        })
    })?;
    Some(target)
}

fn is_symbol(value: Value) -> bool {
    // SAFETY: the value is live.
    unsafe { rb_sys::RB_SYMBOL_P(value.as_raw()) }
}
