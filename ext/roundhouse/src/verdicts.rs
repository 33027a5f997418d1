//! `Native::Verdicts`: a guard's answer for each class, found without running any Ruby.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use magnus::rb_sys::{AsRawValue, FromRawValue};
use magnus::typed_data::Obj;
use magnus::value::ReprValue;
use magnus::{Class, DataTypeFunctions, Error, Module, RArray, RModule, Ruby, TypedData, Value};
use magnus::{Object, function, gc, method};
use rb_sys::VALUE;
use rustc_hash::FxHashMap;

use crate::receiver::Receiver;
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
struct Verdicts {
    all: RefCell<FxHashMap<VALUE, bool>>,
    /// The class that was last found covered. Most guards meet only one, and the table is seldom in the processor's cache.
    latest: Cell<VALUE>,
}

impl DataTypeFunctions for Verdicts {
    /// Marking pins each class, so its address stays its key.
    #[allow(clippy::iter_over_hash_type)]
    fn mark(&self, marker: &gc::Marker) {
        for &class in self.all.borrow().keys() {
            // SAFETY: only live classes are recorded, and this keeps them so.
            marker.mark(unsafe { Value::from_raw(class) });
        }
    }
}

impl Verdicts {
    /// The subclass's `judge` answers for a class that has no verdict.
    #[inline]
    fn covers(this: Receiver<Self>, object: Value) -> Result<bool, Error> {
        let known = this.known(class_of(object));
        let known = known.filter(|_| DOUBTS.load(Relaxed) == 0);
        known.map_or_else(|| this.object.funcall("judge", (object,)), Ok)
    }

    #[inline]
    fn known(&self, class: VALUE) -> Option<bool> {
        if self.latest.get() == class {
            return Some(true);
        }
        let verdict = self.all.borrow().get(&class).copied();
        if verdict == Some(true) {
            self.latest.set(class);
        }
        verdict
    }

    fn covers_all(this: Receiver<Self>, objects: RArray) -> Result<bool, Error> {
        for object in (0..objects.len()).map(|index| objects.entry(index as isize)) {
            if !Self::covers(this, object?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn record(this: Obj<Self>, class: Value, verdict: bool) {
        this.latest.take();
        this.all.borrow_mut().insert(class.as_raw(), verdict);
        // SAFETY: both are live objects.
        unsafe { rb_sys::rb_gc_writebarrier(this.as_raw(), class.as_raw()) }
    }

    fn clear(&self) {
        self.latest.take();
        self.all.borrow_mut().clear();
    }
}
