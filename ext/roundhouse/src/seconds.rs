//! The X-Runtime header. Ruby's own `%0.6f` works in big integers, and takes several times as long.

use magnus::{Error, Object, RModule, function};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("seconds", function!(seconds, 1))
}

fn seconds(elapsed: f64) -> String {
    format!("{elapsed:.6}")
}
