//! SHA-256, and the HMACs that Rails signs with, from RustCrypto. OpenSSL 3 spends far longer setting one up than computing it.

use hmac::{Hmac, KeyInit, Mac};
use magnus::{Error, Object, RModule, RString, Ruby, Value, function};
use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::scalar::plain_array;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("hmac_sha1", function!(sign::<Hmac<Sha1>>, 2))?;
    native.define_singleton_method("hmac_sha256", function!(sign::<Hmac<Sha256>>, 2))?;
    native.define_singleton_method("etag_digest", function!(etag_digest, 1))?;
    native.define_singleton_method("sha256", function!(sha256, 1))
}

fn sha256(ruby: &Ruby, parts: Value) -> Option<RString> {
    Some(ruby.str_from_slice(&digest_of(parts)?.0))
}

/// The first half, in hex. An empty body gets no tag.
fn etag_digest(ruby: &Ruby, parts: Value) -> Option<RString> {
    let (digest, _) = digest_of(parts).filter(|&(_, length)| length > 0)?;
    let mut text = [0; 32];
    hex::encode_to_slice(&digest[..16], &mut text).ok()?;
    Some(ruby.enc_str_new(text, ruby.usascii_encoding()))
}

/// Of a list of strings, joined, and their length.
fn digest_of(parts: Value) -> Option<([u8; 32], usize)> {
    let (mut digest, mut length) = (Sha256::new(), 0);
    for part in plain_array(parts)? {
        let part = RString::from_value(part)?;
        // SAFETY: no Ruby code runs while the bytes are borrowed.
        digest.update(unsafe { part.as_slice() });
        length += part.len();
    }
    Some((digest.finalize().into(), length))
}

fn sign<M: KeyInit + Mac>(ruby: &Ruby, key: RString, message: RString) -> Result<RString, Error> {
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    let tag = unsafe {
        M::new_from_slice(key.as_slice()).map(|mac| mac.chain_update(message.as_slice()).finalize())
    };
    tag.map(|tag| ruby.str_from_slice(&tag.into_bytes()))
        .map_err(|error| Error::new(ruby.exception_arg_error(), error.to_string()))
}
