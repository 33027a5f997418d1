//! An options hash as HTML attributes, and the token lists that `class:` takes.

use magnus::value::ReprValue;
use magnus::{Error, Object, RModule, Ruby, Value, function};
use once_cell::sync::OnceCell;
use rustc_hash::FxHashSet;

use crate::html::{self, USUAL_LENGTH};
use crate::scalar::{self, Scalar, each_pair, plain_array, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("use_boolean_attributes", function!(use_booleans, 1))?;
    native.define_singleton_method("attributes", function!(attributes, 1))?;
    native.define_singleton_method("token_list", function!(token_list, 1))
}

static BOOLEANS: OnceCell<FxHashSet<Vec<u8>>> = OnceCell::new();

fn use_booleans(names: Vec<String>) {
    BOOLEANS.get_or_init(|| names.into_iter().map(String::into_bytes).collect());
}

fn attributes(options: Value) -> Option<Value> {
    let mut out = Vec::with_capacity(USUAL_LENGTH);
    write_all(&mut out, options)?;
    Some(scalar::new_string(&out, None))
}

pub fn write_all(out: &mut Vec<u8>, options: Value) -> Option<()> {
    write_chosen(out, options, |_, _| Some(true))
}

/// `choose` sees each name and value first, and says whether to write it, skip it or refuse the hash.
pub fn write_chosen(
    out: &mut Vec<u8>,
    options: Value,
    mut choose: impl FnMut(&[u8], Value) -> Option<bool>,
) -> Option<()> {
    if options.is_nil() {
        return Some(());
    }
    let booleans = BOOLEANS.get()?;
    each_pair(plain_hash(options)?, |key, value| {
        let name = Scalar::name(key).filter(|name| is_safe_name(name))?;
        if !choose(name, value)? {
            return Some(());
        }
        if booleans.contains(name) {
            if value.to_bool() {
                write_one(out, &[name], Scalar::Symbol(name));
            }
        } else if let Some(value) = Scalar::of(value) {
            write_one(out, &[name], value);
        } else if name == b"data" || name == b"aria" {
            write_prefixed(out, name, value)?;
        } else if name == b"class" {
            write_classes(out, value)?;
        } else {
            return None;
        }
        Some(())
    })
}

/// Nil writes nothing.
pub fn write_one(out: &mut Vec<u8>, name: &[&[u8]], value: Scalar<'_>) {
    if !matches!(value, Scalar::Nil) {
        out.push(b' ');
        name.iter().for_each(|part| out.extend_from_slice(part));
        out.extend_from_slice(b"=\"");
        html::write_value(out, value);
        out.push(b'"');
    }
}

fn write_prefixed(out: &mut Vec<u8>, prefix: &[u8], options: Value) -> Option<()> {
    each_pair(plain_hash(options)?, |key, value| {
        let name = Scalar::name(key).filter(|name| is_safe_name(name))?;
        let start = out.len();
        write_one(out, &[prefix, b"-", name], Scalar::of(value)?);
        let written_name = out[start..].iter_mut().take_while(|byte| **byte != b'=');
        written_name.filter(|b| **b == b'_').for_each(|b| *b = b'-');
        Some(())
    })
}

fn write_classes(out: &mut Vec<u8>, list: Value) -> Option<()> {
    out.extend_from_slice(b" class=\"");
    let start = out.len();
    each_token(list, 0, &mut |_, token| {
        if out.len() > start {
            out.push(b' ');
        }
        html::write_value(out, token);
        Some(())
    })?;
    out.push(b'"');
    Some(())
}

/// The ASCII names that Rails writes unchanged.
fn is_safe_name(name: &[u8]) -> bool {
    let starts = |byte: &u8| byte.is_ascii_alphabetic() || b"@:_".contains(byte);
    let follows = |byte: &u8| starts(byte) || byte.is_ascii_digit() || b"-.".contains(byte);
    name.first().is_some_and(starts) && name.iter().all(follows)
}

/// Deeper lists, and those that contain themselves, are Rails' to deal with.
const MAX_DEPTH: usize = 8;

type Visit<'v> = dyn FnMut(Value, Scalar<'_>) -> Option<()> + 'v;

/// Visits what is present in nested arrays, and the keys of hashes whose values are true.
fn each_token(list: Value, depth: usize, visit: &mut Visit<'_>) -> Option<()> {
    if let Some(array) = plain_array(list).filter(|_| depth < MAX_DEPTH) {
        // SAFETY: no Ruby code runs while the elements are borrowed.
        let mut items = unsafe { array.as_slice() }.iter();
        items.try_for_each(|&item| each_token(item, depth + 1, visit))
    } else if let Some(hash) = plain_hash(list) {
        each_pair(hash, |key, wanted| match wanted.to_bool() {
            true => visit_if_present(key, visit),
            false => Some(()),
        })
    } else {
        visit_if_present(list, visit)
    }
}

fn visit_if_present(value: Value, visit: &mut Visit<'_>) -> Option<()> {
    match Scalar::of(value)? {
        Scalar::Nil | Scalar::Boolean(false) | Scalar::Symbol(b"") => Some(()),
        Scalar::String(text) | Scalar::Html(text) if !text.iter().any(u8::is_ascii_graphic) => {
            // Beyond ASCII, it takes Unicode's tables to tell what is blank.
            text.iter().all(is_space).then_some(())
        }
        token => visit(value, token),
    }
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// `class_names`, for ASCII tokens that need neither unescaping nor escaping.
fn token_list(ruby: &Ruby, list: Value) -> Option<Value> {
    let mut out = Vec::with_capacity(USUAL_LENGTH);
    let mut first = None;
    each_token(list, 0, &mut |value, token| {
        let (Scalar::String(text) | Scalar::Symbol(text) | Scalar::Html(text)) = token else {
            return None;
        };
        // After leading space, Ruby's `split` yields an empty token.
        if !text.is_ascii() || html::needs_escaping(text) || text.first().is_some_and(is_space) {
            return None;
        }
        first.get_or_insert(value);
        for word in text.split(is_space).filter(|word| !word.is_empty()) {
            if !out.split(is_space).any(|seen| seen == word) {
                out.extend_from_slice(word);
                out.push(b' ');
            }
        }
        // The search for duplicates is quadratic.
        (out.len() < USUAL_LENGTH * 4).then_some(())
    })?;
    out.pop();
    // `join` gives its result the first token's encoding; a symbol's is US-ASCII, as is that of no tokens.
    let like = first.unwrap_or_else(|| ruby.to_symbol("ascii").as_value());
    scalar::into_safe_buffer(scalar::new_string(&out, Some(like)))
}
