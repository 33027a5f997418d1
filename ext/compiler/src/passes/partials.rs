//! `render` stays as written and lands in a specialised definition. Where the partial and its locals
//! are literal they are reported, so that it can be compiled before the server forks.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::{Outcome, Partial, Reason};
use crate::syntax::{Argument, Call};

pub(super) const PASS: Pass = Pass::new("partials", judge);

/// The options that the specialised `render` understands. For a single partial it takes `formats` too.
const OPTIONS: &[&str] = &["partial", "layout", "locals", "object", "collection", "as"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    if !is_helper(call, &["render"]) {
        return None;
    }
    let first = call.arguments.first()?;
    let Some(options) = first.pairs() else {
        return Some(outcome(partial(first, call.arguments.get(1))));
    };

    let mut names = options.iter().filter_map(|(key, _)| key.name());
    let has = |name| first.get(name).is_some();
    let partial_in_layout = has("layout") && !call.has_block;
    let is_single = has("partial") && !has("object") && !has("collection");
    let unknown = names.find(|&name| !(OPTIONS.contains(&name) || is_single && name == "formats"));
    if let Some(name) = unknown.or(partial_in_layout.then_some("layout")) {
        let message = format!("`render` with `{name}:` uses Rails' own renderer");
        return Some(Outcome::Kept(Reason::new("render-option", message)));
    }
    Some(outcome(from_options(first, call.has_block)))
}

fn outcome(partial: Option<Partial>) -> Outcome {
    partial.map_or(Outcome::Specialised(None), Outcome::Renders)
}

fn partial(name: &Argument, locals: Option<&Argument>) -> Option<Partial> {
    let pairs = locals.map_or(Some([].as_slice()), Argument::pairs)?;
    let keys = pairs.iter().filter_map(|(key, _)| key.name());
    Some(Partial {
        name: name.name()?.to_owned(),
        locals: keys.map(str::to_owned).collect(),
    })
}

fn from_options(options: &Argument, has_block: bool) -> Option<Partial> {
    let name = options.get(if has_block { "layout" } else { "partial" })?;
    let mut partial = partial(name, options.get("locals"))?;

    let variable = match options.get("as") {
        Some(given) => given.name()?,
        None => partial.name.rsplit('/').next()?,
    };
    let suffixes: &[&str] = match (options.get("collection"), options.get("object")) {
        (Some(_), _) => &["", "_counter", "_iteration"],
        (None, Some(_)) => &[""],
        (None, None) => &[],
    };
    let implied: Vec<_> = suffixes.iter().map(|s| format!("{variable}{s}")).collect();
    partial.locals.extend(implied);
    Some(partial)
}
