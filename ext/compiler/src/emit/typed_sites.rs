//! Writes the site methods for parameters and assignment.
//!
//! A typed object is made inside one of these, and is never passed to Rails or kept in a variable of the app's.
//! A `merge` needs the app's values after the list is read, so its site has two halves: the second is a method of the typed class.

use std::collections::BTreeMap;

use super::ruby::{self, block, indented, names};
use super::sites::AS_WRITTEN;
use super::typed_classes::{self, Needs};
use crate::digest::digest;
use crate::permits::{Action, Entry, Key, Origin, Permit, Typed, Use, Verb};

pub(super) const ID_SIZE: usize = 12;

/// Short names for the runtime's modules.
pub(super) const ALIASES: [&str; 4] = [
    "Assignment = Runtime::Writes::Assignment",
    "Sources = Runtime::Parameters::Sources",
    "Typed = Runtime::Parameters::Typed",
    "TypedWrites = Runtime::Parameters::TypedWrites",
];

impl Typed {
    pub(super) fn id(&self) -> String {
        let (stem, identity) = match self {
            Self::Permitted { permit, .. } => {
                return format!("{}_{}", permit.stem(), permit.digest());
            }
            Self::Single {
                key, is_required, ..
            } => {
                let verb = if *is_required { "expect" } else { "read" };
                (format!("{verb}_{}", key.name), format!("{key:?}"))
            }
            Self::Use(used) => used.stem_and_identity(),
        };
        format!("{stem}_{}", &digest(identity.as_bytes())[..ID_SIZE])
    }

    pub(super) fn definition(&self, id: &str) -> Vec<String> {
        let body = match self {
            Self::Use(used) => return used.definition(id),
            Self::Single {
                key,
                is_required: true,
                ..
            } => {
                let (name, key) = (&key.name, key.literal());
                format!(
                    "Sources::PATH.verified(Sources.expected_text(params, '{name}')) {{ params.expect({key}) }}"
                )
            }
            Self::Single { key, .. } => format!(
                "Sources.readable?(params) ? params._roundhouse_read({}) : {AS_WRITTEN}",
                key.text()
            ),
            Self::Permitted { permit, .. } => {
                let typed = format!("{}.from(params)", permit.class_name());
                match permit.entry {
                    Entry::ExpectEach => format!(
                        "Sources::PATH.verified({typed}&.required_values) {{ {} }}",
                        permit.as_written()
                    ),
                    _ => format!("{typed}&.to_parameters"),
                }
            }
        };
        block(format!("def self.{id}(params)"), vec![body])
    }
}

/// The classes that these sites need.
pub(super) fn classes<'a>(
    sites: impl Iterator<Item = (&'a String, &'a Typed)>,
) -> Vec<Vec<String>> {
    let mut all: BTreeMap<String, (&Permit, Needs)> = BTreeMap::new();
    for (id, site) in sites {
        let (permit, used) = match site {
            Typed::Permitted { permit, .. } => (permit, None),
            Typed::Use(used) => match &used.origin {
                Some(origin) => (&origin.permit, Some((used, origin))),
                None => continue,
            },
            Typed::Single { .. } => continue,
        };
        let entry = all.entry(permit.class_name());
        let (_, needs) = entry.or_insert_with(|| (permit, Needs::default()));
        if let Some((used, origin)) = used {
            needs.read |= matches!(used.action, Action::Read(_));
            needs.assign |= matches!(used.action, Action::Write { .. });
            needs.except |= !origin.excepted.is_empty();
            needs
                .methods
                .extend(used.merges().then(|| used.second_half(id)));
        }
    }
    let all = all.into_values();
    all.map(|(permit, needs)| typed_classes::definition(permit, needs))
        .collect()
}

/// Calls one writer of `record`.
pub(super) fn write(key: &Key, value: &str) -> Vec<String> {
    vec![
        "begin".to_owned(),
        format!("  record.{} = {value}", key.name),
        "rescue ::NoMethodError".to_owned(),
        format!("  Assignment.missing(record, {}, {value})", key.literal()),
        "end".to_owned(),
    ]
}

impl Use {
    pub(super) fn merges(&self) -> bool {
        self.origin.is_some() && !self.pairs.is_empty()
    }

