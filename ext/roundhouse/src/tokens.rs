//! The masking and encoding of forgery tokens. Comparing them is left to Rails.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use magnus::{Error, Object, RModule, RString, Ruby, Value, function};

use crate::scalar::Scalar;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("mask_token", function!(mask, 2))?;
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

/// Only the form that Rails writes. It reads some others too.
fn decode(ruby: &Ruby, token: Value) -> Option<RString> {
    let Scalar::String(text) = Scalar::of(token)? else {
        return None;
    };
    Some(ruby.str_from_slice(&URL_SAFE_NO_PAD.decode(text).ok()?))
}
