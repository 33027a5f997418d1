//! The app's own RBS and Sorbet signatures. A hint takes the place of what would be inferred; one that is not understood is passed over.

use rustc_hash::FxHashMap;

use super::lattice::{CORE, Kind, Type};
use super::program::{BodyId, ClassId, Owner, Program};
use crate::syntax::tree::{Expr, Node};

#[derive(Default)]
pub(super) struct Hints<'a> {
    members: FxHashMap<(Owner, &'a str), Member>,
    variables: FxHashMap<(Owner, &'a str), Type>,
    inputs: FxHashMap<(BodyId, &'a str), Type>,
}

struct Member {
    result: Type,
    is_in_rbs: bool,
}

impl<'a> Hints<'a> {
    pub fn new(program: &Program<'a>) -> Self {
        let mut hints = Self::default();
        program
            .app
            .signatures
            .iter()
            .for_each(|text| hints.read_rbs(text, program));
        for (id, body) in program.bodies.iter().enumerate() {
            let steps = body.sig.and_then(|sig| sig.statements().last()?.call());
            for step in std::iter::successors(steps, |call| call.receiver.as_ref()?.call()) {
                let (Some(argument), Some(owner)) = (step.arguments.first(), body.owner) else {
                    continue;
                };
                let parse = |node| parse_sorbet(node, &body.nesting, program);
                if step.name == "returns" {
                    let member = Member {
                        result: parse(argument),
                        is_in_rbs: false,
                    };
                    hints.members.entry((owner, body.name)).or_insert(member);
                }
                let pairs = argument
                    .pairs()
                    .filter(|_| step.name == "params")
                    .unwrap_or_default();
                hints.inputs.extend(
                    pairs
                        .iter()
                        .filter_map(|(name, node)| Some(((id, name.word()?), parse(node)))),
                );
            }
        }
        hints
    }

    pub fn result(&self, owner: Owner, name: &'a str) -> Option<Type> {
        useful(
            self.members
                .get(&(owner, name))
                .map(|member| &member.result),
        )
    }

    pub fn variable(&self, owner: Owner, name: &'a str) -> Option<Type> {
        useful(self.variables.get(&(owner, name)))
    }

    pub fn input(&self, body: BodyId, name: &'a str) -> Option<Type> {
        useful(self.inputs.get(&(body, name)))
    }

    /// RBS refuses a second declaration.
    pub fn declares_method(&self, owner: Owner, name: &'a str) -> bool {
        self.members
            .get(&(owner, name))
            .is_some_and(|member| member.is_in_rbs)
    }

    pub fn declares_variable(&self, owner: Owner, name: &'a str) -> bool {
        self.variables.contains_key(&(owner, name))
    }

    /// Results and variables, from declarations that begin their line.
    fn read_rbs(&mut self, text: &'a str, program: &Program<'a>) {
        let mut open: Vec<Option<ClassId>> = Vec::new();
        for line in text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(|line| line.split('#').next().unwrap_or_default().trim())
        {
            let line = line
                .trim_start_matches("private ")
                .trim_start_matches("public ");
            let (keyword, rest) = line.split_once(' ').unwrap_or((line, ""));
            let nesting: Vec<_> = open.iter().flatten().copied().collect();
            let owner = |singleton| {
                open.last()
                    .copied()
                    .flatten()
                    .map(|class| Owner { class, singleton })
            };
            let parse = |text| parse_rbs(text, &nesting, program);
            match keyword {
                "class" | "module" | "interface"
                    if !rest.contains('=') && !rest.ends_with(" end") =>
                {
                    open.push(
                        program
                            .constant(rest.split([' ', '[']).next().unwrap_or_default(), &nesting),
                    );
                }
                "end" => open.truncate(open.len().saturating_sub(1)),
                "def" | "attr_reader" | "attr_accessor" => {
                    let Some((name, signature)) = rest.split_once(':') else {
                        continue;
                    };
                    let result = if keyword == "def" {
                        signature
                            .rsplit_once("->")
                            .filter(|_| !signature.contains('|'))
                            .map_or("", |(_, result)| result)
                    } else {
                        signature
                    };
                    let member = Member {
                        result: parse(result),
                        is_in_rbs: true,
                    };
                    self.members.extend(
                        owner(name.starts_with("self.")).map(|owner| {
                            ((owner, name.trim_start_matches("self.").trim()), member)
                        }),
                    );
                }
                _ => {
                    let variable = line.strip_prefix('@').and_then(|line| line.split_once(':'));
                    self.variables.extend(
                        owner(false)
                            .zip(variable)
                            .map(|(owner, (name, text))| ((owner, name.trim()), parse(text))),
                    );
                }
            }
        }
    }
}

fn useful(hint: Option<&Type>) -> Option<Type> {
    hint.filter(|hint| hint.kind != Kind::Unknown).cloned()
}

pub(super) fn parse_rbs(text: &str, nesting: &[ClassId], program: &Program<'_>) -> Type {
    let text = text.trim();
    let plain = text.trim_end_matches('?');
    let name = plain.trim_start_matches("::");
    let value = if let Some(item) = name
        .strip_prefix("Array[")
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Type::array(if item.contains('[') {
            Type::UNKNOWN
        } else {
            parse_rbs(item, nesting, program)
        })
    } else if let Some(core) = CORE
        .iter()
        .find(|core| core.trim_start_matches("::") == name)
    {
        Type::of(Kind::Core(core))
    } else {
        program
            .constant(plain, nesting)
            .map_or(Type::UNKNOWN, Type::instance)
    };
    value.nilable_if(plain != text)
}

fn parse_sorbet(node: &Node, nesting: &[ClassId], program: &Program<'_>) -> Type {
    let inner = |nodes: &[Node]| {
        nodes
            .first()
            .map_or(Type::UNKNOWN, |node| parse_sorbet(node, nesting, program))
    };
    match &node.expr {
        Expr::Constant(path) if path == "T::Boolean" => Type::BOOLEAN,
        Expr::Constant(path) => parse_rbs(path, nesting, program),
        Expr::Call(call) => match (
            call.receiver.as_ref().map(|receiver| &receiver.expr),
            call.name.as_str(),
        ) {
            (Some(Expr::Constant(path)), "nilable") if path == "T" => {
                inner(&call.arguments).nilable_if(true)
            }
            (Some(Expr::Constant(path)), "[]") if path == "T::Array" => {
                Type::array(inner(&call.arguments))
            }
            _ => Type::UNKNOWN,
        },
        _ => Type::UNKNOWN,
    }
}
