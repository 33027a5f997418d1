//! Rails' encrypted cookies: a message in its JSON envelope, under AES-256-GCM from RustCrypto.
//!
//! Whatever does not open cleanly gives None, and Rails then decides what is wrong with it.

use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{Aes256Gcm, Nonce};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use magnus::{Error, Object, RModule, RString, Ruby, Value, function};

use crate::untrusted::{ascii, parse};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("seal", function!(seal, 5))?;
    native.define_singleton_method("unseal", function!(unseal, 3))
}

const IV_LENGTH: usize = 12;
const TAG_LENGTH: usize = 16;
const SEPARATOR: &str = "--";
const OPENING: &str = r#"{"_rails":{"message":""#;
const BEFORE_EXPIRY: &str = r#"","exp":"#;
const BEFORE_PURPOSE: &str = r#","pur":""#;
const CLOSING: &str = r#""}}"#;

fn needs_no_escape(text: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-:".contains(&byte);
    text.bytes().all(plain)
}

/// The caller draws the IV, as Rails does.
fn seal(
    ruby: &Ruby,
    key: RString,
    iv: RString,
    message: RString,
    expiry: Option<RString>,
    purpose: RString,
) -> Option<RString> {
    // SAFETY: no Ruby code runs, and no object is made, while the bytes are borrowed.
    let sealed = unsafe {
        let expiry = match &expiry {
            Some(expiry) => Some(str::from_utf8(expiry.as_slice()).ok()?),
            None => None,
        };
        let purpose = str::from_utf8(purpose.as_slice()).ok()?;
        let envelope = wrap(message.as_slice(), expiry, purpose)?;
        encrypt(key.as_slice(), iv.as_slice(), envelope.into_bytes())?
    };
    Some(ruby.enc_str_new(sealed, ruby.usascii_encoding()))
}

/// The message and its expiry.
fn unseal(
    ruby: &Ruby,
    key: RString,
    sealed: Value,
    purpose: Value,
) -> Option<(RString, Option<RString>)> {
    let (message, expiry) = parse(|| {
        // SAFETY: as above.
        let envelope = decrypt(unsafe { key.as_slice() }, ascii(sealed)?)?;
        let purpose = str::from_utf8(ascii(purpose)?).ok()?;
        unwrap(str::from_utf8(&envelope).ok()?, purpose)
    })?;
    let message = ruby.str_from_slice(&message);
    Some((message, expiry.map(|expiry| ruby.str_new(&expiry))))
}

fn wrap(message: &[u8], expiry: Option<&str>, purpose: &str) -> Option<String> {
    (needs_no_escape(purpose) && expiry.is_none_or(needs_no_escape)).then_some(())?;
    let mut envelope = String::with_capacity(2 * message.len() + purpose.len() + 128);
    envelope.push_str(OPENING);
    STANDARD.encode_string(message, &mut envelope);
    envelope.push_str(BEFORE_EXPIRY);
    match expiry {
        Some(time) => envelope.extend(["\"", time, "\""]),
        None => envelope.push_str("null"),
    }
    envelope.extend([BEFORE_PURPOSE, purpose, CLOSING]);
    Some(envelope)
}

fn unwrap(envelope: &str, purpose: &str) -> Option<(Vec<u8>, Option<String>)> {
    needs_no_escape(purpose).then_some(())?;
    let inside = envelope.strip_prefix(OPENING)?.strip_suffix(CLOSING)?;
    let inside = inside.strip_suffix(purpose)?.strip_suffix(BEFORE_PURPOSE)?;
    let (inside, expiry) = match inside.strip_suffix("null") {
        Some(inside) => (inside, None),
        None => {
            let (inside, time) = inside.strip_suffix('"')?.rsplit_once('"')?;
            (
                inside,
                Some(needs_no_escape(time).then(|| time.to_owned())?),
            )
        }
    };
    let message = inside.strip_suffix(BEFORE_EXPIRY)?;
    Some((STANDARD.decode(message).ok()?, expiry))
}

fn encrypt(key: &[u8], iv: &[u8], mut data: Vec<u8>) -> Option<String> {
    let cipher = Aes256Gcm::new_from_slice(key).ok()?;
    let nonce = Nonce::try_from(iv).ok()?;
    cipher.encrypt_in_place(&nonce, &[], &mut data).ok()?;
    let (data, tag) = data.split_at(data.len() - TAG_LENGTH);
    let mut sealed = String::with_capacity(2 * data.len() + 64);
    STANDARD.encode_string(data, &mut sealed);
    for part in [iv, tag] {
        sealed.push_str(SEPARATOR);
        STANDARD.encode_string(part, &mut sealed);
    }
    Some(sealed)
}

fn decrypt(key: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let (rest, tag) = last_part(sealed, TAG_LENGTH)?;
    let (rest, iv) = last_part(rest, IV_LENGTH)?;
    let mut data = Vec::with_capacity(sealed.len());
    STANDARD.decode_vec(rest, &mut data).ok()?;
    data.extend(tag);
    let nonce = Nonce::try_from(iv.as_slice()).ok()?;
    let cipher = Aes256Gcm::new_from_slice(key).ok()?;
    cipher.decrypt_in_place(&nonce, &[], &mut data).ok()?;
    Some(data)
}

/// What is before the last separator, and the `length` bytes after it.
fn last_part(text: &[u8], length: usize) -> Option<(&[u8], Vec<u8>)> {
    let (rest, part) = text.split_at(text.len().checked_sub(base64::encoded_len(length, true)?)?);
    let part = STANDARD.decode(part).ok()?;
    (part.len() == length).then_some((rest.strip_suffix(SEPARATOR.as_bytes())?, part))
}
