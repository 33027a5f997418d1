//! What the encoder asks of Ruby objects. Other threads may run during a call, so no bytes are borrowed across one.
//! The objects being written are held only on the machine stack, where the collector finds and pins them.

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::value::{LazyId, ReprValue};
use magnus::{Error, Ruby, Time, Value};

pub struct Calls<'ruby> {
    ruby: &'ruby Ruby,
    /// Even a call that cannot fail may deliver a timeout from another thread, which must not be lost.
    raised: Option<Error>,
}

impl<'ruby> Calls<'ruby> {
    pub fn new(ruby: &'ruby Ruby) -> Self {
        Self { ruby, raised: None }
    }

    /// `None` if it raised. The caller then gives up, and calls `finish`.
    pub fn send(&mut self, object: Value, method: &LazyId) -> Option<Value> {
        let result = object.funcall(LazyId::get_inner_with(method, self.ruby), ());
        result.map_err(|error| self.raised = Some(error)).ok()
    }

    pub fn ask(&mut self, object: Value, predicate: &LazyId) -> Option<bool> {
        self.send(object, predicate).map(ReprValue::to_bool)
    }

    /// Seconds and nanoseconds. Ruby divides a rational time by calling methods, so this too may deliver a timeout.
    pub fn instant(&mut self, time: Time) -> Option<(i64, i64)> {
        match time.timespec() {
            Ok(time) => Some((time.tv_sec, time.tv_nsec)),
            Err(error) => {
                let too_distant = error.is_kind_of(self.ruby.exception_arg_error())
                    || error.is_kind_of(self.ruby.exception_range_error());
                self.raised = (!too_distant).then_some(error);
                None
            }
        }
    }

    pub fn variable(&self, object: Value, name: &LazyId) -> Option<Value> {
        let name = LazyId::get_inner_with(name, self.ruby).as_raw();
        // SAFETY: any object may be asked for an instance variable, and one that is not set is nil.
        let value = unsafe { Value::from_raw(rb_sys::rb_attr_get(object.as_raw(), name)) };
        (!value.is_nil()).then_some(value)
    }

    pub fn finish<T>(self, result: T) -> Result<T, Error> {
        self.raised.map_or(Ok(result), Err)
    }
}
