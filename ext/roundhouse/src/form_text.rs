//! `application/x-www-form-urlencoded` text, which is also how Rack writes a cookie.

mod nesting;
mod plain;

use std::borrow::Cow;

use magnus::{Error, Object, RArray, RHash, RModule, RString, Ruby, Value, function};
use percent_encoding::{AsciiSet, percent_encode};
use urlencoding::decode_binary;

use crate::route_format::escaping_all_but;
use crate::scalar::{Scalar, new_string};
use crate::untrusted::{ascii, parse};

pub fn define(native: RModule) -> Result<(), Error> {
    nesting::define(native)?;
    plain::define(native)?;
    native.define_singleton_method("form_escape", function!(escape, 1))?;
    native.define_singleton_method("form_unescape", function!(unescape, 1))?;
    native.define_singleton_method("form_pairs", function!(pairs, 2))?;
    native.define_singleton_method("parse_cookies", function!(parse_cookies, 1))
}

/// As `URI.encode_www_form_component`, once spaces have become `+`.
const COMPONENT: &AsciiSet = &escaping_all_but(b"*-._ ");

fn escape(ruby: &Ruby, text: Value) -> Option<RString> {
    let Scalar::String(bytes) = Scalar::of(text)? else {
        return None;
    };
    let mut escaped = Vec::with_capacity(bytes.len() + 32);
    append_escaped(&mut escaped, bytes, COMPONENT);
    Some(ruby.enc_str_new(escaped, ruby.usascii_encoding()))
}

/// `escapes` must leave out the space, which becomes `+`.
pub fn append_escaped(out: &mut Vec<u8>, text: &[u8], escapes: &'static AsciiSet) {
    let start = out.len();
    percent_encode(text, escapes).for_each(|piece| out.extend_from_slice(piece.as_bytes()));
    swap(&mut out[start..], b' ', b'+');
}

fn unescape(text: Value) -> Option<Value> {
    let Scalar::String(bytes) = Scalar::of(text)? else {
        return None;
    };
    // A copy, since making the result may move the bytes.
    let decoded = parse(|| Some(decode(str::from_utf8(bytes).ok()?)?.into_owned()))?;
    Some(new_string(&decoded, None))
}

/// The names and values of a form's body. One with a space, or with more parts than `limit`, is refused.
fn pairs(ruby: &Ruby, body: Value, limit: usize) -> Option<RArray> {
    let text = ascii_copy(body).filter(|text| !text.contains(' '))?;
    text.split('&').nth(limit).is_none().then_some(())?;
    let decoded = |part: &str| Some(new_string(&decode(part)?, None));
    let pairs = ruby.ary_new();
    parse(|| {
        for pair in text.split('&').filter(|pair| !pair.is_empty()) {
            let pair = match pair.split_once('=') {
                Some((name, value)) => (decoded(name)?, Some(decoded(value)?)),
                None => (decoded(pair)?, None),
            };
            pairs.push(pair).ok()?;
        }
        Some(pairs)
    })
}

/// A Cookie header, of which the first of each name counts. One with a bare name, or text that is not ASCII, is refused.
fn parse_cookies(ruby: &Ruby, header: Value) -> Option<RHash> {
    let text = ascii_copy(header).filter(|text| !text.starts_with(' '))?;
    let cookies = ruby.hash_new();
    let pairs = text.split(';').map(|pair| pair.trim_start_matches(' '));
    parse(|| {
        for pair in pairs.filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=')?;
            let name = new_string(name.as_bytes(), Some(header));
            if cookies.get(name).is_none() {
                cookies.aset(name, new_string(&decode(value)?, None)).ok()?;
            }
        }
        Some(cookies)
    })
}

/// A copy, since objects are made while it is read.
fn ascii_copy(text: Value) -> Option<String> {
    String::from_utf8(ascii(text)?.to_vec()).ok()
}

/// A `%` without two hex digits is refused, since Ruby raises on it.
fn decode(text: &str) -> Option<Cow<'_, [u8]>> {
    let whole = |rest: &str| matches!(rest.as_bytes(), [high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit());
    text.split('%').skip(1).all(whole).then_some(())?;
    Some(match text.contains('+') {
        true => decode_binary(text.replace('+', " ").as_bytes())
            .into_owned()
            .into(),
        false => decode_binary(text.as_bytes()),
    })
}

fn swap(bytes: &mut [u8], from: u8, to: u8) {
    for byte in bytes {
        *byte = if *byte == from { to } else { *byte };
    }
}
