//! `application/x-www-form-urlencoded` text, which is also how Rack writes a cookie.

mod nesting;
mod plain;

use magnus::{Error, Object, RArray, RHash, RModule, RString, Ruby, Value, function};
use percent_encoding::{AsciiSet, percent_encode};

use crate::route_format::escaping_all_but;
use crate::scalar::{Scalar, new_string};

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
    Some(new_string(&decode(str::from_utf8(bytes).ok()?)?, None))
}

/// The names and values of a form's body. One with a space, or with more parts than `limit`, is refused.
fn pairs(ruby: &Ruby, body: Value, limit: usize) -> Option<RArray> {
    let text = ascii_copy(body).filter(|text| !text.contains(' '))?;
    text.split('&').nth(limit).is_none().then_some(())?;
    let mut buffer = Vec::with_capacity(text.len());
    let mut decoded = |part: &str| Some(new_string(decode_into(&mut buffer, part)?, None));
    let pairs = ruby.ary_new();
    for pair in text.split('&').filter(|pair| !pair.is_empty()) {
        let pair = match pair.split_once('=') {
            Some((name, value)) => (decoded(name)?, Some(decoded(value)?)),
            None => (decoded(pair)?, None),
        };
        pairs.push(pair).ok()?;
    }
    Some(pairs)
}

/// A Cookie header, of which the first of each name counts. One with a bare name, or text that is not ASCII, is refused.
fn parse_cookies(ruby: &Ruby, header: Value) -> Option<RHash> {
    let text = ascii_copy(header).filter(|text| !text.starts_with(' '))?;
    let cookies = ruby.hash_new();
    let pairs = text.split(';').map(|pair| pair.trim_start_matches(' '));
    for pair in pairs.filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=')?;
        let name = new_string(name.as_bytes(), Some(header));
        if cookies.get(name).is_none() {
            let value = new_string(&decode(value)?, None);
            cookies.aset(name, value).ok()?;
        }
    }
    Some(cookies)
}

/// A copy, since objects are made while it is read.
fn ascii_copy(text: Value) -> Option<String> {
    let Scalar::String(bytes) = Scalar::of(text)? else {
        return None;
    };
    String::from_utf8(bytes.is_ascii().then(|| bytes.to_vec())?).ok()
}

fn decode(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    decode_into(&mut bytes, text)?;
    Some(bytes)
}

/// A `%` without two hex digits is refused, since Ruby raises on it.
fn decode_into<'a>(out: &'a mut Vec<u8>, text: &str) -> Option<&'a [u8]> {
    out.clear();
    for (index, piece) in text.as_bytes().split(|&byte| byte == b'%').enumerate() {
        let (digits, plain) = piece.split_at_checked(if index == 0 { 0 } else { 2 })?;
        if let &[high, low] = digits {
            let [high, low] = [high, low].map(|digit| char::from(digit).to_digit(16));
            out.push((high? * 16 + low?) as u8);
        }
        out.extend(
            plain
                .iter()
                .map(|&byte| if byte == b'+' { b' ' } else { byte }),
        );
    }
    Some(out)
}

fn swap(bytes: &mut [u8], from: u8, to: u8) {
    for byte in bytes {
        *byte = if *byte == from { to } else { *byte };
    }
}