    fn verb(&self) -> Option<Verb> {
        match self.action {
            Action::Write { verb, .. } => Some(verb),
            _ => None,
        }
    }

    fn keys(&self) -> impl Iterator<Item = &Key> {
        self.pairs.iter().map(|pair| &pair.key)
    }

    fn values(&self) -> Vec<String> {
        (0..self.pairs.len())
            .map(|index| format!("value{index}"))
            .collect()
    }

    fn stem_and_identity(&self) -> (String, String) {
        let (action, detail) = match &self.action {
            Action::Read(name) => (format!("read_{name}"), String::new()),
            Action::ToHash => ("hash".to_owned(), String::new()),
            Action::Write { verb, model, .. } => (
                verb.name().replace('!', "_or_raise"),
                format!("{verb:?}{model:?}"),
            ),
        };
        let source = self
            .origin
            .as_ref()
            .map_or("keys".to_owned(), |origin| origin.permit.stem());
        let keys: Vec<_> = self.keys().collect();
        let identity = format!("{action}{detail}{:?}{keys:?}", self.origin);
        (format!("{action}_from_{source}"), identity)
    }

    /// The names of the receiver, if there is one, and of these.
    fn parameters(&self, others: Vec<String>) -> String {
        let receiver = self.verb().map(|verb| receiver(verb).to_owned());
        receiver
            .into_iter()
            .chain(others)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn definition(&self, id: &str) -> Vec<String> {
        let refuse = if self.merges() {
            "return".to_owned()
        } else {
            format!("return {AS_WRITTEN}")
        };
        let mut body = self
            .verb()
            .map_or_else(Vec::new, |verb| admission(verb, &refuse));
        let Some(origin) = &self.origin else {
            body.extend(self.writing(self.literal_assignment(), "", &refuse));
            return block(
                format!("def self.{id}({})", self.parameters(self.values())),
                body,
            );
        };

        let (guard, mut lines) = controller_guard(origin, id);
        body.push(format!(
            "params = Sources.params_of(controller, {guard}) or {refuse}"
        ));
        body.push(format!(
            "given = {}.from(params) or {refuse}",
            origin.permit.class_name()
        ));
        body.extend(
            origin
                .excepted
                .iter()
                .map(|name| format!("given.except(:{name})")),
        );
        body.extend(match &self.action {
            _ if self.merges() => vec!["given".to_owned()],
            Action::Read(name) => vec![format!("given[:{name}]")],
            Action::ToHash => vec!["given.to_h".to_owned()],
            Action::Write { .. } => self.writing(
                vec!["given.assign(record)".to_owned()],
                "given.to_h",
                &refuse,
            ),
        });
        let parameters = self.parameters(vec!["controller".to_owned()]);
        lines.extend(block(format!("def self.{id}({parameters})"), body));
        lines
    }

    /// Gives its result in an array, since the first half gives nil for a refusal. The app's values have been computed
    /// by now, so what is unusual goes to Rails from here.
    fn second_half(&self, id: &str) -> Vec<String> {
        let values = self.values();
        let pairs = || self.keys().zip(&values);
        let merged = pairs().map(|(key, value)| format!("{} => {value}", key.literal()));
        let merged = merged.collect::<Vec<_>>().join(", ");
        let real = format!("to_parameters.merge({merged})");
        let refuse = match self.verb() {
            Some(verb) => format!("return [{}.{}({real})]", receiver(verb), verb.name()),
            None => format!("return [{real}.to_h]"),
        };
        let flat: Vec<_> = values
            .iter()
            .map(|value| format!("flat?({value})"))
            .collect();
        let mut body = vec![format!("{refuse} unless {}", flat.join(" && "))];
        let steps = match self.verb() {
            Some(verb) => {
                body.extend(admission(verb, &refuse));
                let writes = pairs().flat_map(|(key, value)| write(key, value)).collect();
                self.writing(
                    block("assign(record) do", writes),
                    &format!("to_h.update({merged})"),
                    &refuse,
                )
            }
            None => {
                let stores = pairs()
                    .map(|(key, value)| format!("hash.regular_writer({}, {value})", key.text()));
                let start = std::iter::once("hash = to_h".to_owned());
                start.chain(stores).chain(["hash".to_owned()]).collect()
            }
        };
        body.extend(block("result = begin", steps));
        body.push("[result]".to_owned());
        block(
            format!("def {id}({})", self.parameters(values.clone())),
            body,
        )
    }

    /// Any value may turn out to be a hash, which Rails leaves until last.
    fn literal_assignment(&self) -> Vec<String> {
        let mut lines = vec!["hashes = nil".to_owned()];
        for (key, value) in self.keys().zip(self.values()) {
            lines.push(format!("if {value}.is_a?(::Hash)"));
            lines.push(format!("  (hashes ||= {{}})[{}] = {value}", key.text()));
            lines.push("else".to_owned());
            lines.extend(indented(write(key, &value)));
            lines.push("end".to_owned());
        }
        lines.push(
            "record.__send__(:assign_nested_parameter_attributes, hashes) if hashes".to_owned(),
        );
        lines.extend((self.verb() == Some(Verb::Assign)).then(|| "nil".to_owned()));
        lines
    }

    /// What the verb does around `assignment`. `hash` gives the attributes, of which an association reads the names.
    fn writing(&self, mut assignment: Vec<String>, hash: &str, refuse: &str) -> Vec<String> {
        let Some(verb) = self.verb() else {
            return assignment;
        };
        let last: &[&str] = match verb {
            Verb::Assign => return assignment,
            Verb::Update | Verb::UpdateOrRaise => {
                assignment.push(format!(
                    "record.__send__(:{})",
                    verb.name().replace("update", "save")
                ));
                return block(
                    "record.__send__(:with_transaction_returning_status) do",
                    assignment,
                );
            }
            Verb::New | Verb::Build => &["record"],
            Verb::Create => &["record.save", "record"],
            Verb::CreateOrRaise => &["record.save!", "record"],
            Verb::BuildInCollection(_) => {
                assignment.push(format!("association.initialize_attributes(record, {hash})"));
                &["association.add_to_target(record, replace: true)"]
            }
        };
        let listed = self.origin.iter().flat_map(|origin| &origin.permit.fields);
        let all = names(
            listed
                .map(|field| &field.key)
                .chain(self.keys())
                .map(|key| &*key.name),
        );
        let mut lines = vec![format!(
            "TypedWrites.own_class?(model) {{ |column| {all}.include?(column) }} or {refuse}"
        )];
        lines.extend(block("record.__send__(:initialize) do", assignment));
        lines.extend(last.iter().map(|&line| line.to_owned()));
        lines
    }
}

fn receiver(verb: Verb) -> &'static str {
    match verb {
        Verb::BuildInCollection(_) => "collection",
        _ if Verb::ON_RECORDS.contains(&verb) => "record",
        _ => "model",
    }
}

