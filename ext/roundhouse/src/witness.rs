//! `Native::Witness`: tells whether some objects still have the classes and instance variables that they had.

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::typed_data::Obj;
use magnus::value::Id;
use magnus::{DataTypeFunctions, Error, Module, Object, RArray, RModule, Ruby, Symbol};
use magnus::{TypedData, Value, function, gc, method};
use rb_sys::{ID, VALUE};

use crate::receiver::Receiver;
use crate::scalar::class_of;

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Witness", ruby.class_object())?;
    class.define_singleton_method("new", function!(Witness::new, 1))?;
    class.define_method("holds?", method!(Witness::holds, 0))
}

#[derive(TypedData)]
#[magnus(class = "Roundhouse::Native::Witness", free_immediately, mark)]
struct Witness(Vec<Seen>);

struct Seen {
    object: VALUE,
    class: VALUE,
    variables: Vec<(ID, VALUE)>,
}

impl DataTypeFunctions for Witness {
    fn mark(&self, marker: &gc::Marker) {
        for seen in &self.0 {
            let values = seen.variables.iter().map(|&(_, value)| value);
            for raw in values.chain([seen.object, seen.class]) {
                // SAFETY: each was live when it was seen, and this keeps it so, and in place.
                marker.mark(unsafe { Value::from_raw(raw) });
            }
        }
    }
}

impl Witness {
    /// Each subject is an object, and the names of the variables that matter.
    fn new(ruby: &Ruby, subjects: RArray) -> Result<Obj<Self>, Error> {
        let mut all = Vec::new();
        // Until the witness can mark them, nothing may move.
        let was_disabled = ruby.gc_disable();
        let seen = subjects.into_iter().try_for_each(|subject| {
            all.push(Seen::new(magnus::TryConvert::try_convert(subject)?)?);
            Ok(())
        });
        let witness = seen.map(|()| ruby.obj_wrap(Self(all)));
        if !was_disabled {
            ruby.gc_enable();
        }
        witness
    }

    fn holds(this: Receiver<Self>) -> bool {
        this.0.iter().all(|seen| {
            // SAFETY: the object is marked, and reading a variable runs no Ruby.
            unsafe {
                let same = |&(name, value)| rb_sys::rb_attr_get(seen.object, name) == value;
                class_of(Value::from_raw(seen.object)) == seen.class
                    && seen.variables.iter().all(same)
            }
        })
    }
}

impl Seen {
    fn new((object, names): (Value, RArray)) -> Result<Self, Error> {
        let variable = |name| {
            let name: Symbol = magnus::TryConvert::try_convert(name)?;
            let name = Id::from(name).as_raw();
            // SAFETY: the object is live.
            Ok((name, unsafe { rb_sys::rb_attr_get(object.as_raw(), name) }))
        };
        Ok(Self {
            object: object.as_raw(),
            class: class_of(object),
            variables: names
                .into_iter()
                .map(variable)
                .collect::<Result<_, Error>>()?,
        })
    }
}
