//! Looks up a class's kin in a hash, without listing its ancestors or descendants.

use magnus::rb_sys::AsRawValue;
use magnus::{Error, Object, RArray, RModule, Ruby, Value, function};

use crate::scalar::{each_pair, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("values_of_kin", function!(values_of_kin, 3))
}

/// The items of each list whose key is `kind` or an ancestor of it, or, if asked, a descendant other than a singleton class.
fn values_of_kin(ruby: &Ruby, lists: Value, kind: Value, descendants: bool) -> Option<RArray> {
    is_module(kind).then_some(())?;
    let found = ruby.ary_new();
    each_pair(plain_hash(lists)?, |key, list| {
        if !is_module(key) {
            return Some(());
        }
        // SAFETY: both are classes or modules, so comparing them runs no Ruby and cannot raise.
        let is_kin = unsafe {
            let order = rb_sys::rb_class_inherited_p(kind.as_raw(), key.as_raw());
            rb_sys::TEST(order)
                || (descendants
                    && !rb_sys::NIL_P(order)
                    && rb_sys::rb_class_real(key.as_raw()) == key.as_raw())
        };
        if is_kin {
            found.concat(RArray::from_value(list)?).ok()?;
        }
        Some(())
    })?;
    Some(found)
}

fn is_module(value: Value) -> bool {
    let raw = value.as_raw();
    // SAFETY: it is a live object.
    unsafe {
        rb_sys::RB_TYPE_P(raw, rb_sys::RUBY_T_CLASS)
            || rb_sys::RB_TYPE_P(raw, rb_sys::RUBY_T_MODULE)
    }
}
