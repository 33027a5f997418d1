//! Sequel: what the calls on a model, its datasets and its records return, and which fast path serves each.

use super::calls::Message;
use super::eval::Evaluator;
use super::lattice::{Kind, Type};
use super::program::ClassId;
use crate::site::Reason;

const BUILDERS: &[&str] = &[
    "dataset", "distinct", "eager", "exclude", "limit", "offset", "order", "or", "reverse",
    "select", "where",
];

impl<'a> Evaluator<'a, '_> {
    pub fn on_dataset(&mut self, class: ClassId, message: &mut Message<'a>) -> Option<Type> {
        if let Some(own) = self.own_method(class, true, message) {
            return Some(own);
        }
        let (record, name) = (Type::instance(class), message.name);
        let is_builder = BUILDERS.contains(&name);
        let (result, pass) = match name {
            _ if is_builder => (Type::of(Kind::Relation(class, None)), Some("datasets")),
            "[]" | "with_pk" => (record.nilable_if(true), Some("sequel_rows")),
            "with_pk!" => (record, Some("sequel_rows")),
            "first" | "last" if message.arguments != [Type::INTEGER] => {
                (record.nilable_if(true), Some("datasets"))
            }
            "all" | "each" => {
                self.yield_to(message, std::slice::from_ref(&record));
                (Type::array(record), Some("datasets"))
            }
            "count" => (Type::INTEGER, None),
            "new" | "create" => (record, None),
            _ => return None,
        };

        let takes_virtual_row = is_builder || ["first", "last", "count"].contains(&name);
        let reason = if takes_virtual_row && message.has_block() {
            let text = "a virtual-row block builds its expression on every call";
            Some(Reason::new("virtual-row", text))
        } else if pass == Some("datasets") && self.program.model(class)?.is_dataset_only {
            let text = format!(
                "{} stands on a dataset, not a table",
                self.program.name(class)
            );
            Some(Reason::new("dataset-model", text))
        } else {
            None
        };
        match reason {
            Some(reason) => self
                .notes
                .kept
                .push((message.span.clone(), "datasets", reason)),
            None => self.notes.calls.push((message.span.clone(), pass)),
        }
        Some(result)
    }

    pub fn on_sequel_record(&mut self, class: ClassId, message: &Message<'a>) -> Option<Type> {
        let (model, name) = (self.program.model(class)?, message.name);
        let base = name.strip_suffix("_dataset");
        let Some(association) = model.associations.get(base.unwrap_or(name)) else {
            let pass = match name {
                "set_fields" => Some("sequel_fields"),
                "validates_unique" => None,
                _ => name
                    .starts_with("validates_")
                    .then_some("sequel_validations"),
            };
            if pass.is_some() {
                self.notes.calls.push((message.span.clone(), pass));
            }
            let returns_itself = ["lock!", "refresh", "set", "set_fields"].contains(&name);
            return self
                .attribute(class, name)
                .or(returns_itself.then(|| Type::instance(class)));
        };
        let target = self.program.id(association.class.as_deref()?)?;
        if base.is_some() {
            return Some(Type::of(Kind::Relation(target, None)));
        }
        let call = (message.span.clone(), Some("sequel_rows"));
        self.notes.calls.push(call);
        Some(if association.is_collection {
            Type::array(Type::instance(target))
        } else {
            Type::instance(target).nilable_if(association.is_optional)
        })
    }
}
