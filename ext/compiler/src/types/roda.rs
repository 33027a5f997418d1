//! A Roda app: its route blocks and its templates all run on one instance.

use super::calls::Message;
use super::eval::Evaluator;
use super::lattice::Type;
use super::program::BodyKind;
use super::solver::Slot;

impl<'a> Evaluator<'a, '_> {
    pub fn on_router(&mut self, message: &mut Message<'a>) -> Option<Type> {
        let name = message.name;
        if self.body.kind == BodyKind::Template && message.call.bare {
            return Some(self.input(name));
        }
        let pass = match name {
            "view" | "partial" => Some("views"),
            "render" | "part" => Some("roda_locals"),
            "csrf_tag" | "csrf_token" | "check_csrf!" => {
                let call = (message.span.clone(), Some("route_csrf"));
                self.notes.calls.push(call);
                return None;
            }
            _ => return None,
        };
        self.notes.calls.push((message.span.clone(), pass));
        self.enter_template(message);
        Some(Type::STRING)
    }

    fn enter_template(&mut self, message: &Message<'a>) -> Option<()> {
        let named = message.call.arguments.first()?.word()?;
        let path = match (message.name, named.rsplit_once('/')) {
            ("partial", Some((folder, base))) => format!("{folder}/_{base}"),
            ("partial", None) => format!("_{named}"),
            _ => named.to_owned(),
        };
        let locals = match message.name {
            "part" => &message.options,
            _ => &message.locals,
        };
        for &template in self.program.templates(&path) {
            for (name, value) in locals {
                self.flow(Slot::Input(template, name), value);
            }
        }
        Some(())
    }
}
