//! Compares and copies the entries of a hash, without a block or an array for each.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Error, Object, RArray, RHash, RModule, Value, function};

use crate::scalar::{Scalar, each_pair, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("same_entries?", function!(same_entries, 2))?;
    native.define_singleton_method("same_keys?", function!(same_keys, 2))?;
    native.define_singleton_method("same_items?", function!(same_items, 2))?;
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

/// Whether this is a plain hash with these symbols for keys, in any order, and no others.
fn same_keys(hash: Value, keys: RArray) -> bool {
    let Some(hash) = plain_hash(hash).filter(|hash| hash.len() == keys.len()) else {
        return false;
    };
    let absent = rb_sys::Qundef as rb_sys::VALUE;
    // SAFETY: a symbol is hashed without calling Ruby, and nothing is allocated.
    unsafe {
        let has = |key: &Value| {
            is_symbol(*key)
                && rb_sys::rb_hash_lookup2(hash.as_raw(), key.as_raw(), absent) != absent
        };
        keys.as_slice().iter().all(has)
    }
}

/// Whether both are arrays of the very same objects. `Array#==` costs more, to guard against recursion.
fn same_items(left: Value, right: Value) -> bool {
    let (Some(left), Some(right)) = (RArray::from_value(left), RArray::from_value(right)) else {
        return false;
    };
    // SAFETY: comparing allocates nothing.
    let (left, right) = unsafe { (left.as_slice(), right.as_slice()) };
    let raw = |item: &Value| item.as_raw();
    left.iter().map(raw).eq(right.iter().map(raw))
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
