//! Evaluates one body over types. Locals follow the flow of control; everything else is read from slots.

use std::collections::BTreeMap;

use super::hints::Hints;
use super::lattice::{Kind, Type};
use super::notes::{Finding, Notes};
use super::program::{Body, BodyId, BodyKind, ClassId, Owner, Program};
use super::solver::{Slot, Slots};
use crate::syntax::Span;
use crate::syntax::tree::{Block, Expr, Node};

type Locals<'a> = BTreeMap<&'a str, Type>;

pub(super) struct Evaluator<'a, 'run> {
    pub program: &'run Program<'a>,
    pub hints: &'run Hints<'a>,
    pub slots: &'run mut Slots<'a>,
    pub id: BodyId,
    pub body: &'run Body<'a>,
    pub this: Type,
    pub notes: Notes,
    locals: Locals<'a>,
    /// After a `return` or `raise`, until its branch ends.
    pub has_left: bool,
    /// Under a test that is not understood, which may ask whether a feature is on.
    pub may_be_unreachable: bool,
    /// The latest collection that was read without a preload: where the call ends, and what to report if it is then loaded.
    pub unloaded: Option<(Span, Finding)>,
    is_explained: bool,
}

impl<'a, 'run> Evaluator<'a, 'run> {
    pub fn run(
        program: &'run Program<'a>,
        hints: &'run Hints<'a>,
        slots: &'run mut Slots<'a>,
        id: BodyId,
    ) -> Notes {
        let body = &program.bodies[id];
        let mut evaluator = Self {
            program,
            hints,
            slots,
            id,
            body,
            this: self_in(body, program),
            notes: Notes::default(),
            locals: Locals::new(),
            has_left: false,
            may_be_unreachable: false,
            unloaded: None,
            is_explained: program.facts.explain.as_ref() == Some(&program.source(body).name),
        };
        for parameter in body.parameters {
            if let Some(default) = &parameter.default {
                let value = evaluator.eval(default);
                // A default of nil alone says nothing of what is passed.
                let value = if value == Type::NIL {
                    Type::UNKNOWN
                } else {
                    value
                };
                evaluator.flow(Slot::Input(id, &parameter.name), &value);
            }
            let hinted = hints.input(id, &parameter.name);
            let value = hinted.unwrap_or_else(|| evaluator.input(&parameter.name));
            evaluator.locals.insert(&parameter.name, value);
        }
        let result = evaluator.eval(body.node);
        evaluator.flow(Slot::Result(id), &result);
        evaluator.notes
    }

    pub fn eval(&mut self, node: &'a Node) -> Type {
        let value = self.value_of(node);
        let is_named = matches!(
            node.expr,
            Expr::Local(_)
                | Expr::Variable(_)
                | Expr::SetVariable { .. }
                | Expr::SetLocal(..)
                | Expr::Call(_)
        );
        if self.is_explained && is_named && !matches!(value.kind, Kind::Unknown | Kind::Never) {
            self.notes
                .types
                .push((node.span.clone(), value.rbs(self.program)));
        }
        value
    }

