//! Active Record: what its calls return, which fast path serves each, and the mistakes that the schema proves.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::calls::Message;
use super::eval::Evaluator;
use super::hints::parse_rbs;
use super::lattice::{Kind, Preloads, Type, both};
use super::program::ClassId;
use crate::facts::Association;
use crate::syntax::Span;
use crate::syntax::tree::{Expr, Node};

/// Among a relation's preloads: a caller's scope may have added any.
const CALLERS: &str = "*";

/// Code that mentions one of these may first make sure that the column or association is there.
const PROBES: &[&str] = &[
    "column_names",
    "has_attribute?",
    "attribute_names",
    "reflect_on",
    "column_exists?",
    ".from(",
    " from(",
];

pub(super) const BUILDERS: &[&str] = &[
    "all",
    "and",
    "distinct",
    "eager_load",
    "except",
    "excluding",
    "extending",
    "from",
    "group",
    "having",
    "in_order_of",
    "includes",
    "invert_where",
    "joins",
    "left_joins",
    "left_outer_joins",
    "limit",
    "lock",
    "merge",
    "none",
    "not",
    "offset",
    "only",
    "or",
    "order",
    "preload",
    "readonly",
    "references",
    "reorder",
    "reselect",
    "reverse_order",
    "rewhere",
    "select",
    "strict_loading",
    "unscope",
    "unscoped",
    "where",
    "without",
    "load",
];

