//! Writes the class for each literal list. It has a variable for each field, which holds `ABSENT` if the field was not sent.
//! `lib/roundhouse/runtime/parameters/typed.rb` is the superclass.

use super::ruby::{self, block, indented, names};
use super::typed_sites::{ID_SIZE, write};
use crate::digest::digest;
use crate::permits::{Entry, Field, Key, Permit, Shape};

/// What the sites ask of a class, besides its extraction.
#[derive(Default)]
pub(super) struct Needs {
    pub read: bool,
    pub except: bool,
    pub assign: bool,
    /// The sites' own methods.
    pub methods: Vec<Vec<String>>,
}

impl Permit {
    fn key(&self) -> Option<&Key> {
        match &self.entry {
            Entry::Require(key) | Entry::Expect(key) => Some(key),
            Entry::Permit | Entry::ExpectEach => None,
        }
    }

    /// `article_params`.
    pub(super) fn stem(&self) -> String {
        let name = self.key().map_or("permitted", |key| &key.name);
        format!("{name}_params")
    }

    pub(super) fn digest(&self) -> String {
        digest(format!("{self:?}").as_bytes())[..ID_SIZE].to_owned()
    }

    pub(super) fn class_name(&self) -> String {
        let title = self.key().map_or("Permitted".to_owned(), Key::title);
        format!("{title}Params_{}", self.digest())
    }

    pub(super) fn as_written(&self) -> String {
        let arguments = ruby::list(&self.arguments, &[]);
        match &self.entry {
            Entry::Permit => format!("params.permit({arguments})"),
            Entry::Require(key) => format!("params.require({}).permit({arguments})", key.literal()),
            Entry::Expect(_) | Entry::ExpectEach => format!("params.expect({arguments})"),
        }
    }
}

impl Key {
    pub(super) fn literal(&self) -> String {
        match self.is_symbol {
            true => format!(":{}", self.name),
            false => ruby::string(&self.name),
        }
    }

    /// The string that Rails makes of it. A symbol's has another encoding than a literal.
    pub(super) fn text(&self) -> String {
        self.literal() + if self.is_symbol { ".name" } else { "" }
    }
}

pub(super) fn definition(permit: &Permit, needs: Needs) -> Vec<String> {
    let expects = matches!(permit.entry, Entry::Expect(_) | Entry::ExpectEach);
    let mut members = level(&permit.fields, expects);
    let at = members.len() - 3;
    members.insert(at, from(permit));
    members.extend(needs.read.then(|| read(&permit.fields)));
    members.extend(needs.except.then(|| except(&permit.fields)));
    members.extend(needs.assign.then(|| assign(&permit.fields)));
    members.extend(needs.methods);
    let mut lines = vec![format!("# {}", permit.as_written())];
    lines.extend(class(&permit.class_name(), &members));
    lines
}

fn class(name: &str, members: &[Vec<String>]) -> Vec<String> {
    block(
        format!("class {name} < Typed"),
        members.join(&String::new()),
    )
}

/// The constants and inner classes, and then three methods.
fn level(fields: &[Field], expects: bool) -> Vec<Vec<String>> {
    let scalars = fields.iter().filter(|field| is_scalar(field));
    let mut members = vec![vec![
        format!("NAMES = {}.freeze", names(fields.iter().map(name))),
        format!("SCALARS = {}.freeze", names(scalars.map(name))),
    ]];
    members.extend(fields.iter().filter_map(|field| {
        let inner = level(field.shape.fields()?, expects);
        Some(class(&inner_class(field), &inner))
    }));
    members.push(extract(fields, expects));
    members.push(block("def to_h", entries(fields, "plain")));
    members.push(match fields.iter().all(is_scalar) {
        true => vec!["def to_parameters = permitted(to_h)".to_owned()],
        false => {
            let mut body = entries(fields, "real");
            let hash = body.pop().unwrap_or_default();
            body.push(format!("permitted_with_arrays({hash})"));
            block("def to_parameters", body)
        }
    });
    members
}

fn name(field: &Field) -> &str {
    &field.key.name
}

fn is_scalar(field: &Field) -> bool {
    matches!(field.shape, Shape::Scalar)
}

fn inner_class(field: &Field) -> String {
    format!("{}Params", field.key.title())
}

