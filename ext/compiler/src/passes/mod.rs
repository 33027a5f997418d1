//! One pass a file. A pass judges one call, and has a fast path of the same name in `lib/roundhouse/runtime`.

mod appends;
mod buttons;
mod folding;
mod identifiers;
mod links;
mod partials;
mod tags;
mod urls;

use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::{Call, Receiver};

pub(crate) struct Pass {
    pub name: &'static str,
    /// `None` when the call is no business of this pass.
    pub judge: fn(&Call, &Facts) -> Option<Outcome>,
}

pub(crate) const ALL: &[Pass] = &[
    appends::PASS,
    partials::PASS,
    tags::PASS,
    links::PASS,
    buttons::PASS,
    identifiers::PASS,
    urls::PASS,
];

fn is_helper(call: &Call, names: &[&str]) -> bool {
    call.receiver == Receiver::Implicit && names.contains(&call.name.as_str())
}
