//! Writes what was inferred as RBS.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::hints::Hints;
use super::lattice::{Kind, Type};
use super::program::{Body, BodyId, BodyKind, ClassId, Owner, Program};
use super::records::association_type;
use super::solver::{Slot, Slots};
use crate::syntax::tree::ParameterKind;

const PREAMBLE: &str = include_str!("preamble.rbs");

/// For each class, its members by name.
type Members = Vec<BTreeMap<(bool, String), String>>;

pub(super) fn write<'a>(program: &Program<'a>, hints: &Hints<'a>, slots: &Slots<'a>) -> String {
    let mut members: Members = vec![BTreeMap::new(); program.class_count()];
    let mut declare = |owner: Owner, name: &'a str, signature: String| {
        if !hints.declares_method(owner, name)
            && !name.contains('`')
            && !program.class(owner.class).is_foreign
        {
            let is_plain = name
                .trim_end_matches(['?', '!', '='])
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_')
                && !name.starts_with(|c: char| c.is_ascii_digit());
            let written = if is_plain {
                name.to_owned()
            } else {
                format!("`{name}`")
            };
            let line = format!(
                "def {}{written}: {signature}",
                if owner.singleton { "self." } else { "" }
            );
            members[owner.class].insert((owner.singleton, name.to_owned()), line);
        }
    };

    for class in 0..program.class_count() {
        reflected(class, program, &mut declare);
    }
    let mut readers: Vec<_> = program.readers.iter().copied().collect();
    readers.sort_unstable();
    for (owner, name) in readers {
        declare(
            owner,
            name,
            format!(
                "() -> {}",
                slots.get(Slot::Variable(owner, name)).rbs(program)
            ),
        );
    }
    for (id, body) in program
        .bodies
        .iter()
        .enumerate()
        .filter(|(_, body)| body.kind == BodyKind::Method)
    {
        body.owner
            .inspect(|&owner| declare(owner, body.name, method(id, body, program, hints, slots)));
    }
    for (owner, name) in slots
        .variables()
        .into_iter()
        .filter(|&(owner, name)| !hints.declares_variable(owner, name) && name.is_ascii())
    {
        // A subclass's would have to agree with its superclass's.
        let mut above = program
            .lookup(owner.class, owner.singleton)
            .filter(|other| *other != owner);
        let value = slots.get(Slot::Variable(owner, name));
        if value.kind != Kind::Unknown
            && above.all(|other| slots.get(Slot::Variable(other, name)).kind == Kind::Unknown)
        {
            let line = format!(
                "{}@{name}: {}",
                if owner.singleton { "self." } else { "" },
                value.rbs(program)
            );
            members[owner.class].insert((owner.singleton, format!("@{name}")), line);
        }
    }

    let mut text = PREAMBLE.to_owned();
    for (id, members) in members.iter().enumerate() {
        let class = program.class(id);
        let parent = class
            .superclass
            .as_ref()
            .map(|name| format!(" < ::{name}"))
            .unwrap_or_default();
        let _ = writeln!(
            text,
            "\n{} {}{parent}",
            if class.is_module { "module" } else { "class" },
            program.name(id)
        );
        let inherited = class
            .superclass
            .as_deref()
            .and_then(|name| program.id(name))
            .map_or(&[][..], |parent| program.ancestors(parent));
        let is_mixin = |other: &&ClassId| {
            **other != id && program.class(**other).is_module && !inherited.contains(other)
        };
        for &module in program
            .ancestors(id)
            .iter()
            .rev()
            .filter(is_mixin)
            .filter(|_| !class.is_foreign)
        {
            let _ = writeln!(text, "  include ::{}", program.name(module));
        }
        text.extend(members.values().map(|line| format!("  {line}\n")));
        text.push_str("end\n");
    }
    text
}

/// A model's attributes, associations, scopes and finders.
fn reflected<'a>(
    class: ClassId,
    program: &Program<'a>,
    declare: &mut impl FnMut(Owner, &'a str, String),
) {
    let Some(model) = program.model(class) else {
        return;
    };
    let [instance, singleton] = [false, true].map(|singleton| Owner { class, singleton });
    let (record, relation) = (
        Type::instance(class).rbs(program),
        Type::of(Kind::Relation(class, None)).rbs(program),
    );
    for (name, text) in &model.attributes {
        declare(instance, name, format!("() -> {text}"));
    }
    for (name, association) in &model.associations {
        declare(
            instance,
            name,
            format!(
                "() -> {}",
                association_type(association, program).rbs(program)
            ),
        );
    }
    for name in model
        .scopes
        .iter()
        .map(String::as_str)
        .chain(["all", "where", "order", "includes", "joins", "limit"])
    {
        declare(singleton, name, format!("(?) -> {relation}"));
    }
    for (names, mark) in [
        (["new", "create!", "find", "find_by!"], ""),
        (["find_by", "first", "last", "take"], "?"),
    ] {
        names
            .into_iter()
            .for_each(|name| declare(singleton, name, format!("(?) -> {record}{mark}")));
    }
}

fn method<'a>(
    id: BodyId,
    body: &Body<'a>,
    program: &Program<'a>,
    hints: &Hints<'a>,
    slots: &Slots<'a>,
) -> String {
    let result = body
        .owner
        .and_then(|owner| hints.result(owner, body.name))
        .unwrap_or_else(|| slots.get(Slot::Result(id)));
    let result = if body.name == "initialize" {
        "void".to_owned()
    } else {
        result.rbs(program)
    };
    if body
        .parameters
        .iter()
        .any(|parameter| parameter.kind == ParameterKind::Rest || !parameter.name.is_ascii())
    {
        return format!("(?) -> {result}");
    }
    let parameters = body.parameters.iter().map(|parameter| {
        let name = &*parameter.name;
        let value = hints
            .input(id, name)
            .unwrap_or_else(|| slots.get(Slot::Input(id, name)))
            .rbs(program);
        let mark = if parameter.default.is_some() { "?" } else { "" };
        match parameter.kind {
            ParameterKind::Keyword => format!("{mark}{name}: {value}"),
            _ => format!("{mark}{value} {name}").trim_end().to_owned(),
        }
    });
    format!(
        "({}) ?{{ (?) -> untyped }} -> {result}",
        parameters.collect::<Vec<_>>().join(", ")
    )
}
