//! Rails' encrypted cookies: a message in its JSON envelope, under AES-256-GCM from RustCrypto.
//!
//! Whatever does not open cleanly gives None, and Rails then decides what is wrong with it.

use aes_gcm::aead::{Aead, KeyInit};
use aes_gcm::{Aes256Gcm, Nonce};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use magnus::{Error, Object, RModule, RString, Ruby, function};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("seal", function!(seal, 5))?;
    native.define_singleton_method("unseal", function!(unseal, 3))
}

const TAG_LENGTH: usize = 16;
const SEPARATOR: &str = "--";
const OPENING: &str = r#"{"_rails":{"message":""#;
const BEFORE_EXPIRY: &str = r#"","exp":"#;

fn closing(purpose: &str) -> Option<String> {
    needs_no_escape(purpose).then(|| format!(r#","pur":"{purpose}"}}}}"#))
}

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
        encrypt(key.as_slice(), iv.as_slice(), envelope.as_bytes())?
    };
    Some(ruby.enc_str_new(sealed, ruby.usascii_encoding()))
}

/// The message and its expiry.
fn unseal(
    ruby: &Ruby,
    key: RString,
    sealed: RString,
    purpose: RString,
) -> Option<(RString, Option<RString>)> {
    // SAFETY: as above.
    let (message, expiry) = unsafe {
        let envelope = decrypt(key.as_slice(), str::from_utf8(sealed.as_slice()).ok()?)?;
        let purpose = str::from_utf8(purpose.as_slice()).ok()?;
        unwrap(str::from_utf8(&envelope).ok()?, purpose)?
    };
    let message = ruby.str_from_slice(&message);
    Some((message, expiry.map(|expiry| ruby.str_new(&expiry))))
}

fn wrap(message: &[u8], expiry: Option<&str>, purpose: &str) -> Option<String> {
    let expiry = match expiry {
        Some(time) => needs_no_escape(time).then(|| format!(r#""{time}""#))?,
        None => "null".to_owned(),
    };
    let (message, closing) = (STANDARD.encode(message), closing(purpose)?);
    Some([OPENING, &message, BEFORE_EXPIRY, &expiry, &closing].concat())
}

fn unwrap(envelope: &str, purpose: &str) -> Option<(Vec<u8>, Option<String>)> {
    let inside = envelope.strip_prefix(OPENING)?;
    let inside = inside.strip_suffix(&closing(purpose)?)?;
    let (message, expiry) = inside.rsplit_once(BEFORE_EXPIRY)?;
    let expiry = match expiry {
        "null" => None,
        quoted => {
            let time = quoted.strip_prefix('"')?.strip_suffix('"')?;
            Some(needs_no_escape(time).then(|| time.to_owned())?)
        }
    };
    Some((STANDARD.decode(message).ok()?, expiry))
}

fn encrypt(key: &[u8], iv: &[u8], plain: &[u8]) -> Option<String> {
    let cipher = Aes256Gcm::new_from_slice(key).ok()?;
    let encrypted = cipher.encrypt(&Nonce::try_from(iv).ok()?, plain).ok()?;
    let (data, tag) = encrypted.split_at(encrypted.len() - TAG_LENGTH);
    Some(
        [data, iv, tag]
            .map(|part| STANDARD.encode(part))
            .join(SEPARATOR),
    )
}

fn decrypt(key: &[u8], sealed: &str) -> Option<Vec<u8>> {
    let mut parts = sealed
        .splitn(3, SEPARATOR)
        .map(|part| STANDARD.decode(part).ok());
    let (mut data, iv, tag) = (parts.next()??, parts.next()??, parts.next()??);
    (tag.len() == TAG_LENGTH).then(|| data.extend(tag))?;
    let nonce = Nonce::try_from(iv.as_slice()).ok()?;
    let cipher = Aes256Gcm::new_from_slice(key).ok()?;
    cipher.decrypt(&nonce, data.as_slice()).ok()
}
