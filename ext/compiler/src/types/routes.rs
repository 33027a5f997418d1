//! Route helpers: those that do not exist, and calls that cannot fill their route.

use super::calls::Message;
use super::eval::Evaluator;
use super::lattice::{Kind, Type};
use super::program::BodyKind;
use crate::facts::{Role, SourceKind};
use crate::syntax::tree::Expr;

impl<'a> Evaluator<'a, '_> {
    pub fn is_route_helper(&self, name: &str) -> bool {
        self.program.facts.route_helpers.contains(name)
    }

    pub fn route_helper(&mut self, message: &Message<'a>) -> Option<Type> {
        let is_implicit = message.call.receiver.is_none();
        // A record's `avatar_url` may share its name with a route's.
        let is_proxy = message
            .call
            .receiver
            .as_ref()
            .and_then(|node| node.call())
            .is_some()
            && message.receiver.kind == Kind::Unknown;
        if !self.is_route_helper(message.name) || !(is_implicit || is_proxy) {
            self.check_route_helper(message);
            return None;
        }
        if self.program.source(self.body).kind == SourceKind::Code {
            self.notes.calls.push((message.span.clone(), Some("urls")));
        }
        if is_implicit && self.has_routes() && !self.program.defines(message.name) {
            self.check_route_arguments(message);
        }
        Some(Type::STRING)
    }

    fn has_routes(&self) -> bool {
        match self.this.kind {
            Kind::View => true,
            Kind::Instance(class, _) => self.program.class(class).role == Role::Controller,
            _ => false,
        }
    }

    pub fn check_route_helper(&mut self, message: &Message<'a>) {
        let (name, app) = (message.name, self.program.app);
        if message.call.receiver.is_some()
            || !(name.ends_with("_path") || name.ends_with("_url"))
            || !self.has_routes()
            || app.answers_anything
        {
            return;
        }
        // Any caller may pass a template a local of that name. A module's methods may be meant for a class that has the method.
        let may_be_given = if self.body.kind == BodyKind::Template {
            message.call.bare
        } else {
            self.this.kind == Kind::View && message.call.bare
        };
        let is_defined = self.program.defines(name) || app.other_url_methods.contains(name);
        if !may_be_given
            && !is_defined
            && self.is_reachable()
            && !self.mentions(&[
                &format!(":{name}"),
                &format!("defined?({name}"),
                &format!("defined? {name}"),
            ])
        {
            self.report(
                &message.span,
                "missing-route",
                name,
                format!("no route has the helper `{name}`"),
            );
        }
    }

    /// Gems and their generators leave behind views for features that have no routes.
    fn is_reachable(&mut self) -> bool {
        let (program, source) = (self.program, self.program.source(self.body));
        let is_routed = |&class: &usize| !program.class(class).segments.is_empty();
        let is_served = match self.host().kind {
            Kind::Instance(class, _) if program.class(class).role == Role::Mailer => {
                !program.class(class).is_engines
            }
            Kind::Instance(class, _) => program.descendants(class).iter().any(is_routed),
            _ => {
                source.scope.is_empty()
                    && source
                        .virtual_path
                        .as_ref()
                        .is_none_or(|path| path.starts_with("layouts/"))
            }
        };
        is_served && !self.may_be_unreachable
    }

    fn check_route_arguments(&mut self, message: &Message<'a>) {
        let (name, arguments) = (message.name, &message.call.arguments);
        let routes = self
            .program
            .app
            .routes
            .get(name)
            .map_or(&[][..], Vec::as_slice);
        if routes.is_empty()
            || arguments
                .iter()
                .any(|argument| matches!(argument.expr, Expr::Splat(_)))
        {
            return;
        }
        let options = arguments.last().and_then(|last| last.pairs());
        let last_may_be_options = options.is_none()
            && message.arguments.last().is_some_and(|last| {
                matches!(last.kind, Kind::Unknown | Kind::Never) || *last == Type::HASH
            });
        let count = arguments.len() - usize::from(options.is_some());

        let most = routes
            .iter()
            .map(|route| route.segments)
            .max()
            .unwrap_or_default();
        if count - usize::from(last_may_be_options) > most {
            let text = format!(
                "`{name}` is given {count} arguments, and its route has {most} segments, the format included"
            );
            return self.report(&message.span, "route-arguments", name, text);
        }

        // Rails fills a segment from the request that is being served, so it must be one that no route to here has.
        let (Kind::Instance(host, _), Some(defaults)) =
            (self.host().kind, &self.program.app.default_segments)
        else {
            return;
        };
        let hosts = || {
            self.program
                .descendants(host)
                .iter()
                .map(|&class| &self.program.class(class).segments)
        };
        let has_unknown_keys = last_may_be_options
            || options.is_some_and(|pairs| pairs.iter().any(|(key, _)| key.word().is_none()));
        let is_unfilled = |segment: &&String| {
            message.option(segment).is_none()
                && !defaults.contains(*segment)
                && hosts().all(|own| !own.contains(*segment))
        };
        let least = routes
            .iter()
            .map(|route| route.required.iter().filter(is_unfilled).count())
            .min()
            .unwrap_or_default();
        let is_partial = self
            .program
            .source(self.body)
            .virtual_path
            .as_ref()
            .is_some_and(|path| path.contains("/_"));
        if count < least && !has_unknown_keys && !is_partial {
            self.report(
                &message.span,
                "route-arguments",
                name,
                format!("`{name}` is given {count} arguments, and its route needs {least}"),
            );
        }
    }
}
