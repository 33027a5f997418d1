//! The compiler's entry points. Facts and results cross as JSON, and the work is done without the GVL.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use magnus::{Error, Module, Object, RModule, RString, Ruby, function, method};
use roundhouse_compiler::{Cancellation, Facts, Plan, Recordings, from_json, on_workers};

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Plan", ruby.class_object())?;
    class.define_singleton_method("new", function!(RubyPlan::new, 1))?;
    class.define_method("samples", method!(RubyPlan::samples, 0))?;
    class.define_method("emit", method!(RubyPlan::emit, 1))?;
    native.define_singleton_method("digest", function!(digest, 1))?;
    native.define_singleton_method("definition_digests", function!(definition_digests, 1))
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[magnus::wrap(class = "Roundhouse::Native::Plan", free_immediately)]
struct RubyPlan(Plan);

impl RubyPlan {
    fn new(ruby: &Ruby, facts: String) -> Result<Self, Error> {
        interruptibly(ruby, |cancellation| {
            let facts: Facts = from_json(facts.as_bytes())?;
            Ok(Self(Plan::new(facts, cancellation)))
        })
    }

    fn samples(ruby: &Ruby, this: &Self) -> Result<String, Error> {
        interruptibly(ruby, |_| Ok(serde_json::to_string(&this.0.samples())?))
    }

    fn emit(ruby: &Ruby, this: &Self, recordings: String) -> Result<String, Error> {
        interruptibly(ruby, |_| {
            let recordings: Recordings = from_json(recordings.as_bytes())?;
            Ok(serde_json::to_string(&this.0.emit(&recordings))?)
        })
    }
}

/// Ruby also interrupts a thread for what raises nothing, such as a signal with a handler. The work then starts again.
fn interruptibly<T: Send>(
    ruby: &Ruby,
    work: impl Fn(&Cancellation) -> Result<T, Failure> + Sync,
) -> Result<T, Error> {
    loop {
        let cancellation = Cancellation::default();
        let mut outcome = None;
        without_gvl(&cancellation, &mut || {
            outcome = Some(catch_unwind(AssertUnwindSafe(|| {
                on_workers(|| work(&cancellation))?
            })));
        });
        ruby.thread_check_ints()?;
        if let Some(outcome) = outcome.filter(|_| !cancellation.is_requested()) {
            let result = outcome.unwrap_or_else(|_| {
                Err("the compiler failed. Please report it, with the message above".into())
            });
            return result
                .map_err(|error| Error::new(ruby.exception_arg_error(), error.to_string()));
        }
    }
}

/// `work` must not unwind or touch Ruby. It is not run if an interrupt is already pending.
fn without_gvl(cancellation: &Cancellation, mut work: &mut dyn FnMut()) {
    unsafe extern "C" fn run(work: *mut c_void) -> *mut c_void {
        // SAFETY: this is the pointer that is passed below.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        std::ptr::null_mut()
    }
    unsafe extern "C" fn cancel(cancellation: *mut c_void) {
        // SAFETY: as above.
        unsafe { (*cancellation.cast::<Cancellation>()).request() }
    }
    let cancellation = std::ptr::from_ref(cancellation).cast_mut().cast();
    // SAFETY: both pointers outlive the call, which never raises.
    unsafe {
        rb_sys::rb_thread_call_without_gvl2(
            Some(run),
            (&raw mut work).cast(),
            Some(cancel),
            cancellation,
        )
    };
}

fn digest(bytes: RString) -> String {
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    roundhouse_compiler::digest(unsafe { bytes.as_slice() })
}

fn definition_digests(source: RString) -> Vec<(usize, usize, String)> {
    // SAFETY: no Ruby code runs while the bytes are borrowed.
    roundhouse_compiler::definition_digests(unsafe { source.as_slice() })
}