    fn value_of(&mut self, node: &'a Node) -> Type {
        match &node.expr {
            Expr::Nil => Type::NIL,
            Expr::Boolean(_) => Type::BOOLEAN,
            Expr::Integer(_) => Type::INTEGER,
            Expr::Float => Type::FLOAT,
            Expr::String(_) => Type::STRING,
            Expr::Symbol(_) | Expr::Def(_) => Type::SYMBOL,
            Expr::Interpolated(parts) => self.all(parts, Type::STRING),
            Expr::Splat(nodes) | Expr::Other(nodes) => self.all(nodes, Type::UNKNOWN),
            // An empty one is about to be filled, by calls that are not followed.
            Expr::Array(items) if items.is_empty() => Type::array(Type::UNKNOWN),
            Expr::Array(items) => Type::array(items.iter().fold(Type::NEVER, |all, item| {
                all.join(&self.eval(item), self.program)
            })),
            Expr::Hash(pairs) => self.all(
                pairs.iter().flat_map(|(key, value)| [key, value]),
                Type::HASH,
            ),
            Expr::SelfRef => self.this.clone(),
            Expr::Constant(path) => self
                .program
                .constant(path, &self.body.nesting)
                .map_or(Type::UNKNOWN, |class| Type::of(Kind::Class(class))),
            Expr::Local(name) => self.locals.get(&**name).cloned().unwrap_or(Type::UNKNOWN),
            Expr::SetLocal(name, value) => {
                let value = self.eval(value);
                self.locals.insert(name, value.clone());
                value
            }
            Expr::Variable(name) => self.own_variable(name),
            Expr::SetVariable { name, value, lazy } => self.set_variable(name, value, *lazy),
            Expr::Call(call) => self.call(call, &node.span),
            Expr::Lambda(block) => {
                self.block(block, &[]);
                Type::UNKNOWN
            }
            Expr::Sequence(nodes) => nodes.iter().fold(Type::NIL, |_, node| self.eval(node)),
            Expr::If(nodes) => {
                let [test, then, otherwise] = &**nodes;
                let is_opaque = self.eval(test).kind == Kind::Unknown;
                let outer = self.may_be_unreachable;
                self.may_be_unreachable |= is_opaque;
                let result = self.either([(then, Some(test)), (otherwise, None)]);
                self.may_be_unreachable = outer;
                result
            }
            Expr::Or(nodes) => {
                let left = self.eval(&nodes[0]).not_nil();
                left.join(&self.perhaps(&nodes[1], None), self.program)
            }
            Expr::And(nodes) => {
                let left = self.eval(&nodes[0]);
                let right = self.perhaps(&nodes[1], Some(&nodes[0]));
                let may_be_false =
                    matches!(left.kind, Kind::Unknown) || left.kind == Type::BOOLEAN.kind;
                if may_be_false {
                    left.join(&right, self.program)
                } else {
                    right.nilable_if(left.nilable)
                }
            }
            Expr::Choice(always, branches) => {
                self.all(always, Type::NEVER);
                self.either(branches.iter().map(|branch| (branch, None)))
            }
            Expr::Return(value) => {
                let value = self.eval(value);
                self.flow(Slot::Result(self.id), &value);
                self.has_left = true;
                Type::NEVER
            }
            Expr::Namespace(..) => Type::UNKNOWN,
        }
    }

    fn all(&mut self, nodes: impl IntoIterator<Item = &'a Node>, result: Type) -> Type {
        let has_left = self.has_left;
        for node in nodes {
            self.eval(node);
        }
        // It may be a loop, or a form of branch that is not told apart.
        self.has_left = has_left;
        result
    }

    /// Each branch, with the test that is known to be true in it.
    fn either(&mut self, branches: impl IntoIterator<Item = (&'a Node, Option<&'a Node>)>) -> Type {
        let before = self.locals.clone();
        let (mut result, mut after) = (Type::NEVER, None::<Locals<'a>>);
        for (branch, test) in branches {
            (self.locals, self.has_left) = (before.clone(), false);
            test.inspect(|test| self.assume(test));
            result = result.join(&self.eval(branch), self.program);
            if !self.has_left {
                let locals = std::mem::take(&mut self.locals);
                after = Some(after.map_or(locals.clone(), |other| self.merge(other, &locals)));
            }
        }
        self.has_left = after.is_none();
        self.locals = after.unwrap_or(before);
        result
    }

    fn perhaps(&mut self, node: &'a Node, test: Option<&'a Node>) -> Type {
        let (before, has_left) = (self.locals.clone(), self.has_left);
        test.inspect(|test| self.assume(test));
        let result = self.eval(node);
        self.locals = self.merge(before, &self.locals);
        self.has_left = has_left;
        result
    }

    fn assume(&mut self, test: &'a Node) {
        match &test.expr {
            Expr::Local(name) | Expr::SetLocal(name, _) => {
                self.locals
                    .entry(name)
                    .and_modify(|value| value.nilable = false);
            }
            Expr::Sequence(nodes) => nodes.last().into_iter().for_each(|last| self.assume(last)),
            Expr::And(nodes) => nodes.iter().for_each(|node| self.assume(node)),
            Expr::Call(call) if call.name == "present?" => call
                .receiver
                .iter()
                .for_each(|receiver| self.assume(receiver)),
            _ => {}
        }
    }

    /// A local that only one side sets is nil on the other.
    fn merge(&self, mut one: Locals<'a>, other: &Locals<'a>) -> Locals<'a> {
        for (name, value) in &mut one {
            *value = value.join(other.get(name).unwrap_or(&Type::NIL), self.program);
        }
        for (name, value) in other {
            one.entry(name)
                .or_insert_with(|| value.clone().nilable_if(true));
        }
        one
    }

