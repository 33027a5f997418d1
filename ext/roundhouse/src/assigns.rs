//! Copies a controller's instance variables into a hash, for its view.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::{Error, Object, RModule, Symbol, Value, function};

use crate::scalar::plain_array;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("assigns", function!(assigns, 3))
}

/// These variables of the object but for the `hidden` ones, each under its name without the `@`.
fn assigns(object: Value, names: Value, hidden: Value) -> Option<Value> {
    let (names, hidden) = (plain_array(names)?, plain_array(hidden)?);
    // SAFETY: no Ruby code runs, each name starts with `@`, and the lists are borrowed only between allocations.
    unsafe {
        let assigns = rb_sys::rb_hash_new();
        for index in 0..names.len() {
            let symbol = Symbol::from_value(*names.as_slice().get(index)?)?.as_raw();
            if hidden.as_slice().iter().any(|item| item.as_raw() == symbol) {
                continue;
            }
            let name = rb_sys::rb_sym2id(symbol);
            if rb_sys::rb_is_instance_id(name) == 0 {
                return None;
            }
            let text = rb_sys::rb_sym2str(symbol);
            let (start, length) = (rb_sys::RSTRING_PTR(text), rb_sys::RSTRING_LEN(text));
            let key =
                rb_sys::rb_enc_interned_str(start.add(1), length - 1, rb_sys::rb_enc_get(text));
            // On the stack until here, so that compaction cannot move the bytes.
            std::hint::black_box(text);
            rb_sys::rb_hash_aset(assigns, key, rb_sys::rb_attr_get(object.as_raw(), name));
        }
        Some(Value::from_raw(assigns))
    }
}
