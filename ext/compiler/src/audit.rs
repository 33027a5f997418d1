//! Constructs that keep a call off its fast path or its inline cache, found from the syntax alone.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::syntax::Span;
use crate::syntax::tree::{Call, Expr, Node};
use crate::types::{Owner, Program};

/// The question that each construct in this source answers.
pub(crate) fn constructs(tree: &Node) -> Vec<(Span, &'static str)> {
    let mut found = Vec::new();
    tree.walk(&mut |node| {
        let question = match &node.expr {
            Expr::Constant(path) => of_constant(path.trim_start_matches("::")),
            Expr::Def(def) if def.name == "method_missing" => Some("method-missing"),
            Expr::Call(call) => of_call(call),
            _ => None,
        };
        let start = node
            .call()
            .map_or(node.span.start, |call| call.name_span.start);
        found.extend(question.map(|question| (start..node.span.end.max(start), question)));
    });
    found
}

fn of_constant(path: &str) -> Option<&'static str> {
    match path.split("::").next()? {
        _ if path.ends_with("HashWithIndifferentAccess") => Some("indifferent-access"),
        "ActionCable" | "ActionText" | "ActiveStorage" => Some("rails-components"),
        "Arel" => Some("raw-arel"),
        _ => None,
    }
}

fn of_call(call: &Call) -> Option<&'static str> {
    let evaluates_text = !call.arguments.is_empty() && call.block.is_none();
    let is_polymorphic = || {
        call.arguments
            .iter()
            .any(|options| options.option("polymorphic").is_some())
    };
    match call.name.as_str() {
        "with_indifferent_access" => Some("indifferent-access"),
        "define_method" | "define_singleton_method" => Some("define-method"),
        "delegate_missing_to" => Some("method-missing"),
        "delegated_type" => Some("varying-classes"),
        "belongs_to" if is_polymorphic() => Some("varying-classes"),
        "has_one_attached" | "has_many_attached" | "has_rich_text" | "stream_from"
        | "stream_for" | "turbo_stream_from" => Some("rails-components"),
        name if name.starts_with("broadcasts") => Some("rails-components"),
        "arel_table" | "arel" => Some("raw-arel"),
        "eval" if evaluates_text && call.receiver.is_none() => Some("string-eval"),
        "class_eval" | "module_eval" | "instance_eval" if evaluates_text => Some("string-eval"),
        _ => None,
    }
}

/// A class whose instances gain variables in whatever order their methods are first called.
#[derive(Serialize)]
pub(crate) struct UnstableClass {
    pub name: String,
    pub variables: BTreeSet<String>,
}

/// One lazy variable gives two shapes, which an inline cache holds. It takes two to multiply them.
pub(crate) fn unstable_classes(program: &Program<'_>) -> Vec<UnstableClass> {
    let (mut lazy, mut initial) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
    for body in &program.bodies {
        let Some(Owner {
            class,
            singleton: false,
        }) = body.owner
        else {
            continue;
        };
        body.node.walk(&mut |node| match &node.expr {
            Expr::SetVariable { name, .. } if body.name == "initialize" => {
                initial.insert((class, name));
            }
            Expr::SetVariable {
                name, lazy: true, ..
            } => {
                lazy.entry(class).or_default().insert(name);
            }
            _ => {}
        });
    }
    let unstable = |class| {
        let ancestors = program.ancestors(class);
        let all = ancestors
            .iter()
            .filter_map(|ancestor| lazy.get(ancestor))
            .flatten();
        let unset = all.filter(|name| {
            ancestors
                .iter()
                .all(|&ancestor| !initial.contains(&(ancestor, **name)))
        });
        let variables: BTreeSet<_> = unset.map(|name| (*name).clone()).collect();
        let name = program.name(class).to_owned();
        (variables.len() > 1 && !program.class(class).is_module)
            .then_some(UnstableClass { name, variables })
    };
    lazy.keys().copied().filter_map(unstable).collect()
}
