//! The receiver of a native method that runs many times in a request.

use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr;

use magnus::rb_sys::AsRawValue;
use magnus::{Error, RTypedData, TryConvert, TypedData, Value};

/// Like `&T`, but without the `rb_protect` in which Magnus checks the type. That costs more than most of these methods do.
pub struct Receiver<T> {
    pub object: Value,
    data: PhantomData<T>,
}

impl<T> Clone for Receiver<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Receiver<T> {}

impl<T: TypedData> TryConvert for Receiver<T> {
    #[inline]
    fn try_convert(object: Value) -> Result<Self, Error> {
        let expected = ptr::from_ref(T::data_type()).cast();
        // SAFETY: `from_value` has found it to be typed data.
        let exact = |_| unsafe { rb_sys::RTYPEDDATA_TYPE(object.as_raw()) } == expected;
        if !RTypedData::from_value(object).is_some_and(exact) {
            <&T>::try_convert(object)?;
        }
        let data = PhantomData;
        Ok(Self { object, data })
    }
}

impl<T> Deref for Receiver<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the object wraps a T, and Ruby keeps a receiver alive until its method returns.
        unsafe { &*rb_sys::RTYPEDDATA_GET_DATA(self.object.as_raw()).cast() }
    }
}
