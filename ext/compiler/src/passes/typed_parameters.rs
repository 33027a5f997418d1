//! A literal `params.expect(...)`, `params.permit(...)` or `params.require(...).permit(...)` becomes a class with a slot for each field.
//! `[:title]` and `to_h` are answered from it, after any `except` and `merge`. `params[:id]` and `params.expect(:id)` read directly.
//! Left to `permit_lists`: computed lists, names that are not words, and a name that is listed twice.

use std::collections::BTreeSet;

use super::code::{Code, key, plain_call};
use crate::permits::{Action, Entry, Field, Key, Origin, Pair, Permit, Shape, Typed, Use};
use crate::site::{Outcome, Reason, Value};
use crate::syntax::tree::{Expr, Node};

pub(crate) const NAME: &str = "typed_parameters";

/// The variable in which a typed class keeps the parts of its dates.
const RESERVED: &str = "_date_parts";

pub(super) fn judge(node: &Node, code: &Code<'_>) -> Option<(&'static str, Outcome)> {
    let call = plain_call(node).filter(|_| code.is_controller)?;
    let receiver = call.receiver.as_ref()?;
    let typed = match (call.name.as_str(), call.arguments.as_slice()) {
        (name @ ("[]" | "expect"), [only]) if is_params(receiver) && key(only).is_some() => {
            Typed::Single {
                params: receiver.span.clone(),
                key: key(only)?,
                is_required: name == "expect",
            }
        }
        ("[]", [only]) => {
            let origin = origin(receiver, code)?;
            reading(origin, Vec::new(), Action::Read(key(only)?.name))
        }
        ("to_h", []) => {
            let (origin, pairs) = merged_origin(receiver, node, code)?;
            reading(origin, pairs, Action::ToHash)
        }
        ("permit" | "expect", _) => {
            let params = root(node).filter(|root| is_params(root))?.span.clone();
            match permit(node) {
                Some(permit) => Typed::Permitted { params, permit },
                None => return Some(("permit_lists", interpreted(&call.arguments))),
            }
        }
        _ => return None,
    };
    Some((NAME, Outcome::Typed(typed)))
}

fn reading(origin: Origin, pairs: Vec<Pair>, action: Action) -> Typed {
    Typed::Use(Box::new(Use {
        origin: Some(origin),
        pairs,
        action,
    }))
}

fn interpreted(arguments: &[Node]) -> Outcome {
    Outcome::Specialised(Some(match literals(arguments) {
        None => Reason::new("computed-arguments", "its list is computed"),
        Some(_) => Reason::new(
            "unusual-arguments",
            "it is not called on `params` or one `require`, or a name is repeated or is not a word",
        ),
    }))
}

fn is_params(node: &Node) -> bool {
    node.call()
        .is_some_and(|call| call.bare && call.name == "params")
}

/// What a chain of calls starts from.
fn root(node: &Node) -> Option<&Node> {
    std::iter::successors(Some(node), |node| node.call()?.receiver.as_ref()).last()
}

/// A list's value, less what any `except` takes out of it.
fn origin(node: &Node, code: &Code<'_>) -> Option<Origin> {
    let call = plain_call(node).filter(|_| code.is_controller)?;
    let (method, permit) = match (&call.receiver, call.name.as_str()) {
        (Some(receiver), "except") => {
            let mut origin = origin(receiver, code)?;
            for name in &call.arguments {
                origin.excepted.push(key(name)?.name);
            }
            return Some(origin);
        }
        (None, name) if call.arguments.is_empty() => {
            let (method, permit) = code.lists.get(name)?.clone();
            (Some(method), permit)
        }
        _ => (None, permit(node)?),
    };
    (!matches!(permit.entry, Entry::ExpectEach)).then_some(Origin {
        permit,
        method,
        excepted: Vec::new(),
    })
}

