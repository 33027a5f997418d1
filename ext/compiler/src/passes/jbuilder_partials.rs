//! Jbuilder's `partial!`, and `array!` or a key with `partial:`, stay as written. Where the partial and its locals
//! are literal they are reported, so that it can be compiled before the server forks.

use super::Pass;
use crate::facts::Facts;
use crate::site::{Outcome, Partial};
use crate::syntax::{Argument, Call, Receiver};

pub(super) const PASS: Pass = Pass::new("jbuilder_partials", judge);

/// Every other option is a local.
const OPTIONS: &[&str] = &["partial", "as", "collection", "cached"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    // The builder is a local variable.
    if !matches!(call.receiver, Receiver::Local(_) | Receiver::Other) || call.name == "render" {
        return None;
    }
    let options = call.arguments.last().filter(|last| last.pairs().is_some());
    let option = |name| options.and_then(|options| options.get(name));
    let partial = if call.name == "partial!" {
        let name = option("partial").or(call.arguments.first())?;
        let is_collection = option("collection").and(option("as")).is_some();
        let has_computed_options = options.is_none() && call.arguments.len() > 1;
        partial(name, options, is_collection).filter(|_| !has_computed_options)
    } else {
        // Only `array!` is sure to have a collection. A key's value may be one object.
        let name = option("as").and(option("partial"))?;
        partial(name, options, true).filter(|_| call.name == "array!")
    };
    Some(partial.map_or(Outcome::Specialised(None), Outcome::Renders))
}

fn partial(name: &Argument, options: Option<&Argument>, is_collection: bool) -> Option<Partial> {
    let given = options.map(|options| options.get("locals").unwrap_or(options));
    let pairs = given.map_or(Some([].as_slice()), Argument::pairs)?;
    let keys = pairs.iter().filter_map(|(key, _)| key.name());
    let keys = keys.filter(|key| !OPTIONS.contains(key)).chain(["json"]);
    let mut locals: Vec<_> = keys.map(str::to_owned).collect();
    if is_collection {
        let variable = options?.get("as")?.name()?;
        locals.extend(["", "_counter", "_iteration"].map(|end| format!("{variable}{end}")));
    }
    Some(Partial {
        name: name.name()?.to_owned(),
        locals,
    })
}
