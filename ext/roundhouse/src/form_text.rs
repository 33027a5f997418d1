//! One component of `application/x-www-form-urlencoded` text, which is also how Rack writes a cookie.

use magnus::{Error, Object, RHash, RModule, RString, Ruby, Value, function};
use percent_encoding::{AsciiSet, percent_decode, percent_encode};

use crate::route_format::escaping_all_but;
use crate::scalar::{Scalar, new_string};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("form_escape", function!(escape, 1))?;
    native.define_singleton_method("form_unescape", function!(unescape, 1))?;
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
    percent_encode(text, escapes).for_each(|piece| out.extend(piece.bytes()));
    swap(&mut out[start..], b' ', b'+');
}

fn unescape(text: Value) -> Option<Value> {
    let Scalar::String(bytes) = Scalar::of(text)? else {
        return None;
    };
    Some(new_string(&decode(bytes)?, None))
}

/// A Cookie header, of which the first of each name counts. One with a bare name, or text that is not ASCII, is refused.
fn parse_cookies(ruby: &Ruby, header: Value) -> Option<RHash> {
    let Scalar::String(bytes) = Scalar::of(header)? else {
        return None;
    };
    let text = String::from_utf8(bytes.to_vec()).ok();
    let text = text.filter(|text| text.is_ascii() && !text.starts_with(' '))?;
    let cookies = ruby.hash_new();
    let pairs = text.split(';').map(|pair| pair.trim_start_matches(' '));
    for pair in pairs.filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=')?;
        let name = new_string(name.as_bytes(), Some(header));
        if cookies.get(name).is_none() {
            let value = new_string(&decode(value.as_bytes())?, None);
            cookies.aset(name, value).ok()?;
        }
    }
    Some(cookies)
}

/// A `%` without two hex digits is refused, since Ruby raises on it.
pub fn decode(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut escapes = bytes.split(|&byte| byte == b'%').skip(1);
    escapes
        .all(|rest| rest.len() >= 2 && rest[..2].iter().all(u8::is_ascii_hexdigit))
        .then_some(())?;

    let mut spaced = bytes.to_vec();
    swap(&mut spaced, b'+', b' ');
    Some(percent_decode(&spaced).collect())
}

fn swap(bytes: &mut [u8], from: u8, to: u8) {
    for byte in bytes.iter_mut().filter(|byte| **byte == from) {
        *byte = to;
    }
}