    /// The block's result.
    pub fn block(&mut self, block: &'a Block, given: &[Type]) -> Type {
        let (mut outer, has_left) = (self.locals.clone(), self.has_left);
        for (index, parameter) in block.parameters.iter().enumerate() {
            self.locals.insert(
                &parameter.name,
                given.get(index).cloned().unwrap_or(Type::UNKNOWN),
            );
        }
        let result = self.eval(&block.body);
        for (name, value) in outer
            .iter_mut()
            .filter(|(name, _)| block.parameters.iter().all(|p| p.name != **name))
        {
            *value = value.join(&self.locals[name], self.program);
        }
        (self.locals, self.has_left) = (outer, has_left);
        result
    }

    pub fn input(&mut self, name: &'a str) -> Type {
        self.slots
            .read_any(&[Slot::Input(self.id, name)], self.id, self.program)
    }

    /// The controller that this template runs for.
    pub fn host(&mut self) -> Type {
        match self.body.kind {
            BodyKind::Template if self.this.kind == Kind::View => {
                self.slots
                    .read_any(&[Slot::Host(self.id)], self.id, self.program)
            }
            _ if self.this.kind == Kind::View => Type::UNKNOWN,
            _ => self.this.clone(),
        }
    }

    fn own_variable(&mut self, name: &'a str) -> Type {
        let name = name.trim_start_matches('@');
        match self.host().kind {
            Kind::Instance(class, _) => self.variable(class, false, name),
            Kind::Class(class) => self.variable(class, true, name),
            Kind::Never => Type::NEVER,
            _ => Type::UNKNOWN,
        }
    }

    /// The name is without its `@`.
    pub fn variable(&mut self, class: ClassId, singleton: bool, name: &'a str) -> Type {
        let owners: Vec<Owner> = self.program.lookup(class, singleton).collect();
        if let Some(hinted) = owners
            .iter()
            .find_map(|&owner| self.hints.variable(owner, name))
        {
            return hinted;
        }
        let slots: Vec<_> = owners
            .into_iter()
            .map(|owner| Slot::Variable(owner, name))
            .collect();
        self.slots.read_any(&slots, self.id, self.program)
    }

    fn set_variable(&mut self, name: &'a str, value: &'a Node, lazy: bool) -> Type {
        let value = self.eval(value);
        if let Some(owner) = self.body.owner {
            self.flow(Slot::Variable(owner, name.trim_start_matches('@')), &value);
        }
        if lazy {
            self.own_variable(name).not_nil().join(&value, self.program)
        } else {
            value
        }
    }

    pub fn flow(&mut self, slot: Slot<'a>, value: &Type) {
        self.slots.flow(slot, value, self.program);
    }

    /// Whether the source mentions any of these, as code does that first makes sure of what it is about to use.
    pub fn mentions(&self, words: &[&str]) -> bool {
        let ruby = &self.program.source(self.body).ruby;
        words.iter().any(|word| ruby.contains(word))
    }

    pub fn report(&mut self, span: &Span, code: &'static str, subject: &str, message: String) {
        let subject = subject.to_owned();
        self.notes.findings.push((
            span.clone(),
            Finding {
                code,
                subject,
                message,
            },
        ));
    }
}

fn self_in(body: &Body<'_>, program: &Program<'_>) -> Type {
    let router = program
        .app
        .router
        .as_deref()
        .and_then(|name| program.id(name));
    if let Some(router) = router.filter(|_| body.kind == BodyKind::Template) {
        return Type::instance(router);
    }
    match body.owner {
        _ if body.kind == BodyKind::Template || program.is_helper(body) => Type::of(Kind::View),
        Some(Owner {
            class,
            singleton: true,
        }) => Type::of(Kind::Class(program.host(class))),
        Some(Owner { class, .. }) => Type::instance(program.host(class)),
        None => Type::UNKNOWN,
    }
}