fn from(permit: &Permit) -> Vec<String> {
    let (source, after) = match &permit.entry {
        Entry::Permit => ("whole(params)".to_owned(), None),
        Entry::ExpectEach => ("expectable(params)".to_owned(), None),
        Entry::Require(key) => (
            format!("required(params, '{}')", key.name),
            Some(format!("Sources.wrap(params, {})", key.text())),
        ),
        Entry::Expect(key) => (
            format!("expected(params, '{}')", key.name),
            Some("return if typed.empty?".to_owned()),
        ),
    };
    let mut body = vec![
        format!("given = Sources.{source} or return"),
        "typed = allocate.extract(given) or return".to_owned(),
    ];
    body.extend(after);
    body.push(match permit.entry {
        Entry::ExpectEach => "typed".to_owned(),
        _ => format!("Sources.verified(typed) {{ {} }}", permit.as_written()),
    });
    let mut lines = block("def self.from(params)", body);
    if let Entry::Expect(_) = permit.entry {
        let absent = permit.fields.iter();
        let absent: String = absent
            .map(|f| format!("ABSENT.equal?(@{}) && ", name(f)))
            .collect();
        lines.extend([String::new(), format!("def empty? = {absent}!@_date_parts")]);
    }
    lines
}

fn extract(fields: &[Field], expects: bool) -> Vec<String> {
    let mut body: Vec<_> = fields
        .iter()
        .map(|field| {
            let (name, class) = (name(field), inner_class(field));
            let sent = format!("Native.hash_fetch(given, '{name}', ABSENT)");
            match field.shape {
                Shape::Scalar => format!("scalar?(@{name} = {sent}) or return"),
                Shape::Scalars => format!("@{name} = scalars({sent}) or return"),
                Shape::Any => format!("@{name} = anything({sent}) or return"),
                Shape::Nested(_) if expects => format!("@{name} = one({sent}, {class}) or return"),
                Shape::Nested(_) => format!("@{name} = one_or_many({sent}, {class}) or return"),
                Shape::Many(_) => format!("@{name} = many({sent}, {class}) or return"),
            }
        })
        .collect();
    let reports = if expects {
        ""
    } else {
        " && nothing_to_report?(given)"
    };
    body.push(format!("self if take_date_parts(given){reports}"));
    block("def extract(given)", body)
}

/// A field's value as `conversion` gives it.
fn converted(field: &Field, conversion: &str) -> String {
    match is_scalar(field) {
        true => format!("@{}", name(field)),
        false => format!("{conversion}(@{})", name(field)),
    }
}

fn entries(fields: &[Field], conversion: &str) -> Vec<String> {
    let mut body = vec!["hash = ::ActiveSupport::HashWithIndifferentAccess.allocate".to_owned()];
    body.extend(fields.iter().map(|field| {
        let (key, value) = (field.key.text(), converted(field, conversion));
        format!(
            "hash.regular_writer({key}, {value}) unless ABSENT.equal?(@{})",
            name(field)
        )
    }));
    body.push("@_date_parts ? with_date_parts(hash) : hash".to_owned());
    body
}

fn by_name(fields: &[Field], action: impl Fn(&Field) -> String) -> Vec<String> {
    let branches = fields
        .iter()
        .map(|f| format!("when :{} then {}", name(f), action(f)));
    let lines = std::iter::once("case name".to_owned()).chain(branches);
    lines.chain(["end".to_owned()]).collect()
}

fn read(fields: &[Field]) -> Vec<String> {
    let value = |f: &Field| {
        format!(
            "{} unless ABSENT.equal?(@{})",
            converted(f, "real"),
            name(f)
        )
    };
    block("def [](name)", by_name(fields, value))
}

/// Only its site holds the object, so it is changed in place.
fn except(fields: &[Field]) -> Vec<String> {
    let mut body = by_name(fields, |field| format!("@{} = ABSENT", name(field)));
    body.push("self".to_owned());
    block("def except(name)", body)
}

/// Rails leaves hashes until after the other values, merged ones included, and the parts of dates until last.
fn assign(fields: &[Field]) -> Vec<String> {
    let (mut first, mut later) = (Vec::new(), Vec::new());
    for field in fields {
        let name = name(field);
        if is_scalar(field) {
            first.push(format!("unless ABSENT.equal?(@{name})"));
            first.extend(indented(write(&field.key, &format!("@{name}"))));
            first.push("end".to_owned());
            continue;
        }
        let mut body = vec![format!("value = plain(@{name})")];
        body.extend(write(&field.key, "value"));
        if !matches!(field.shape, Shape::Any) {
            first.extend(block(format!("if ::Array === @{name}"), body.clone()));
        }
        if !matches!(field.shape, Shape::Scalars) {
            later.extend(block(format!("if hash?(@{name})"), body));
        }
    }
    first.push("yield if block_given?".to_owned());
    first.extend(later);
    first.push(
        "record.__send__(:assign_multiparameter_attributes, @_date_parts) if @_date_parts"
            .to_owned(),
    );
    block("def assign(record)", first)
}
