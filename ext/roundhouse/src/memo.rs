//! `Native::Memo`: a bounded table keyed by the content of plain data, looked up without allocating.
//!
//! Two lists of keys are the same when they have the same classes, encodings, bytes and order. A hash's default is no part
//! of it. A key that is not plain finds nothing and stores nothing.
//!
//! Callers write `memo[a, b] || (memo[a, b] = c)`, since YJIT leaves a method at `memo[a, b] ||= c`.

use std::cell::RefCell;
use std::collections::HashMap;

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::typed_data::Obj;
use magnus::value::{Opaque, StaticSymbol};
use magnus::{DataTypeFunctions, Error, Module, Object, RArray, RHash, RModule, Ruby};
use magnus::{TypedData, Value, function, gc, method};
use once_cell::sync::OnceCell;
use rb_sys::VALUE;

use crate::receiver::Receiver;
use crate::scalar::{class_of, each_pair, plain_hash};

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Memo", ruby.class_object())?;
    class.define_singleton_method("new", function!(Memo::new, 1))?;
    class.define_singleton_method("ignoring", function!(Memo::ignoring, 2))?;
    class.define_singleton_method("use_list_class", function!(use_list_class, 1))?;
    class.define_method("[]", method!(Memo::get, -1))?;
    class.define_method("[]=", method!(Memo::set, -1))?;
    class.define_method("size", method!(Memo::size, 0))
}

/// Longer keys are refused, so that a table's memory is bounded too.
const LONGEST: usize = 2048;
const DEEPEST: usize = 8;

/// One subclass of Array that adds only readers.
static LIST_CLASS: OnceCell<VALUE> = OnceCell::new();

fn use_list_class(ruby: &Ruby, class: Value) {
    ruby.gc_register_mark_object(class);
    LIST_CLASS.get_or_init(|| class.as_raw());
}

#[derive(TypedData)]
#[magnus(
    class = "Roundhouse::Native::Memo",
    free_immediately,
    mark,
    wb_protected
)]
struct Memo {
    limit: usize,
    /// A symbol whose entry does not count in a hash that is itself a key.
    ignored: Option<VALUE>,
    /// Ruby holds the values, so that a minor collection need not visit them.
    values: Opaque<RArray>,
    /// Seeded at random, since keys may come from a request.
    positions: RefCell<HashMap<Box<[u8]>, usize, foldhash::fast::RandomState>>,
    key: RefCell<Vec<u8>>,
}

impl DataTypeFunctions for Memo {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.values);
    }
}

impl Memo {
    fn new(ruby: &Ruby, limit: usize) -> Obj<Self> {
        Self::build(ruby, limit, None)
    }

    fn ignoring(ruby: &Ruby, limit: usize, name: StaticSymbol) -> Obj<Self> {
        Self::build(ruby, limit, Some(name.as_raw()))
    }

    fn build(ruby: &Ruby, limit: usize, ignored: Option<VALUE>) -> Obj<Self> {
        let values = ruby.ary_new();
        let memo = ruby.obj_wrap(Self {
            limit,
            ignored,
            values: values.into(),
            positions: RefCell::default(),
            key: RefCell::default(),
        });
        // SAFETY: both are live objects.
        unsafe { rb_sys::rb_gc_writebarrier(memo.as_raw(), values.as_raw()) };
        memo
    }

    fn get(ruby: &Ruby, this: Receiver<Self>, keys: &[Value]) -> Option<Value> {
        let mut key = this.key.try_borrow_mut().ok()?;
        write_all(&mut key, keys, this.ignored)?;
        let position = *this.positions.borrow().get(key.as_slice())?;
        ruby.get_inner(this.values).entry(position as isize).ok()
    }

    /// A full table starts again, so that keys made from user input cannot shut the app's own out for good.
    fn set(ruby: &Ruby, this: &Self, arguments: &[Value]) -> Result<(), Error> {
        let mut key = Vec::new();
        let Some((&value, keys)) = arguments.split_last() else {
            return Ok(());
        };
        if write_all(&mut key, keys, this.ignored).is_none() {
            return Ok(());
        }
        let values = ruby.get_inner(this.values);
        if values.len() >= this.limit {
            this.positions.borrow_mut().clear();
            values.clear()?;
        }
        let position = values.len();
        values.push(value)?;
        this.positions.borrow_mut().insert(key.into(), position);
        Ok(())
    }

    fn size(&self) -> usize {
        self.positions.borrow().len()
    }
}

fn write_all(out: &mut Vec<u8>, keys: &[Value], ignored: Option<VALUE>) -> Option<()> {
    out.clear();
    keys.iter()
        .try_for_each(|&key| match ignored.and_then(|_| plain_hash(key)) {
            Some(hash) => write_hash(out, hash, DEEPEST, ignored),
            None => write(out, key, DEEPEST),
        })
}

fn write(out: &mut Vec<u8>, value: Value, depth: usize) -> Option<()> {
    (out.len() <= LONGEST).then_some(())?;
    let raw = value.as_raw();
    // SAFETY: each accessor follows the check for its type, and none calls Ruby or allocates an object.
    unsafe {
        if rb_sys::SPECIAL_CONST_P(raw) {
            out.push(b'i');
            out.extend_from_slice(&raw.to_ne_bytes());
            return Some(());
        }
        let class = class_of(value);
        if class == rb_sys::rb_cString {
            write_text(out, b's', raw)
        } else if class == rb_sys::rb_cSymbol {
            write_text(out, b'y', rb_sys::rb_sym2str(raw))
        } else if class == rb_sys::rb_cArray || Some(&class) == LIST_CLASS.get() {
            let depth = depth.checked_sub(1)?;
            out.push(if class == rb_sys::rb_cArray {
                b'a'
            } else {
                b'l'
            });
            for index in 0..rb_sys::RARRAY_LEN(raw) {
                let item = *rb_sys::RARRAY_CONST_PTR(raw).offset(index as isize);
                write(out, Value::from_raw(item), depth)?;
            }
            out.push(b')');
            Some(())
        } else {
            write_hash(out, plain_hash(value)?, depth.checked_sub(1)?, None)
        }
    }
}

fn write_hash(out: &mut Vec<u8>, hash: RHash, depth: usize, ignored: Option<VALUE>) -> Option<()> {
    out.push(b'h');
    if !hash.is_empty() {
        each_pair(hash, |key, value| {
            if ignored == Some(key.as_raw()) {
                return Some(());
            }
            write(out, key, depth)?;
            write(out, value, depth)
        })?;
    }
    out.push(b')');
    Some(())
}

/// # Safety
/// `string` must be a String.
unsafe fn write_text(out: &mut Vec<u8>, tag: u8, string: VALUE) -> Option<()> {
    unsafe {
        let length = rb_sys::RSTRING_LEN(string) as usize;
        (out.len() + length <= LONGEST).then_some(())?;
        let [low, high] = (length as u16).to_le_bytes();
        let encoding = u8::try_from(rb_sys::rb_enc_get_index(string)).ok()?;
        out.extend_from_slice(&[tag, encoding, low, high]);
        let bytes = rb_sys::RSTRING_PTR(string).cast();
        out.extend_from_slice(std::slice::from_raw_parts(bytes, length));
    }
    Some(())
}
