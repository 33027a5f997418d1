//! `Native::Verdicts`: a guard's answer for each class, found without running any Ruby.

use std::cell::RefCell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Class, DataTypeFunctions, Error, Module, RArray, RModule, Ruby, TypedData, Value};
use magnus::{Object, function, gc, method};
use rb_sys::VALUE;
use rustc_hash::FxHashMap;

use crate::scalar::class_of;

/// How many fibers are verifying a result. While any is, a verdict depends on who asks.
static DOUBTS: AtomicIsize = AtomicIsize::new(0);

fn doubt(change: isize) {
    DOUBTS.fetch_add(change, Relaxed);
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Verdicts", ruby.class_object())?;
    class.define_alloc_func::<Verdicts>();
    class.define_singleton_method("doubt", function!(doubt, 1))?;
    class.define_method("covers?", method!(Verdicts::covers, 1))?;
    class.define_method("covers_all?", method!(Verdicts::covers_all, 1))?;
    class.define_private_method("record", method!(Verdicts::record, 2))?;
    class.define_private_method("clear", method!(Verdicts::clear, 0))
}

#[derive(Default, TypedData)]
#[magnus(
    class = "Roundhouse::Native::Verdicts",
    free_immediately,
    mark,
    wb_protected
)]
struct Verdicts(RefCell<FxHashMap<VALUE, bool>>);

impl DataTypeFunctions for Verdicts {
    /// Marking pins each class, so its address stays its key.
    #[allow(clippy::iter_over_hash_type)]
    fn mark(&self, marker: &gc::Marker) {
        for &class in self.0.borrow().keys() {
            // SAFETY: only live classes are recorded, and this keeps them so.
            marker.mark(unsafe { Value::from_raw(class) });
        }
    }
}

impl Verdicts {
    /// The subclass's `judge` answers for a class that has no verdict.
    #[inline]
    fn covers(this: Obj<Self>, object: Value) -> Result<bool, Error> {
        let known = this.0.borrow().get(&class_of(object)).copied();
        let known = known.filter(|_| DOUBTS.load(Relaxed) == 0);
        known.map_or_else(|| this.funcall("judge", (object,)), Ok)
    }

    fn covers_all(this: Obj<Self>, objects: RArray) -> Result<bool, Error> {
        for object in (0..objects.len()).map(|index| objects.entry(index as isize)) {
            if !Self::covers(this, object?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn record(this: Obj<Self>, class: Value, verdict: bool) {
        this.0.borrow_mut().insert(class.as_raw(), verdict);
        // SAFETY: both are live objects.
        unsafe { rb_sys::rb_gc_writebarrier(this.as_raw(), class.as_raw()) }
    }

    fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}
