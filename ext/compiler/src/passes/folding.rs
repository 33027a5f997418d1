//! Builds a fold from a helper's arguments, one at a time and in source order.

use std::collections::BTreeSet;

use crate::site::{Answer, Fold, Hole, HoleKind, Outcome, Reason, Sample, Target, Value};
use crate::syntax::{Argument, Call, Expression};

pub(super) type Step = Result<(), Reason>;

/// Options whose own keys become attributes.
const PREFIXES: &[&str] = &["data", "aria"];

pub(super) struct Folding(Fold);

/// Runs the steps. A call that cannot be folded still reaches the specialised definition.
pub(super) fn fold(call: &Call, helper: &str, steps: impl FnOnce(&mut Folding) -> Step) -> Outcome {
    if call.has_block {
        // A block is written once, so it cannot be given to both the fold and its fallback.
        // Sharing it as a proc would change what `break` does.
        return Outcome::Specialised(Some(Reason::new("block", "it takes a block")));
    }

    let mut folding = Folding(Fold {
        sample: Sample {
            helper: helper.to_owned(),
            element: (helper != call.name).then(|| call.name.clone()),
            arguments: Vec::new(),
            target: Target::View,
        },
        holes: Vec::new(),
        token: None,
        answers: Vec::new(),
    });
    match steps(&mut folding) {
        Ok(()) => Outcome::Folded(folding.0),
        Err(reason) => Outcome::Specialised(Some(reason)),
    }
}

pub(super) fn unusual_arguments() -> Reason {
    Reason::new("unusual-arguments", "its arguments have an unusual form")
}

fn computed(what: &str) -> Reason {
    Reason::new("computed-arguments", format!("{what} is computed"))
}

impl Folding {
    pub fn literal(&mut self, argument: &Argument, what: &str) -> Step {
        let value = argument.literal().ok_or_else(|| computed(what))?;
        self.0.sample.arguments.push(value);
        Ok(())
    }

    /// A literal becomes part of the text; anything else becomes a hole.
    pub fn text(&mut self, argument: &Argument, kind: HoleKind) -> Step {
        let value = match &argument.expression {
            Expression::Scalar(value) => value.clone(),
            Expression::Variable | Expression::Computed => self.hole(argument, kind),
            _ => return Err(unusual_arguments()),
        };
        self.0.sample.arguments.push(value);
        Ok(())
    }

    /// Always a hole, even when literal: apps override `url_for`, so it has to be called.
    pub fn target(&mut self, argument: &Argument, kind: HoleKind) -> Step {
        match &argument.expression {
            Expression::Scalar(value) if value.name().is_some() => {}
            Expression::Variable | Expression::Computed | Expression::Array(_) => {}
            _ => return Err(unusual_arguments()),
        }
        let value = self.hole(argument, kind);
        self.0.sample.arguments.push(value);
        Ok(())
    }

    /// HTML options. The helper reads the `structural` ones to decide what to write, so they must be literal.
    pub fn options(&mut self, argument: Option<&Argument>, structural: &[&str]) -> Step {
        let Some(argument) = argument else {
            return Ok(());
        };
        let value = self.attributes(argument, structural, PREFIXES)?;
        self.0.sample.arguments.push(value);
        Ok(())
    }

    pub fn token(&mut self, method: &str) {
        self.0.token = Some(method.to_owned());
    }

    pub fn on(&mut self, target: Target) {
        self.0.sample.target = target;
        self.0.sample.element = None;
    }

    pub fn known(&mut self, values: Vec<Value>) {
        self.0.sample.arguments.extend(values);
    }

    /// Always a hole, since even a literal makes a new object each time.
    pub fn opaque(&mut self, argument: &Argument) -> Step {
        if matches!(
            argument.expression,
            Expression::Spread | Expression::Hash { braces: false, .. }
        ) {
            return Err(unusual_arguments());
        }
        let value = self.hole(argument, HoleKind::Opaque);
        self.0.sample.arguments.push(value);
        Ok(())
    }

    /// Only once every hole is made.
    pub fn ask(&mut self, answers: impl IntoIterator<Item = Answer>) {
        self.0.answers.extend(answers);
    }

    /// The caption is recorded as if it had been given, at this position among the arguments.
    pub fn ask_for_caption(&mut self, position: usize) {
        let marker = Value::Hole(self.0.holes.len() + self.0.answers.len());
        self.0.sample.arguments.insert(position, marker);
        self.ask([Answer::Caption]);
    }

    pub fn argument_count(&self) -> usize {
        self.0.sample.arguments.len()
    }

    /// Lets fewer values into the hole that this argument became, if it became one.
    pub fn narrow(&mut self, argument: Option<&Argument>, kind: HoleKind) {
        let span = argument.map(|argument| &argument.span);
        let holes = self.0.holes.iter_mut();
        holes
            .filter(|hole| Some(&hole.span) == span)
            .for_each(|hole| hole.kind = kind);
    }

    fn attributes(
        &mut self,
        argument: &Argument,
        structural: &[&str],
        nested: &[&str],
    ) -> Result<Value, Reason> {
        let Expression::Hash { pairs, braces } = &argument.expression else {
            return Err(computed("the options hash"));
        };

        let has_form = structural.contains(&"form");
        let mut names = BTreeSet::new();
        let mut sample = Vec::new();
        for (key, value) in pairs {
            let name = key.name().unwrap_or_default();
            if !names.insert(name) {
                return Err(unusual_arguments());
            }
            let is_nested = nested.contains(&name);
            let value = match (&value.expression, value.literal()) {
                (_, Some(literal)) if is_settled(&literal, name) => literal,
                (Expression::Hash { .. }, _) if is_nested => self.attributes(value, &[], &[])?,
                // A button's form has attributes of its own, and gets a class only if it has none.
                (Expression::Hash { .. }, _) if name == "form" && has_form => {
                    self.attributes(value, &["class"], PREFIXES)?
                }
                (Expression::Variable | Expression::Computed, _)
                    if !is_nested && !structural.contains(&name) =>
                {
                    self.hole(value, HoleKind::Attribute)
                }
                _ => return Err(computed(&format!("the `{name}` option"))),
            };
            sample.push((key.clone(), value));
        }
        Ok(Value::hash(sample, *braces))
    }

    fn hole(&mut self, argument: &Argument, kind: HoleKind) -> Value {
        self.0.holes.push(Hole::new(kind, argument));
        Value::Hole(self.0.holes.len() - 1)
    }
}

/// Lists and hashes under `data` are written by `to_json`, whose escaping an app can change at any time.
fn is_settled(value: &Value, name: &str) -> bool {
    match value {
        Value::Hash(pairs) if name == "data" => pairs
            .iter()
            .all(|(_, value)| !matches!(value, Value::Array(_) | Value::Hash(_))),
        Value::Hash(pairs) if name == "form" => pairs
            .iter()
            .all(|(key, value)| is_settled(value, key.name().unwrap_or_default())),
        Value::Array(_) | Value::Hash(_) => ["class", "aria", "params"].contains(&name),
        _ => true,
    }
}
