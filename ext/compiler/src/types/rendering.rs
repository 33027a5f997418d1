//! `render`: carries a controller and locals into templates, and finds the partials and strict locals that are missing.

use std::collections::BTreeSet;

use super::calls::Message;
use super::eval::Evaluator;
use super::lattice::{Kind, Type};
use super::program::{BodyId, BodyKind, Program};
use super::solver::{Slot, Slots};
use crate::site::Partial;
use crate::syntax::tree::{Expr, Node, ParameterKind};

/// Code that mentions one of these may first make sure that the partial is there.
const PROBES: &[&str] = &["exists?", "MissingTemplate"];

/// Each template but a partial runs for the controller that owns its folder.
pub(super) fn seed_hosts<'a>(program: &Program<'a>, slots: &mut Slots<'a>) {
    let classes = 0..program.class_count();
    let owners: rustc_hash::FxHashMap<_, _> = classes
        .filter_map(|id| Some((program.class(id).view_folder.as_deref()?, id)))
        .collect();
    for (id, body) in program.bodies.iter().enumerate() {
        let path = program
            .source(body)
            .virtual_path
            .as_deref()
            .and_then(|path| path.rsplit_once('/'));
        let owner = path
            .filter(|(_, name)| !name.starts_with('_'))
            .and_then(|(folder, _)| owners.get(folder));
        owner.inspect(|&&class| slots.flow(Slot::Host(id), &Type::instance(class), program));
    }
}

/// What a call to `render` names.
struct Target<'a> {
    name: &'a str,
    is_partial: bool,
    locals: Vec<(&'a str, Type)>,
    /// Whether every local is among those above.
    is_whole: bool,
}

