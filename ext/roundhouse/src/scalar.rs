//! The Ruby values that primitives accept, read without calling a method on them.

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::value::ReprValue;
use magnus::{Error, Object, RArray, RClass, RHash, RModule, Ruby, Value, function};
use once_cell::sync::OnceCell;
use rb_sys::{ID, VALUE, ruby_coderange_type as Coderange};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("use_safe_buffer", function!(use_safe_buffer, 3))?;
    native.define_singleton_method("plain?", function!(is_plain, 1))
}

/// `ActiveSupport::SafeBuffer`, and how this Rails version marks one.
struct SafeBuffer {
    class: VALUE,
    variable: ID,
    /// Whether the variable is set on safe buffers, or on those that stopped being safe.
    marks_safe: bool,
}

static SAFE_BUFFER: OnceCell<SafeBuffer> = OnceCell::new();

fn use_safe_buffer(ruby: &Ruby, class: RClass, variable: String, marks_safe: bool) {
    SAFE_BUFFER.get_or_init(|| {
        ruby.gc_register_mark_object(class);
        SafeBuffer {
            class: class.as_raw(),
            variable: magnus::rb_sys::AsRawId::as_raw(ruby.intern(&variable)),
            marks_safe,
        }
    });
}

fn is_plain(value: Value) -> bool {
    Scalar::of(value).is_some()
}

/// Text is ASCII, or valid UTF-8: Rails versions differ on anything else, and some raise.
#[derive(Clone, Copy)]
pub enum Scalar<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Symbol(&'a [u8]),
    String(&'a [u8]),
    Html(&'a [u8]),
}

impl<'a> Scalar<'a> {
    /// Subclasses and strings with singleton methods are refused, since they may override anything.
    ///
    /// The bytes are good until the next Ruby allocation.
    #[inline]
    pub fn of(value: Value) -> Option<Self> {
        let raw = value.as_raw();
        // SAFETY: each accessor follows the check for its type.
        unsafe {
            if rb_sys::FIXNUM_P(raw) {
                return Some(Self::Integer(rb_sys::FIX2LONG(raw) as i64));
            }
            if rb_sys::RB_SYMBOL_P(raw) {
                return text(rb_sys::rb_sym2str(raw)).map(Self::Symbol);
            }
            if rb_sys::SPECIAL_CONST_P(raw) {
                return Self::special(raw);
            }
            let class = class_of(value);
            if class == rb_sys::rb_cString {
                return text(raw).map(Self::String);
            }
            let buffer = SAFE_BUFFER.get().filter(|buffer| buffer.class == class)?;
            let marked = rb_sys::TEST(rb_sys::rb_attr_get(raw, buffer.variable));
            (marked == buffer.marks_safe).then(|| text(raw).map(Self::Html))?
        }
    }

    fn special(raw: VALUE) -> Option<Self> {
        match raw {
            _ if rb_sys::NIL_P(raw) => Some(Self::Nil),
            _ if raw == rb_sys::Qtrue as VALUE => Some(Self::Boolean(true)),
            _ if raw == rb_sys::Qfalse as VALUE => Some(Self::Boolean(false)),
            _ => None,
        }
    }

    /// What `to_s` returns.
    pub fn text<'b>(self, digits: &'b mut itoa::Buffer) -> &'b [u8]
    where
        'a: 'b,
    {
        match self {
            Self::Nil => b"",
            Self::Boolean(true) => b"true",
            Self::Boolean(false) => b"false",
            Self::Integer(integer) => digits.format(integer).as_bytes(),
            Self::Symbol(bytes) | Self::String(bytes) | Self::Html(bytes) => bytes,
        }
    }

    /// The text of a string that is appended unescaped, safe or not.
    pub fn markup(value: Value) -> Option<&'a [u8]> {
        match Self::of(value)? {
            Self::Html(bytes) | Self::String(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The text of a hash key.
    pub fn name(value: Value) -> Option<&'a [u8]> {
        match Self::of(value)? {
            Self::Symbol(bytes) | Self::String(bytes) => Some(bytes),
            _ => None,
        }
    }
}

#[inline]
unsafe fn text<'a>(string: VALUE) -> Option<&'a [u8]> {
    // SAFETY: the caller passes a String.
    unsafe {
        let range = rb_sys::rb_enc_str_coderange(string);
        let is_ascii = range == Coderange::RUBY_ENC_CODERANGE_7BIT as i32;
        let is_valid = range == Coderange::RUBY_ENC_CODERANGE_VALID as i32;
        (is_ascii || (is_valid && is_utf8(string))).then(|| {
            let length = rb_sys::RSTRING_LEN(string) as usize;
            std::slice::from_raw_parts(rb_sys::RSTRING_PTR(string).cast(), length)
        })
    }
}

/// # Safety
/// `string` must be a String.
#[inline]
pub unsafe fn is_utf8(string: VALUE) -> bool {
    unsafe { rb_sys::rb_enc_get_index(string) == rb_sys::rb_utf8_encindex() }
}

#[inline]
pub fn class_of(value: Value) -> VALUE {
    let raw = value.as_raw();
    if rb_sys::SPECIAL_CONST_P(raw) {
        return value.class().as_raw();
    }
    // SAFETY: every heap object starts with an RBasic.
    unsafe { (*(raw as *const rb_sys::RBasic)).klass }
}

pub fn plain_hash(value: Value) -> Option<RHash> {
    // SAFETY: Ruby sets its class globals before it loads any extension.
    (class_of(value) == unsafe { rb_sys::rb_cHash }).then(|| RHash::from_value(value))?
}

pub fn plain_array(value: Value) -> Option<RArray> {
    // SAFETY: as above.
    (class_of(value) == unsafe { rb_sys::rb_cArray }).then(|| RArray::from_value(value))?
}

/// Stops at the first pair that is refused.
pub fn each_pair(hash: RHash, mut visit: impl FnMut(Value, Value) -> Option<()>) -> Option<()> {
    use magnus::r_hash::ForEach;

    let mut outcome = Some(());
    let finished = hash.foreach(|key: Value, value: Value| {
        outcome = visit(key, value);
        Ok(outcome.map_or(ForEach::Stop, |()| ForEach::Continue))
    });
    finished.ok().and(outcome)
}

/// A new string with the encoding of `like`, or UTF-8.
pub fn new_string(bytes: &[u8], like: Option<Value>) -> Value {
    // SAFETY: Ruby copies the bytes.
    unsafe {
        let encoding = match like {
            Some(string) => rb_sys::rb_enc_get(string.as_raw()),
            None => rb_sys::rb_utf8_encoding(),
        };
        let string = rb_sys::rb_enc_str_new(bytes.as_ptr().cast(), bytes.len() as _, encoding);
        Value::from_raw(string)
    }
}

/// What `html_safe` would return for a string that nothing else has seen yet, without the copy.
pub fn into_safe_buffer(string: Value) -> Option<Value> {
    let buffer = SAFE_BUFFER.get()?;
    // SAFETY: a SafeBuffer is a String, so only the class pointer differs.
    unsafe {
        rb_sys::rb_obj_reveal(rb_sys::rb_obj_hide(string.as_raw()), buffer.class);
        if buffer.marks_safe {
            rb_sys::rb_ivar_set(string.as_raw(), buffer.variable, rb_sys::Qtrue as VALUE);
        }
    }
    Some(string)
}