/// The checks of the receiver, which have no effect. They leave a `record`.
fn admission(verb: Verb, refuse: &str) -> Vec<String> {
    let guard = |name: &str| {
        format!(
            "TypedWrites::{}",
            name.replace('!', "_OR_RAISE").to_uppercase()
        )
    };
    let blank = |name| {
        format!(
            "record = TypedWrites.blank(model, {}) or {refuse}",
            guard(name)
        )
    };
    match verb {
        Verb::BuildInCollection(_) => vec![
            format!("association = TypedWrites.association_of(collection) or {refuse}"),
            "model = association.reflection.klass".to_owned(),
            blank("new"),
        ],
        _ if Verb::ON_RECORDS.contains(&verb) => {
            vec![format!(
                "TypedWrites.record?(record, {}) or {refuse}",
                guard(verb.name())
            )]
        }
        _ => vec![blank(verb.name())],
    }
}

/// Its name, and any line that defines it.
fn controller_guard(origin: &Origin, id: &str) -> (String, Vec<String>) {
    let Some(method) = &origin.method else {
        return ("Sources::CONTROLLER".to_owned(), Vec::new());
    };
    let (name, digest) = (ruby::string(&method.name), &method.digest);
    let constant = id.to_uppercase();
    let line = format!(
        "{constant} = Sources.method_guard({name}, '{digest}', {})",
        method.line
    );
    (constant, vec![line])
}
