//! `Article.new(article_params)`, `@article.update(article_params)` and their kin become methods that call each writer in Rails' order.
//! So do the same calls with literal keys, where the receiver is known for a model or a record.
//! Left as written: a call with a block, and a `merge` of a name that is in the list too.

use super::code::{Code, plain_call};
use super::typed_parameters::merged_origin;
use crate::facts::Model;
use crate::permits::{Action, Origin, Pair, Typed, Use, Verb};
use crate::site::{Outcome, Reason};
use crate::syntax::Span;
use crate::syntax::tree::{Call, Expr, Node};

const NAME: &str = "typed_writes";

pub(super) fn judge(node: &Node, code: &Code<'_>) -> Option<(&'static str, Outcome)> {
    let call = plain_call(node)?;
    let [argument] = call.arguments.as_slice() else {
        return None;
    };
    let model = match call.receiver.as_ref().map(|receiver| &receiver.expr) {
        Some(Expr::Constant(name)) => Some(name),
        _ => None,
    };
    let verbs: &[&[Verb]] = match model {
        Some(_) => &[&Verb::ON_MODELS],
        None => &[&Verb::ON_RECORDS, &Verb::ON_COLLECTIONS],
    };
    let mut verbs = verbs.iter().copied().flatten().copied();
    let verb = verbs.find(|verb| verb.name() == call.name)?;
    let models = models(model, code);
    (!models.is_empty()).then_some(())?;

    let (origin, pairs) = match merged_origin(argument, node, code) {
        Some((origin, pairs)) if !overlap(&origin, &pairs) => (Some(origin), Ok(pairs)),
        None if model.is_some() || is_on_record(call, verb, code) => {
            (None, code.pairs(argument, node)?)
        }
        _ => return None,
    };
    let overrides: Option<Vec<_>> = models.iter().map(|m| m.new_override.as_ref()).collect();
    let overridden = model.and(overrides).map(|all| all[0].clone());
    let used = overridden.map_or(pairs, Err).and_then(|pairs| {
        let action = Action::Write {
            verb,
            receiver: receiver(node, call, code.ruby)?,
            model: model.cloned(),
        };
        Ok(Use {
            origin,
            pairs,
            action,
        })
    });
    Some(match used {
        Ok(used) => (NAME, Outcome::Typed(Typed::Use(Box::new(used)))),
        Err(reason) => (NAME, Outcome::Specialised(Some(reason))),
    })
}

/// Those that a constant may name, or all of them. The site checks what it is really given.
fn models<'a>(constant: Option<&String>, code: &Code<'a>) -> Vec<&'a Model> {
    let is_named = |name: &str| {
        constant.is_none_or(|written| {
            let outer = name.strip_suffix(written.trim_start_matches("::"));
            outer.is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
        })
    };
    let classes = code.facts.app.classes.iter();
    let named = classes.filter(|(name, _)| is_named(name));
    named
        .filter_map(|(_, class)| class.model.as_ref())
        .collect()
}

/// A merged value would take the place of a listed one only if that was sent.
fn overlap(origin: &Origin, pairs: &[Pair]) -> bool {
    let listed = origin.permit.fields.iter().map(|field| &field.key.name);
    let mut kept = listed.filter(|name| !origin.excepted.contains(name));
    kept.any(|name| pairs.iter().any(|pair| pair.key.name == *name))
}

/// A hash has `update` too, and so does a relation, for which inference names no pass.
fn is_on_record(call: &Call, verb: Verb, code: &Code<'_>) -> bool {
    let is_this = |span: &Span| span.start == call.name_span.start;
    let mut noted = code.notes.calls.iter().filter(|(span, _)| is_this(span));
    Verb::ON_RECORDS.contains(&verb)
        && noted.any(|(_, pass)| pass.is_some() || verb == Verb::Assign)
}

/// The site method is called on the first line, and a backtrace shows the line of the call's name.
fn receiver(node: &Node, call: &Call, ruby: &str) -> Result<Option<Span>, Reason> {
    let head = &ruby[node.span.start..call.name_span.start];
    if head.contains('\n') {
        let message = "its name lies beyond the call's first line";
        return Err(Reason::new("several-lines", message));
    }
    match call.receiver.as_ref().map(|receiver| &receiver.expr) {
        None | Some(Expr::SelfRef) => Ok(None),
        Some(expr) if head.ends_with('.') && !matches!(expr, Expr::Sequence(_)) => {
            Ok(Some(node.span.start..call.name_span.start - 1))
        }
        _ => {
            let message = "its name does not follow a plain receiver and a dot";
            Err(Reason::new("unusual-syntax", message))
        }
    }
}
