//! Roda's `r.on`, `r.is`, `r.root` and verbs, with a block and literal matchers.

use super::Pass;
use crate::site::{Branch, Matcher, Outcome, Reason, Value};
use crate::syntax::{Argument, Call, Expression, Receiver};

pub(super) const PASS: Pass = Pass::new("branches", |call, _| judge(call));

fn judge(call: &Call) -> Option<Outcome> {
    let is_request = matches!(&call.receiver, Receiver::Local(name) | Receiver::Method(name) if name == "r" || name == "request");
    let is_known = ["on", "is", "get", "post", "root"].contains(&&*call.name);
    let is_known = is_known || Branch::PLUGIN_VERBS.contains(&&*call.name);
    (is_request && is_known && call.has_literal_block).then_some(())?;

    let matchers: Option<Vec<_>> = call.arguments.iter().map(matcher).collect();
    let usual = matchers.filter(|all| call.name != "root" || all.is_empty());
    Some(match usual {
        Some(matchers) => Outcome::Routed(Branch {
            method: call.name.clone(),
            matchers,
            head: call.head.clone(),
            has_parentheses: call.has_parentheses,
            receiver: call.receiver.name()?.to_owned(),
        }),
        None => Outcome::Kept(Reason::new(
            "matcher",
            "a matcher is not a plain string, `String`, `Integer`, a list of strings or a regexp",
        )),
    })
}

fn matcher(argument: &Argument) -> Option<Matcher> {
    match &argument.expression {
        _ if argument.constant.as_deref() == Some("Integer") => Some(Matcher::Integer),
        _ if argument.constant.as_deref() == Some("String") => Some(Matcher::Segment),
        _ if argument.is_regexp => Some(Matcher::Regexp),
        Expression::Array(items) => items
            .iter()
            .all(|item| word(item).is_some())
            .then_some(Matcher::OneOf),
        _ => word(argument).map(Matcher::Word),
    }
}

/// Roda looks for a word's last occurrence, and so misses one such as `a/a` that overlaps itself across a slash.
fn word(argument: &Argument) -> Option<String> {
    let Expression::Scalar(Value::String(text)) = &argument.expression else {
        return None;
    };
    let overlaps = || (1..text.len()).any(|start| text.starts_with(&text[start..]));
    let is_plain = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
    (is_plain && !(text.contains('/') && overlaps())).then(|| text.clone())
}