/// As `origin`, with the pairs of a last `merge`. `user` is the call that takes the value.
pub(super) fn merged_origin(
    node: &Node,
    user: &Node,
    code: &Code<'_>,
) -> Option<(Origin, Vec<Pair>)> {
    let call = plain_call(node)?;
    let (Some(receiver), "merge", [hash]) = (&call.receiver, &*call.name, &*call.arguments) else {
        return Some((origin(node, code)?, Vec::new()));
    };
    // The values are written out twice, and an assignment in the first copy would change what the second means.
    let mut assigns = false;
    hash.walk(&mut |inner| assigns |= matches!(inner.expr, Expr::SetLocal(..)));
    let pairs = code.pairs(hash, user).filter(|_| !assigns)?.ok()?;
    Some((origin(receiver, code)?, pairs))
}

pub(super) fn permit(node: &Node) -> Option<Permit> {
    let call = plain_call(node)?;
    let receiver = call.receiver.as_ref()?;
    let (entry, fields) = match (call.name.as_str(), fields(&call.arguments)?) {
        ("permit", all) if is_params(receiver) => (Entry::Permit, all),
        ("permit", all) => (Entry::Require(required(receiver)?), all),
        ("expect", all) if is_params(receiver) => match all.as_slice() {
            [
                Field {
                    key,
                    shape: Shape::Nested(inner),
                },
            ] => (Entry::Expect(key.clone()), inner.clone()),
            _ => (Entry::ExpectEach, all),
        },
        _ => return None,
    };
    let mut arguments = literals(&call.arguments)?;
    if let Some(Value::Hash(pairs)) = arguments.last() {
        *arguments.last_mut()? = Value::Keywords(pairs.clone());
    }
    Some(Permit {
        entry,
        fields,
        arguments,
    })
}

fn required(node: &Node) -> Option<Key> {
    let call = plain_call(node).filter(|call| call.name == "require")?;
    match call.arguments.as_slice() {
        [only] if is_params(call.receiver.as_ref()?) => key(only),
        _ => None,
    }
}

fn fields(filters: &[Node]) -> Option<Vec<Field>> {
    let mut all = Vec::new();
    add_fields(filters, &mut all)?;
    let titles: BTreeSet<_> = all.iter().map(|field| field.key.title()).collect();
    let is_free = all.iter().all(|field| field.key.name != RESERVED);
    (!all.is_empty() && titles.len() == all.len() && is_free).then_some(all)
}

fn add_fields(filters: &[Node], all: &mut Vec<Field>) -> Option<()> {
    for filter in filters {
        match &filter.expr {
            Expr::Array(items) => add_fields(items, all)?,
            Expr::Hash(pairs) => {
                for (name, inner) in pairs {
                    let (key, shape) = (key(name)?, shape(inner)?);
                    all.push(Field { key, shape });
                }
            }
            _ => all.push(Field {
                key: key(filter)?,
                shape: Shape::Scalar,
            }),
        }
    }
    Some(())
}

fn shape(filter: &Node) -> Option<Shape> {
    Some(match &filter.expr {
        Expr::Hash(pairs) if pairs.is_empty() => Shape::Any,
        Expr::Array(items) => match items.as_slice() {
            [] => Shape::Scalars,
            [only] if matches!(only.expr, Expr::Array(_)) => Shape::Many(fields(items)?),
            _ => Shape::Nested(fields(items)?),
        },
        _ => Shape::Nested(fields(std::slice::from_ref(filter))?),
    })
}

fn literals(nodes: &[Node]) -> Option<Vec<Value>> {
    nodes.iter().map(literal).collect()
}

fn literal(node: &Node) -> Option<Value> {
    match &node.expr {
        Expr::Symbol(name) => Some(Value::Symbol(name.clone())),
        Expr::String(text) => Some(Value::String(text.clone())),
        Expr::Array(items) => literals(items).map(Value::Array),
        Expr::Hash(pairs) => {
            let pairs = pairs.iter().map(|(k, v)| Some((literal(k)?, literal(v)?)));
            pairs.collect::<Option<_>>().map(Value::Hash)
        }
        _ => None,
    }
}