impl<'a> Evaluator<'a, '_> {
    pub fn on_model(&mut self, class: ClassId, message: &mut Message<'a>) -> Option<Type> {
        let has_default_scope = self.program.model(class)?.has_default_scope;
        let is_own = matches!(self.this.kind, Kind::Class(_))
            && message
                .call
                .receiver
                .as_ref()
                .is_none_or(|r| matches!(r.expr, Expr::SelfRef));
        let preloads = (!has_default_scope)
            .then(|| Arc::new(is_own.then(|| CALLERS.to_owned()).into_iter().collect()));
        self.on_relation(class, &preloads, message)
    }

    pub fn on_relation(
        &mut self,
        class: ClassId,
        preloads: &Preloads,
        message: &mut Message<'a>,
    ) -> Option<Type> {
        let (model, name) = (self.program.model(class)?, message.name);
        if model.is_sequel {
            return self.on_dataset(class, message);
        }
        let relation = |preloads| Type::of(Kind::Relation(class, preloads));
        let is_scope = model.scopes.contains(name);
        if let Some(result) = self
            .own_method(class, true, message)
            .or(is_scope.then_some(Type::UNKNOWN))
        {
            if is_scope {
                self.notes
                    .calls
                    .push((message.span.clone(), Some("scopes")));
            }
            return Some(match result.kind {
                Kind::Relation(other, added) if self.program.ancestors(class).contains(&other) => {
                    relation(both(
                        preloads,
                        &added.map(|added| {
                            Arc::new(
                                added
                                    .iter()
                                    .filter(|name| *name != CALLERS)
                                    .cloned()
                                    .collect(),
                            )
                        }),
                    ))
                }
                Kind::Never if is_scope && !result.nilable => Type::NEVER,
                _ if is_scope => relation(None),
                _ => result,
            });
        }

        self.check_names(class, message);
        let record = Type::instance(class);
        let takes_one =
            matches!(message.arguments.as_slice(), [one] if !matches!(one.kind, Kind::Array(_)));
        let (result, pass) = match name {
            "select" | "find" | "sum" | "count" | "any?" | "none?" if message.has_block() => {
                return None;
            }
            "unscoped" if message.has_block() => (self.yield_to(message, &[]), Some("scopes")),
            "includes" | "preload" | "eager_load" => (
                relation(both(preloads, &self.preloaded_by(class, message))),
                Some("preloader"),
            ),
            "merge" | "or" | "and" => (relation(None), Some("merges")),
            // A list of one has no loop to speak of.
            "limit"
                if message
                    .call
                    .arguments
                    .iter()
                    .any(|a| matches!(a.expr, Expr::Integer(Some(1)))) =>
            {
                (relation(None), Some("query_plans"))
            }
            "where" => (relation(preloads.clone()), Some("conditions")),
            "order" => (relation(preloads.clone()), Some("orders")),
            _ if BUILDERS.contains(&name) => (relation(preloads.clone()), Some("query_plans")),
            // Kaminari's and will_paginate's.
            "page" | "per" | "paginate" => return Some(relation(preloads.clone())),
            "find" if takes_one => (record, Some("terminals")),
            "first" | "last" | "take" if !message.arguments.is_empty() => (
                Type::array(relation(preloads.clone()).item()),
                Some("terminals"),
            ),
            "find_by" | "first" | "last" | "take" | "second" => {
                (record.nilable_if(true), Some("terminals"))
            }
            "find_by!" | "first!" | "last!" | "take!" | "sole" | "find_sole_by" => {
                (record, Some("terminals"))
            }
            "exists?" | "any?" | "empty?" | "none?" | "many?" | "one?" | "present?" | "blank?" => {
                (Type::BOOLEAN, Some("terminals"))
            }
            "size" | "length" => (Type::INTEGER, Some("terminals")),
            // A grouped one is a hash, and the group may have been added anywhere.
            "count" if matches!(message.receiver.kind, Kind::Class(_)) => {
                (Type::INTEGER, Some("terminals"))
            }
            "count" | "sum" | "maximum" | "minimum" | "average" | "pick" | "find" => {
                (Type::UNKNOWN, Some("terminals"))
            }
            "pluck" | "ids" => {
                let column = message
                    .call
                    .arguments
                    .first()
                    .and_then(Node::word)
                    .filter(|_| takes_one);
                (
                    Type::array(
                        column
                            .and_then(|name| self.attribute(class, name))
                            .unwrap_or(Type::UNKNOWN),
                    ),
                    Some("terminals"),
                )
            }
            "each" | "map" | "to_a" | "find_each" | "each_with_index" => {
                self.note_loading(
                    message
                        .call
                        .receiver
                        .as_ref()
                        .filter(|_| name != "find_each"),
                );
                message.receiver = relation(preloads.clone());
                (
                    self.on_core(message).unwrap_or(Type::UNKNOWN),
                    Some("records"),
                )
            }
            "new"
            | "build"
            | "create"
            | "create!"
            | "find_or_create_by"
            | "find_or_create_by!"
            | "find_or_initialize_by"
            | "create_or_find_by"
            | "create_or_find_by!"
            | "first_or_create"
            | "first_or_initialize" => {
                self.yield_to(message, std::slice::from_ref(&record));
                (record, Some("callbacks"))
            }
            "transaction" => (self.yield_to(message, &[]), None),
            "model_name" | "human_attribute_name" => (Type::UNKNOWN, Some("captions")),
            _ if self.program.app.framework.relation.contains(name) => {
                self.notes.calls.push((message.span.clone(), None));
                return None;
            }
            _ => return None,
        };
        self.notes.calls.push((message.span.clone(), pass));
        Some(result)
    }

    pub fn on_record(
        &mut self,
        class: ClassId,
        preloads: &Preloads,
        message: &mut Message<'a>,
    ) -> Option<Type> {
        let (model, name) = (self.program.model(class)?, message.name);
        if model.is_sequel {
            return self.on_sequel_record(class, message);
        }
        let (result, pass) = if let Some(association) = model.associations.get(name) {
            self.check_loop(class, preloads, association, message);
            (
                association_type(association, self.program),
                Some("association_targets"),
            )
        } else if let Some(attribute) = self.attribute(class, name) {
            (attribute, Some("readers"))
        } else if name
            .strip_suffix('?')
            .is_some_and(|name| model.attributes.contains_key(name))
        {
            (Type::BOOLEAN, Some("readers"))
        } else {
            match name {
                "reload" => (Type::instance(class), Some("terminals")),
                "save" | "save!" | "update" | "update!" | "valid?" | "invalid?" => {
                    (Type::BOOLEAN, Some("callbacks"))
                }
                "destroy" | "destroy!" | "touch" => (Type::UNKNOWN, Some("callbacks")),
                "persisted?" | "new_record?" => return Some(Type::BOOLEAN),
                "errors" => (Type::UNKNOWN, Some("error_lists")),
                "to_param" => (Type::STRING.nilable_if(true), Some("record_params")),
                "[]" | "read_attribute" => (Type::UNKNOWN, Some("readers")),
                "as_json" | "attributes" => (Type::HASH, Some("json_records")),
                _ if self.program.app.framework.record.contains(name) => (Type::UNKNOWN, None),
                _ => return None,
            }
        };
        self.notes.calls.push((message.span.clone(), pass));
        Some(result)
    }

    pub fn attribute(&self, class: ClassId, name: &str) -> Option<Type> {
        let text = self.program.model(class)?.attributes.get(name)?;
        Some(parse_rbs(text, &[], self.program))
    }

    /// The associations that a literal list names at its top level, and those that they go through.
    fn preloaded_by(&self, class: ClassId, message: &Message<'a>) -> Preloads {
        let mut names = BTreeSet::new();
        for node in top_level_names(&message.call.arguments) {
            let associations = &self.program.model(class)?.associations;
            let chain = std::iter::successors(Some(node.word()?), |name| {
                associations.get(*name)?.through.as_deref()
            });
            names.extend(chain.take(associations.len() + 1).map(str::to_owned));
        }
        Some(Arc::new(names))
    }

    /// A collection's reader may be the start of a query that no preload could serve, so it is reported only once it is loaded.
    fn check_loop(
        &mut self,
        class: ClassId,
        preloads: &Preloads,
        association: &Association,
        message: &Message<'a>,
    ) {
        let name = message.name;
        let is_missing =
            |names: &Arc<BTreeSet<String>>| !names.contains(name) && !names.contains(CALLERS);
        if preloads.as_ref().is_some_and(is_missing)
            && !self.mentions(&["Preloader", &format!(".{name} =")])
        {
            let model = self.program.name(class);
            let text =
                format!("`{name}` is read for each {model} of a list that does not preload it");
            self.report(&message.span, "missing-preload", name, text);
            if association.is_collection {
                self.unloaded = self.notes.findings.pop();
            }
        }
    }

    pub fn note_loading(&mut self, list: Option<&Node>) {
        let is_it = |(span, _): &mut (Span, _)| list.is_some_and(|list| list.span.end == span.end);
        self.notes.findings.extend(self.unloaded.take_if(is_it));
    }

    fn check_names(&mut self, class: ClassId, message: &Message<'a>) {
        let models = || {
            self.program
                .descendants(class)
                .iter()
                .filter_map(|&class| self.program.model(class))
        };
        let is_association =
            |name: &str| models().any(|model| model.associations.contains_key(name));
        let arguments = &message.call.arguments;
        let (code, what, missing): (_, _, Vec<_>) = match message.name {
            "where"
            | "not"
            | "rewhere"
            | "find_by"
            | "find_by!"
            | "exists?"
            | "find_sole_by"
            | "find_or_create_by"
            | "find_or_create_by!"
            | "find_or_initialize_by"
                if models().all(|model| model.has_schema) =>
            {
                let is_key = |name: &str| {
                    is_association(name)
                        || models()
                            .any(|m| m.attributes.contains_key(name) || m.other_keys.contains(name))
                };
                let pairs = arguments
                    .first()
                    .and_then(Node::pairs)
                    .unwrap_or_default()
                    .iter();
                // A key whose value is a hash names a table.
                let is_scalar = |key: &Node| {
                    message
                        .option(key.word().unwrap_or_default())
                        .is_some_and(|value| *value != Type::HASH)
                };
                let keys = pairs.map(|(key, _)| key).filter(|key| is_scalar(key));
                (
                    "missing-column",
                    "column",
                    keys.filter(|key| {
                        key.word()
                            .is_some_and(|name| !name.contains('.') && !is_key(name))
                    })
                    .collect(),
                )
            }
            "includes" | "preload" | "eager_load" | "joins" | "left_joins" | "left_outer_joins" => {
                let names = top_level_names(arguments).into_iter();
                ("missing-association", "association", names.filter(|node| matches!(&node.expr, Expr::Symbol(name) if !is_association(name))).collect())
            }
            _ => return,
        };
        for node in missing
            .into_iter()
            .filter(|_| !self.mentions(PROBES))
            .collect::<Vec<_>>()
        {
            let name = node.word().unwrap_or_default();
            self.report(
                &node.span,
                code,
                name,
                format!("{} has no {what} `{name}`", self.program.name(class)),
            );
        }
    }
}

pub(super) fn association_type(association: &Association, program: &super::Program<'_>) -> Type {
    let Some(class) = association
        .class
        .as_deref()
        .and_then(|name| program.id(name))
    else {
        return Type::UNKNOWN;
    };
    if !association.is_collection {
        return Type::instance(class).nilable_if(association.is_optional);
    }
    // Its records may have been preloaded along with their owner, with associations of their own.
    Type::of(Kind::Relation(class, None))
}

/// `:a` and `:b` in `includes(:a, b: :c)`.
fn top_level_names<'n>(nodes: &'n [Node]) -> Vec<&'n Node> {
    let names = |node: &'n Node| match node {
        Node {
            expr: Expr::Array(items),
            ..
        } => top_level_names(items),
        Node {
            expr: Expr::Hash(pairs),
            ..
        } => pairs.iter().map(|(key, _)| key).collect(),
        _ => vec![node],
    };
    nodes.iter().flat_map(names).collect()
}
