//! Puts a form's fields into nested hashes, as Rack and Rails both do, for names such as `order[lines][0][sku]` and `order[tags][]`.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::{Error, Object, RArray, RClass, RHash, RModule, Ruby, Value, function};

use crate::parameter_hashes::new_hash;
use crate::scalar::{Scalar, class_of, plain_array};
use crate::untrusted::parse;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("nest_fields", function!(nest, 4))
}

/// The outermost hash is an `outer`, and the rest are `inner`s. Refused are a name of more than `deepest` keys,
/// a value that is not valid text, and a field that needs a hash or an array where an earlier one put something else.
fn nest(ruby: &Ruby, pairs: Value, outer: RClass, inner: RClass, deepest: Value) -> Option<RHash> {
    match Scalar::of(deepest)? {
        Scalar::Integer(deepest @ 1..) => parse(|| nest_within(ruby, pairs, outer, inner, deepest)),
        _ => None,
    }
}

fn nest_within(
    ruby: &Ruby,
    pairs: Value,
    outer: RClass,
    inner: RClass,
    deepest: i64,
) -> Option<RHash> {
    let (pairs, all, mut name) = (plain_array(pairs)?, new_hash(outer)?, String::new());
    for index in 0..pairs.len() {
        let pair = plain_array(pairs.entry(index as isize).ok()?).filter(|pair| pair.len() == 2)?;
        // A copy, since objects are made while it is read.
        name.replace_range(.., utf8(pair.entry(0).ok()?)?);
        let value = pair.entry(1).ok()?;
        matches!(Scalar::of(value)?, Scalar::String(_)).then_some(())?;

        let (path, appends) = name
            .strip_suffix("[]")
            .map_or((&*name, false), |path| (path, true));
        let (first, mut rest) = path.split_at(path.find('[').unwrap_or(path.len()));
        let (mut hash, mut key, mut depth) = (all, key_of(first)?, 1);
        while !rest.is_empty() {
            (depth < deepest).then_some(())?;
            let (next, after) = rest.strip_prefix('[')?.split_once(']')?;
            let found = entry(hash, key, || Some(new_hash(inner)?.as_raw()))?;
            hash = RHash::from_value(found).filter(|_| class_of(found) == inner.as_raw())?;
            (key, rest, depth) = (key_of(next)?, after, depth + 1);
        }
        if appends {
            let list = entry(hash, key, || Some(ruby.ary_new().as_raw()))?;
            RArray::from_value(list)?.push(value).ok()?;
        } else {
            // SAFETY: all three are live, and the hash is not frozen.
            unsafe { rb_sys::rb_hash_aset(hash.as_raw(), key.as_raw(), value.as_raw()) };
        }
    }
    Some(all)
}

/// A key has its name's encoding.
fn utf8<'a>(name: Value) -> Option<&'a str> {
    let Scalar::String(bytes) = Scalar::of(name)? else {
        return None;
    };
    // SAFETY: it is a live string.
    let is_utf8 = unsafe { rb_sys::rb_enc_get_index(name.as_raw()) == rb_sys::rb_utf8_encindex() };
    str::from_utf8(bytes).ok().filter(|_| is_utf8)
}

/// The frozen string that a hash would make of it.
fn key_of(text: &str) -> Option<Value> {
    // SAFETY: Ruby copies the bytes.
    (!text.is_empty() && !text.contains(['[', ']'])).then(|| unsafe {
        let encoding = rb_sys::rb_utf8_encoding();
        Value::from_raw(rb_sys::rb_enc_interned_str(
            text.as_ptr().cast(),
            text.len() as _,
            encoding,
        ))
    })
}

/// As `hash[key] ||= make`.
fn entry(hash: RHash, key: Value, make: impl FnOnce() -> Option<rb_sys::VALUE>) -> Option<Value> {
    // SAFETY: every value is live, and the hash is not frozen.
    unsafe {
        let mut found = rb_sys::rb_hash_lookup(hash.as_raw(), key.as_raw());
        if rb_sys::NIL_P(found) {
            found = make()?;
            rb_sys::rb_hash_aset(hash.as_raw(), key.as_raw(), found);
        }
        Some(Value::from_raw(found))
    }
}
