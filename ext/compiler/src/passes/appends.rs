//! `<%= value %>` stays as its handler wrote it, and lands in the native escaper.

use super::Pass;
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::{Call, Receiver};

pub(super) const PASS: Pass = Pass::new("appends", judge);

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    // Erubi chains its appends, so only the first on a line has the buffer as its written receiver.
    let on_buffer = match &call.receiver {
        Receiver::InstanceVariable(name) => name == "@output_buffer",
        Receiver::Local(_) | Receiver::Other => true,
        _ => false,
    };
    (on_buffer && call.name == "append=").then_some(Outcome::Specialised(None))
}