impl<'a> Evaluator<'a, '_> {
    pub fn render(&mut self, message: &Message<'a>) -> Type {
        self.note_loading(message.call.arguments.first());
        let host = self.host();
        if let Some(target) = self.target(message) {
            let templates = self.templates(&target, &host);
            self.check_render(message, &target, templates);
            for &template in templates {
                self.flow(Slot::Host(template), &host);
                target
                    .locals
                    .iter()
                    .for_each(|(name, value)| self.flow(Slot::Input(template, name), value));
            }
        }
        Type::UNKNOWN
    }

    fn target(&mut self, message: &Message<'a>) -> Option<Target<'a>> {
        let (arguments, is_view) = (&message.call.arguments, self.this.kind == Kind::View);
        let first = arguments.first()?;
        let has_literal_keys = |node: &Node| {
            node.pairs()
                .is_some_and(|pairs| pairs.iter().all(|(key, _)| key.word().is_some()))
        };
        if first.pairs().is_none() && (is_view || first.word().is_none()) {
            let mut target = Target {
                name: "",
                is_partial: true,
                locals: message.options.clone(),
                is_whole: arguments.get(1).is_none_or(has_literal_keys)
                    && !matches!(first.expr, Expr::Splat(_)),
            };
            let Some(name) = first.word() else {
                return self.derived(&message.arguments[0], target);
            };
            target.name = name;
            return Some(target);
        }

        let options = arguments.last()?;
        let partial = options.option("partial");
        let name = partial
            .or(options.option("template"))
            .or(options.option("action"))
            .unwrap_or(first)
            .word()?;
        let mut locals = message.locals.clone();
        let item = message
            .option("collection")
            .map(Type::item)
            .or(message.option("object").cloned());
        let variable = options
            .option("as")
            .map_or(Some(variable_of(name)), Node::word);
        locals.extend(variable.zip(item.clone()));
        Some(Target {
            name,
            is_partial: partial.is_some(),
            locals,
            is_whole: item.is_none()
                && has_literal_keys(options)
                && options.option("locals").is_none_or(has_literal_keys),
        })
    }

    /// `render @articles`. Its partial can then be compiled before the server forks.
    fn derived(&mut self, value: &Type, mut target: Target<'a>) -> Option<Target<'a>> {
        let is_list = !matches!(value.kind, Kind::Instance(..));
        let item = if is_list {
            value.item()
        } else {
            value.clone().not_nil()
        };
        let Kind::Instance(class, _) = item.kind else {
            return None;
        };
        target.name = self.program.model(class)?.partial.as_deref()?;
        let variable = variable_of(target.name);
        let mut locals: Vec<_> = target
            .locals
            .iter()
            .map(|(name, _)| (*name).to_owned())
            .collect();
        let endings: &[_] = if is_list {
            &["", "_counter", "_iteration"]
        } else {
            &[""]
        };
        locals.extend(endings.iter().map(|ending| format!("{variable}{ending}")));
        locals.sort();
        self.notes.partials.push(Partial {
            name: target.name.to_owned(),
            locals,
        });
        target.locals.push((variable, item));
        // A controller's namespace may lead elsewhere, so nothing is proved of it.
        target.is_whole = false;
        Some(target)
    }

    fn templates<'p>(&self, target: &Target<'a>, host: &Type) -> &'p [BodyId]
    where
        Self: 'p,
    {
        let program = self.program;
        let (folder, name) = target
            .name
            .rsplit_once('/')
            .map_or((None, target.name), |(folder, name)| (Some(folder), name));
        let hosts = match host.kind {
            Kind::Instance(class, _) => program.ancestors(class),
            _ => &[],
        };
        let own = program
            .source(self.body)
            .virtual_path
            .as_deref()
            .and_then(|path| Some(path.rsplit_once('/')?.0));
        let inherited = hosts
            .iter()
            .filter_map(|&class| program.class(class).view_folder.as_deref());
        let folders: Vec<_> = folder.map_or_else(
            || inherited.chain(own).collect(),
            |folder| vec![folder.trim_start_matches('/')],
        );
        let mark = if target.is_partial { "_" } else { "" };
        let mut found = folders
            .iter()
            .map(|folder| program.templates(&format!("{folder}/{mark}{name}")));
        found
            .find(|templates| !templates.is_empty())
            .unwrap_or_default()
    }

    fn check_render(&mut self, message: &Message<'a>, target: &Target<'a>, templates: &[BodyId]) {
        let is_literal = message.call.arguments.iter().any(|node| {
            node.word().or(node.option("partial").and_then(Node::word)) == Some(target.name)
        });
        if !target.is_partial || !is_literal {
            return;
        }
        let name = target.name;
        if templates.is_empty() && !may_exist(name, self.program) && !self.mentions(PROBES) {
            self.report(
                &message.span,
                "missing-partial",
                name,
                format!("there is no partial `{name}`"),
            );
        }

        // A bare name is looked for in the folders of whichever controller is serving.
        let is_certain = name.contains('/') || self.program.partials_named(name) == 1;
        let declared = |&id: &BodyId| &self.program.bodies[id];
        let Some(first) = templates
            .first()
            .map(declared)
            .filter(|body| target.is_whole && is_certain && body.kind == BodyKind::Template)
        else {
            return;
        };
        let is_required = |local: &str, id| {
            declared(id)
                .parameters
                .iter()
                .any(|p| p.name == local && p.kind == ParameterKind::Keyword && p.default.is_none())
        };
        let is_missing = |local: &&str| {
            templates.iter().all(|id| is_required(local, id))
                && target.locals.iter().all(|(given, _)| given != local)
        };
        let missing: Vec<_> = first
            .parameters
            .iter()
            .map(|parameter| &*parameter.name)
            .filter(is_missing)
            .collect();
        for local in missing {
            self.report(
                &message.span,
                "missing-local",
                local,
                format!("the partial `{name}` requires the local `{local}`"),
            );
        }
    }
}

fn variable_of(partial: &str) -> &str {
    partial.rsplit('/').next().unwrap_or(partial)
}

/// A name may carry a format or handler, which Rails passes over.
fn may_exist(name: &str, program: &Program<'_>) -> bool {
    let is_there = |all: &BTreeSet<String>| match name.rsplit_once('/') {
        Some((folder, last)) => {
            all.contains(&format!("{}/_{last}", folder.trim_start_matches('/')))
        }
        None => program.partials_named(name) > 0,
    };
    name.contains('.') || program.app.templates.as_ref().is_none_or(is_there)
}
