//! Reads and copies the `HashWithIndifferentAccess` that parameters are kept in. Its own readers convert each key and then call `super`.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Error, Object, RClass, RHash, RModule, RString, Ruby, Value, function};

use crate::scalar::{Scalar, class_of, each_pair};
use crate::untrusted::parse;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("hash_fetch", function!(fetch, 3))?;
    native.define_singleton_method("mask_parameters", function!(mask, 4))?;
    native.define_singleton_method("dated_keys?", function!(has_dated_keys, 1))
}

/// As `Hash#fetch`, for a key that is a string.
fn fetch(hash: RHash, key: Value, absent: Value) -> Value {
    // SAFETY: all three are live, and hashing and comparing a string cannot raise.
    unsafe {
        Value::from_raw(rb_sys::rb_hash_lookup2(
            hash.as_raw(),
            key.as_raw(),
            absent.as_raw(),
        ))
    }
}

/// Whether a key ends as `published_on(1i)` does. Nil unless every key is a plain string of valid text.
fn has_dated_keys(hash: RHash) -> Option<bool> {
    let mut is_dated = false;
    parse(|| {
        each_pair(hash, |key, _| {
            let Scalar::String(bytes) = Scalar::of(key)? else {
                return None;
            };
            is_dated |= bytes.ends_with(b")");
            Some(())
        })
    })?;
    Some(is_dated)
}

/// An empty one, whose `initialize` has not run.
pub fn new_hash(class: RClass) -> Option<RHash> {
    // SAFETY: callers pass Hash, or a subclass that has its allocator.
    RHash::from_value(unsafe { Value::from_raw(rb_sys::rb_obj_alloc(class.as_raw())) })
}

/// A copy for the log, in which each key that `verdicts` maps to true has `mask` for its value. A key that is shown maps to the verdicts below it.
/// False if a key has no verdict yet. Nil unless it holds only scalars, and hashes of this `class`.
fn mask(
    ruby: &Ruby,
    parameters: Value,
    class: RClass,
    verdicts: RHash,
    mask: Value,
) -> Option<Value> {
    let mut masker = Masker {
        class,
        mask,
        met_new_key: false,
    };
    let copy = parse(|| masker.copy(parameters, verdicts, 0));
    copy.or_else(|| masker.met_new_key.then(|| ruby.qfalse().as_value()))
}

struct Masker {
    class: RClass,
    mask: Value,
    met_new_key: bool,
}

impl Masker {
    /// A hash that holds itself ends here too.
    const DEEPEST: usize = 16;

    fn copy(&mut self, hash: Value, verdicts: RHash, depth: usize) -> Option<Value> {
        (class_of(hash) == self.class.as_raw() && depth < Self::DEEPEST).then_some(())?;
        let copy = new_hash(self.class)?;
        each_pair(RHash::from_value(hash)?, |key, value| {
            matches!(Scalar::of(key)?, Scalar::String(bytes) if bytes.is_ascii()).then_some(())?;
            // SAFETY: both are live, and hashing and comparing a string cannot raise.
            let verdict =
                unsafe { Value::from_raw(rb_sys::rb_hash_lookup(verdicts.as_raw(), key.as_raw())) };
            self.met_new_key = verdict.is_nil();
            let shown = match RHash::from_value(verdict) {
                None => (!self.met_new_key).then_some(self.mask)?,
                Some(_) if RString::from_value(value).is_some() || Scalar::of(value).is_some() => {
                    value
                }
                Some(below) => self.copy(value, below, depth + 1)?,
            };
            // SAFETY: all three are live, and the copy is not frozen.
            unsafe { rb_sys::rb_hash_aset(copy.as_raw(), key.as_raw(), shown.as_raw()) };
            Some(())
        })?;
        Some(copy.as_value())
    }
}
