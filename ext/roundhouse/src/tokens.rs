//! The text of forgery tokens and request ids. Drawing their bytes, and comparing them, are left to Rails.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use magnus::value::ReprValue;
use magnus::{Error, Object, RModule, RString, Ruby, Value, function};
use uuid::Builder;
use uuid::fmt::Hyphenated;

use crate::scalar::new_string;
use crate::untrusted::{ascii, parse};

const TOKEN_LENGTH: usize = 32;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("mask_token", function!(mask, 2))?;
    native.define_singleton_method("unmask_token", function!(unmask, 1))?;
    native.define_singleton_method("uuid", function!(uuid, 2))?;
    native.define_singleton_method("decode_token", function!(decode, 1))
}

/// The pad, then the token under it.
fn mask(ruby: &Ruby, pad: RString, token: RString) -> Option<RString> {
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    let (pad, token) = unsafe { (pad.as_slice(), token.as_slice()) };
    (pad.len() == token.len()).then_some(())?;
    let hidden = pad.iter().zip(token).map(|(pad, byte)| pad ^ byte);
    let masked: Vec<u8> = pad.iter().copied().chain(hidden).collect();
    Some(ruby.enc_str_new(URL_SAFE_NO_PAD.encode(masked), ruby.usascii_encoding()))
}

/// None for a token of any other length.
fn unmask(ruby: &Ruby, masked: Value) -> Option<RString> {
    let masked = bytes_of(masked).filter(|bytes| bytes.len() == 2 * TOKEN_LENGTH)?;
    let token: [u8; TOKEN_LENGTH] =
        std::array::from_fn(|at| masked[at] ^ masked[TOKEN_LENGTH + at]);
    Some(ruby.str_from_slice(&token))
}

fn decode(ruby: &Ruby, token: Value) -> Option<RString> {
    Some(ruby.str_from_slice(&bytes_of(token)?))
}

/// Only the form that Rails writes. It reads some others too.
fn bytes_of(token: Value) -> Option<Vec<u8>> {
    parse(|| URL_SAFE_NO_PAD.decode(ascii(token)?).ok())
}

/// A version 4 UUID from 16 random bytes, in the encoding of `like`.
fn uuid(random: RString, like: RString) -> Option<Value> {
    // SAFETY: the bytes are copied at once.
    let bytes = unsafe { random.as_slice() }.try_into().ok()?;
    let uuid = Builder::from_random_bytes(bytes).into_uuid().hyphenated();
    let mut text = [0; Hyphenated::LENGTH];
    uuid.encode_lower(&mut text);
    Some(new_string(&text, Some(like.as_value())))
}
