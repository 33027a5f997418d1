//! Copies a controller's instance variables into a hash, for its view.

use std::ffi::c_int;

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::{Error, Object, RModule, Value, function};
use rb_sys::{ID, VALUE, st_data_t};

use crate::scalar::plain_array;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("assigns", function!(assigns, 2))
}

/// The object's variables but for the `hidden` ones, each under its name without the `@`.
fn assigns(object: Value, hidden: Value) -> Option<Value> {
    unsafe extern "C" fn note(name: ID, _: VALUE, names: st_data_t) -> c_int {
        // SAFETY: `assigns` passes its own list, which outlives the walk.
        unsafe { (*(names as *mut Vec<ID>)).push(name) };
        rb_sys::st_retval::ST_CONTINUE as c_int
    }

    let hidden = plain_array(hidden)?;
    let mut names: Vec<ID> = Vec::with_capacity(32);
    // SAFETY: no Ruby code runs, the name of a variable is never collected, and the list is borrowed only between allocations.
    unsafe {
        rb_sys::rb_ivar_foreach(object.as_raw(), Some(note), &raw mut names as st_data_t);
        let assigns = rb_sys::rb_hash_new();
        for name in names {
            if rb_sys::rb_is_instance_id(name) == 0 {
                continue;
            }
            let symbol = rb_sys::rb_id2sym(name);
            if hidden.as_slice().iter().any(|item| item.as_raw() == symbol) {
                continue;
            }
            let text = rb_sys::rb_sym2str(symbol);
            let (start, length) = (rb_sys::RSTRING_PTR(text), rb_sys::RSTRING_LEN(text));
            let key =
                rb_sys::rb_enc_interned_str(start.add(1), length - 1, rb_sys::rb_enc_get(text));
            // On the stack until here, so that compaction cannot move the bytes.
            std::hint::black_box(text);
            rb_sys::rb_hash_aset(assigns, key, rb_sys::rb_ivar_get(object.as_raw(), name));
        }
        Some(Value::from_raw(assigns))
    }
}
