//! Tells that some text of a request needs no decoding or cleaning. A regexp that runs once in a request costs more to start than to match.

use std::net::Ipv4Addr;

use magnus::{Error, Object, RModule, Value, function};

use crate::scalar::Scalar;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("ipv4?", function!(is_ipv4, 1))?;
    native.define_singleton_method("plain_name?", function!(is_name, 1))?;
    native.define_singleton_method("plain_path?", function!(is_path, 1))
}

fn is_string(value: Value, test: impl FnOnce(&[u8]) -> bool) -> bool {
    matches!(Scalar::of(value), Some(Scalar::String(bytes)) if test(bytes))
}

/// With no leading zeros, which IPAddr refuses too.
fn is_ipv4(value: Value) -> bool {
    is_string(value, |bytes| {
        str::from_utf8(bytes).is_ok_and(|text| text.parse::<Ipv4Addr>().is_ok())
    })
}

fn is_name(value: Value) -> bool {
    is_string(value, spells_name)
}

/// One or more names, each after a slash.
fn is_path(value: Value) -> bool {
    is_string(value, |bytes| match bytes {
        [b'/', names @ ..] => names.split(|&byte| byte == b'/').all(spells_name),
        _ => false,
    })
}

/// Letters, digits, `_`, `-` and `.`, with no dot at the start.
fn spells_name(bytes: &[u8]) -> bool {
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    !matches!(bytes, [] | [b'.', ..]) && bytes.iter().all(plain)
}
