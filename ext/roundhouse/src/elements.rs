//! Whole elements, for the calls that were not folded.

mod links;

use magnus::{Error, Object, RModule, Value, function};

use crate::attributes;
use crate::html::{self, USUAL_LENGTH};
use crate::scalar::{self, Scalar};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("element", function!(element, 3))?;
    native.define_singleton_method("void_element", function!(void_element, 3))?;
    native.define_singleton_method("tag_name?", function!(is_tag_name, 1))?;
    links::define(native)
}

fn element(name: Value, content: Value, options: Value) -> Option<Value> {
    let name = tag_name(name)?;
    let mut out = start_tag(name, options)?;
    out.extend_from_slice(if name == b"textarea" { b">\n" } else { b">" });
    end_element(&mut out, name, content)?;
    finish(&out)
}

/// `ending` is `>` or ` />`.
fn void_element(name: Value, options: Value, ending: Value) -> Option<Value> {
    let mut out = start_tag(tag_name(name)?, options)?;
    out.extend_from_slice(Scalar::name(ending)?);
    finish(&out)
}

fn is_tag_name(name: Value) -> bool {
    tag_name(name).is_some()
}

/// A subset of the names that Rails accepts.
fn tag_name<'a>(name: Value) -> Option<&'a [u8]> {
    let follows = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_:".contains(byte);
    Scalar::name(name)
        .filter(|name| name.first().is_some_and(u8::is_ascii_alphabetic))
        .filter(|name| name.iter().all(follows))
}

fn start_tag(name: &[u8], options: Value) -> Option<Vec<u8>> {
    let mut out = Vec::with_capacity(USUAL_LENGTH);
    out.push(b'<');
    out.extend_from_slice(name);
    attributes::write_all(&mut out, options)?;
    Some(out)
}

fn end_element(out: &mut Vec<u8>, name: &[u8], content: Value) -> Option<()> {
    html::write_content(out, Scalar::of(content)?);
    out.extend_from_slice(b"</");
    out.extend_from_slice(name);
    out.push(b'>');
    Some(())
}

pub fn finish(html: &[u8]) -> Option<Value> {
    scalar::into_safe_buffer(scalar::new_string(html, None))
}
