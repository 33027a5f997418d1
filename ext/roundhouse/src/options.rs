//! Reads a setting from `ActiveSupport::InheritableOptions`, which asks its parent through a block for each level.

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, Object, RModule, Ruby, Value, function};

use crate::scalar::class_of;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("inherited_option", function!(inherited_option, 2))
}

static PARENT: LazyId = LazyId::new("@parent");

/// The value in the nearest of these options and its parents that has the key, for as long as they are of one class.
/// Past that, the parent's own `[]` answers.
fn inherited_option(ruby: &Ruby, options: Value, key: Value) -> Result<Value, Error> {
    let (class, parent) = (class_of(options), LazyId::get_inner_with(&PARENT, ruby));
    let absent = rb_sys::Qundef as rb_sys::VALUE;
    let mut level = options;
    // SAFETY: `level` is a Hash whenever it is looked in, and a symbol is hashed without calling Ruby.
    unsafe {
        while class_of(level) == class && rb_sys::RB_TYPE_P(level.as_raw(), rb_sys::RUBY_T_HASH) {
            let value = rb_sys::rb_hash_lookup2(level.as_raw(), key.as_raw(), absent);
            if value != absent {
                return Ok(Value::from_raw(value));
            }
            level = Value::from_raw(rb_sys::rb_attr_get(level.as_raw(), parent.as_raw()));
        }
    }
    level.funcall("[]", (key,))
}
