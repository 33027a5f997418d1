//! HTML escaping, and appending to an output buffer.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Error, Object, RModule, RString, Value, function};

use crate::scalar::{self, Scalar};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("append", function!(append, 2))?;
    native.define_singleton_method("reserve", function!(reserve, 2))?;
    native.define_singleton_method("safe_copy", function!(safe_copy, 1))
}

/// Most markup fits, so it is written with one allocation.
pub const USUAL_LENGTH: usize = 512;

#[inline]
fn entity(byte: u8) -> Option<&'static [u8]> {
    match byte {
        b'&' => Some(b"&amp;"),
        b'<' => Some(b"&lt;"),
        b'>' => Some(b"&gt;"),
        b'"' => Some(b"&quot;"),
        b'\'' => Some(b"&#39;"),
        _ => None,
    }
}

/// Has no early exit, so that it is vectorised.
pub fn needs_escaping(text: &[u8]) -> bool {
    let is_special = |byte| matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'');
    text.iter().fold(false, |found, &b| found | is_special(b))
}

fn replace(out: &mut Vec<u8>, text: &[u8], entity: impl Fn(u8) -> Option<&'static [u8]>) {
    let mut copied = 0;
    for (index, &byte) in text.iter().enumerate() {
        if let Some(entity) = entity(byte) {
            out.extend_from_slice(&text[copied..index]);
            out.extend_from_slice(entity);
            copied = index + 1;
        }
    }
    out.extend_from_slice(&text[copied..]);
}

/// A value between tags.
pub fn write_content(out: &mut Vec<u8>, value: Scalar<'_>) {
    match value {
        Scalar::Html(html) => out.extend_from_slice(html),
        _ => replace(out, value.text(&mut itoa::Buffer::new()), entity),
    }
}

/// A value between an attribute's quotes, where even safe text may hold no quote.
pub fn write_value(out: &mut Vec<u8>, value: Scalar<'_>) {
    match value {
        Scalar::Html(html) => replace(out, html, |b| entity(b).filter(|_| b == b'"')),
        _ => write_content(out, value),
    }
}

/// `OutputBuffer#<<`, given the string inside the buffer.
fn append(buffer: Value, value: Value) -> bool {
    let class = scalar::class_of(buffer);
    let Some(buffer) = RString::from_value(buffer).filter(|buffer| !buffer.is_frozen()) else {
        return false;
    };
    let (buffer, raw) = (buffer.as_raw(), value.as_raw());
    // SAFETY: appending ASCII or UTF-8 to an unfrozen UTF-8 string cannot raise.
    unsafe {
        // A subclass, such as SafeBuffer, has a `<<` of its own.
        if class != rb_sys::rb_cString || !scalar::is_utf8(buffer) {
            return false;
        }
        match Scalar::of(value) {
            None => return false,
            Some(Scalar::Nil) => {}
            Some(Scalar::Html(_)) => _ = rb_sys::rb_str_buf_append(buffer, raw),
            Some(Scalar::String(text)) if !needs_escaping(text) => {
                rb_sys::rb_str_buf_append(buffer, raw);
            }
            Some(other) => {
                let mut html = Vec::with_capacity(USUAL_LENGTH);
                write_content(&mut html, other);
                let (bytes, length) = (html.as_ptr().cast(), html.len() as _);
                rb_sys::rb_enc_str_buf_cat(buffer, bytes, length, rb_sys::rb_utf8_encoding());
            }
        }
    }
    true
}

/// Makes room in a buffer for so many more bytes. Growing by steps costs more than the appends themselves.
fn reserve(buffer: Value, room: Value) {
    const MOST: i64 = 65_536;

    let buffer = RString::from_value(buffer).filter(|buffer| !buffer.is_frozen());
    if let (Some(buffer), Some(Scalar::Integer(room @ 1..))) = (buffer, Scalar::of(room)) {
        // SAFETY: it is a String that may be changed.
        unsafe { rb_sys::rb_str_modify_expand(buffer.as_raw(), room.min(MOST) as _) };
    }
}

/// `String#html_safe`. Sharing the bytes would take a second object, so text that fits in the object is copied.
fn safe_copy(string: Value) -> Option<Value> {
    const LONGEST_COPY: usize = 600;

    let Scalar::String(text) = Scalar::of(string)? else {
        return None;
    };
    // SAFETY: it is a String, which is read again after the allocation.
    let copy = unsafe {
        if text.len() > LONGEST_COPY {
            rb_sys::rb_str_resurrect(string.as_raw())
        } else {
            let copy = rb_sys::rb_str_buf_new(text.len() as _);
            rb_sys::rb_enc_copy(copy, string.as_raw());
            rb_sys::rb_str_buf_append(copy, string.as_raw())
        }
    };
    // SAFETY: the copy is live.
    scalar::into_safe_buffer(unsafe { Value::from_raw(copy) })
}
