//! `json.extract! post, :id, :title` becomes a call of each reader, with its key. `json.url link` and `json.set! :url, link` set theirs directly.
//! Left to the specialised definitions: computed names. Blocks, and keys with several arguments, are Jbuilder's own.

use super::Pass;
use super::folding::fold;
use crate::facts::Facts;
use crate::site::{Outcome, Target, Value};
use crate::syntax::{Argument, Call, Expression, is_word};

pub(super) const PASS: Pass = Pass::new("jbuilder_keys", judge)
    .standing_aside(|source, _| !source.name.ends_with(".jbuilder"));

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    if call.receiver.name() != Some("json") || call.has_block {
        return None;
    }
    let (helper, names, value) = match (call.name.as_str(), call.arguments.as_slice()) {
        ("extract!" | "call", [object, names @ ..]) => {
            ("extract", names.iter().map(reader).collect(), object)
        }
        ("set!", [name, value]) => {
            let name = name.literal().filter(|name| name.name().is_some());
            ("set", name.map(|name| vec![name]), value)
        }
        (name, [value]) if is_word(name) => ("key", Some(vec![Value::Symbol(name.into())]), value),
        _ => return None,
    };
    let Some(names): Option<Vec<_>> = names else {
        return Some(Outcome::Specialised(None));
    };
    Some(fold(call, helper, |folding| {
        folding.on(Target::Json);
        folding.known(names);
        folding.opaque(value)
    }))
}

/// A symbol that can follow a dot.
fn reader(argument: &Argument) -> Option<Value> {
    match &argument.expression {
        Expression::Scalar(symbol @ Value::Symbol(name)) => {
            is_word(name.strip_suffix('?').unwrap_or(name)).then(|| symbol.clone())
        }
        _ => None,
    }
}
