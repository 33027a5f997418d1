//! Finds what a call reaches: a method of the app's, one of Rails', or one of Ruby's.

use super::eval::Evaluator;
use super::lattice::{Kind, Type};
use super::program::{BodyId, BodyKind, ClassId};
use super::solver::Slot;
use crate::facts::Role;
use crate::syntax::Span;
use crate::syntax::tree::{Call, Expr, ParameterKind};

/// A call, with its receiver and arguments evaluated.
pub(super) struct Message<'a> {
    pub call: &'a Call,
    pub name: &'a str,
    /// From the method's name to the end of the call.
    pub span: Span,
    pub receiver: Type,
    pub arguments: Vec<Type>,
    /// The values of a last argument that is a literal hash, and of a `locals:` inside it.
    pub options: Vec<(&'a str, Type)>,
    pub locals: Vec<(&'a str, Type)>,
    pub has_run_block: bool,
}

impl Message<'_> {
    pub fn option(&self, key: &str) -> Option<&Type> {
        self.options
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    pub fn has_block(&self) -> bool {
        self.call.block.is_some() || self.call.block_argument.is_some()
    }
}

impl<'a> Evaluator<'a, '_> {
    pub fn call(&mut self, call: &'a Call, span: &Span) -> Type {
        let receiver = call
            .receiver
            .as_ref()
            .map_or_else(|| None, |node| Some(self.eval(node)));
        let receiver = receiver.unwrap_or_else(|| self.this.clone());
        let may_skip = call.safe && receiver.nilable;
        let mut message = Message {
            call,
            name: &call.name,
            span: call.name_span.start..span.end.max(call.name_span.end),
            receiver,
            arguments: Vec::new(),
            options: Vec::new(),
            locals: Vec::new(),
            has_run_block: false,
        };
        self.evaluate_arguments(&mut message);
        call.block_argument
            .as_ref()
            .map(|argument| self.eval(argument));

        let result = self.dispatch(&mut message);
        if let Some(block) = call.block.as_ref().filter(|_| !message.has_run_block) {
            let is_pending = message.receiver == Type::NEVER;
            self.block(
                block,
                &vec![
                    Type::NEVER;
                    if is_pending {
                        block.parameters.len()
                    } else {
                        0
                    }
                ],
            );
        }
        self.note_query(&message, span);
        result.nilable_if(may_skip)
    }

    fn evaluate_arguments(&mut self, message: &mut Message<'a>) {
        for (index, argument) in message.call.arguments.iter().enumerate() {
            let Some(pairs) = argument
                .pairs()
                .filter(|_| index + 1 == message.call.arguments.len())
            else {
                message.arguments.push(self.eval(argument));
                continue;
            };
            for (key, value) in pairs {
                self.eval(key);
                match value.pairs().filter(|_| key.word() == Some("locals")) {
                    Some(locals) => {
                        for (name, value) in locals {
                            let value = self.eval(value);
                            message.locals.extend(name.word().map(|name| (name, value)));
                        }
                        message.options.push(("locals", Type::HASH));
                    }
                    None => {
                        let value = self.eval(value);
                        message.options.extend(key.word().map(|key| (key, value)));
                    }
                }
            }
            message.arguments.push(Type::HASH);
        }
    }

    fn dispatch(&mut self, message: &mut Message<'a>) -> Type {
        let found = match message.receiver.kind.clone() {
            Kind::Never if !message.receiver.nilable => return Type::NEVER,
            Kind::View => self.on_view(message),
            Kind::Instance(class, preloads) => self
                .on_instance(class, message)
                .or_else(|| self.on_record(class, &preloads, message)),
            Kind::Class(class) => self.on_class(class, message),
            Kind::Relation(model, preloads) => self.on_relation(model, &preloads, message),
            _ => None,
        };
        let found = found.or_else(|| self.route_helper(message));
        found
            .or_else(|| self.on_core(message))
            .unwrap_or(Type::UNKNOWN)
    }

    fn on_view(&mut self, message: &mut Message<'a>) -> Option<Type> {
        let name = message.name;
        if self.body.kind == BodyKind::Template && message.call.bare {
            let local = self.slots.read(Slot::Input(self.id, name), self.id);
            if local != Type::NEVER {
                return Some(local);
            }
        }
        if let Some(helper) = self.program.helper(name) {
            return Some(helper.map_or(Type::UNKNOWN, |body| self.enter(body, message)));
        }
        let host = self.host();
        if let Kind::Instance(controller, _) = host.kind
            && self.program.class(controller).helper_methods.contains(name)
        {
            return self.on_instance(controller, message);
        }
        if self.program.app.framework.view.contains(name) {
            // A bare `tag` is only the start of a call.
            if name != "tag" {
                self.notes
                    .calls
                    .push((message.span.clone(), request_pass(name)));
            }
            return (name == "render").then(|| self.render(message));
        }
        let may_be_local = self.body.kind == BodyKind::Template
            && message.call.bare
            && !self.is_route_helper(name);
        may_be_local.then(|| {
            self.check_route_helper(message);
            self.input(name)
        })
    }

    fn on_instance(&mut self, class: ClassId, message: &mut Message<'a>) -> Option<Type> {
        if let Some(own) = self.own_method(class, false, message) {
            return Some(own);
        }
        if self.program.class(class).role == Role::Router {
            return self.on_router(message);
        }
        let is_controller = self.program.class(class).role == Role::Controller;
        if is_controller && self.program.app.framework.controller.contains(message.name) {
            let pass = match message.name {
                "render" | "render_to_string" => Some("pages"),
                "url_for" | "polymorphic_path" | "polymorphic_url" => Some("urls"),
                "t" | "translate" => Some("translations"),
                "respond_to" => Some("respond_to"),
                "head" => Some("heads"),
                name => request_pass(name),
            };
            self.notes.calls.push((message.span.clone(), pass));
            return (pass == Some("pages")).then(|| self.render(message));
        }
        None
    }

    fn on_class(&mut self, class: ClassId, message: &mut Message<'a>) -> Option<Type> {
        if self.program.model(class).is_some() {
            return self.on_model(class, message);
        }
        self.own_method(class, true, message).or_else(|| {
            let is_new = message.name == "new" && !self.program.class(class).is_foreign;
            let initializer = self
                .program
                .method(class, false, "initialize")
                .filter(|_| is_new);
            initializer.map(|body| self.enter(body, message));
            is_new.then(|| Type::instance(class))
        })
    }

    /// A method that the app itself wrote.
    pub fn own_method(
        &mut self,
        class: ClassId,
        singleton: bool,
        message: &Message<'a>,
    ) -> Option<Type> {
        let name = message.name;
        if let Some(body) = self.program.method(class, singleton, name) {
            return Some(self.enter(body, message));
        }
        let mut owners = self.program.lookup(class, singleton);
        if let Some(hinted) = self
            .program
            .lookup(class, singleton)
            .find_map(|owner| self.hints.result(owner, name))
        {
            return Some(hinted);
        }
        let is_reader = owners.any(|owner| self.program.readers.contains(&(owner, name)));
        is_reader.then(|| self.variable(class, singleton, name))
    }

    fn enter(&mut self, id: BodyId, message: &Message<'a>) -> Type {
        let body = &self.program.bodies[id];
        let is_spread = message
            .call
            .arguments
            .iter()
            .any(|argument| matches!(argument.expr, Expr::Splat(_)));
        let mut positional = message.arguments.iter();
        for parameter in body.parameters {
            let given = match parameter.kind {
                _ if is_spread => Some(&Type::UNKNOWN),
                ParameterKind::Positional => positional.next(),
                ParameterKind::Keyword => message.option(&parameter.name),
                ParameterKind::Rest => None,
            };
            given.inspect(|value| self.flow(Slot::Input(id, &parameter.name), value));
        }
        let hinted = body
            .owner
            .and_then(|owner| self.hints.result(owner, body.name));
        hinted.unwrap_or_else(|| self.slots.read(Slot::Result(id), self.id))
    }

    /// Runs the call's block with these values, and gives its result. `&:name` is not followed.
    pub fn yield_to(&mut self, message: &mut Message<'a>, given: &[Type]) -> Type {
        message.has_run_block = true;
        message
            .call
            .block
            .as_ref()
            .map_or(Type::UNKNOWN, |block| self.block(block, given))
    }
}

/// The fast path behind a method that views and controllers both have.
fn request_pass(name: &str) -> Option<&'static str> {
    match name {
        "params" => Some("parameters"),
        "session" | "cookies" | "flash" | "notice" | "alert" => Some("sealing"),
        "form_authenticity_token" => Some("csrf_tokens"),
        "logger" => Some("broadcasts"),
        _ => None,
    }
}
