//! Whole elements, for the calls that were not folded.

use magnus::value::ReprValue;
use magnus::{Error, Object, RModule, Symbol, Value, function};

use crate::attributes;
use crate::html::{self, USUAL_LENGTH};
use crate::scalar::{self, Scalar, each_pair, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("element", function!(element, 3))?;
    native.define_singleton_method("void_element", function!(void_element, 3))?;
    native.define_singleton_method("link", function!(link, 3))?;
    native.define_singleton_method("plain_link_options?", function!(plain_link_options, 1))
}

fn element(name: Value, content: Value, options: Value) -> Option<Value> {
    let name = tag_name(name)?;
    let mut out = start_tag(name, options)?;
    out.extend_from_slice(if name == b"textarea" { b">\n" } else { b">" });
    end_element(out, name, content)
}

/// `ending` is `>` or ` />`.
fn void_element(name: Value, options: Value, ending: Value) -> Option<Value> {
    let mut out = start_tag(tag_name(name)?, options)?;
    out.extend_from_slice(Scalar::name(ending)?);
    finish(&out)
}

fn link(label: Value, url: Value, options: Value) -> Option<Value> {
    let mut out = start_tag(b"a", options)?;
    attributes::write_one(&mut out, &[b"href"], Scalar::of(url)?);
    out.push(b'>');
    end_element(out, b"a", label)
}

/// Whether `link_to` would write these options as they are, with `href` after them.
fn plain_link_options(options: Value) -> bool {
    let mut symbols = None;
    let check = |key: Value, _| {
        // `link_to` merges `:id` with `"id"`.
        let is_symbol = Symbol::from_value(key).is_some();
        let is_uniform = *symbols.get_or_insert(is_symbol) == is_symbol;
        let is_special = matches!(Scalar::name(key)?, b"method" | b"remote" | b"href");
        (is_uniform && !is_special).then_some(())
    };
    options.is_nil() || plain_hash(options).is_some_and(|hash| each_pair(hash, check).is_some())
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

fn end_element(mut out: Vec<u8>, name: &[u8], content: Value) -> Option<Value> {
    html::write_content(&mut out, Scalar::of(content)?);
    out.extend_from_slice(b"</");
    out.extend_from_slice(name);
    out.push(b'>');
    finish(&out)
}

pub fn finish(html: &[u8]) -> Option<Value> {
    scalar::into_safe_buffer(scalar::new_string(html, None))
}
