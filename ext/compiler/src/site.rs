//! What a pass decides about one call, as plain data.

use serde::{Deserialize, Serialize};

use crate::permits::Typed;
use crate::syntax::{Argument, Span};

pub(crate) enum Outcome {
    /// The call is replaced where it is written by recorded text with holes.
    Folded(Fold),
    /// The call stays as written, and lands in a specialised definition. A reason says why it was not folded.
    Specialised(Option<Reason>),
    /// As `Specialised`, for a `render` whose partial can be compiled before the server forks.
    Renders(Partial),
    /// The call is sent to a method that has its matchers built in.
    Routed(Branch),
    /// The call reads parameters, or assigns attributes, through a site method.
    Typed(Typed),
    /// The call runs on stock Rails.
    Kept(Reason),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Reason {
    pub code: String,
    pub message: String,
}

impl Reason {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self {
            code: code.to_owned(),
            message: message.into(),
        }
    }
}

#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) struct Partial {
    pub name: String,
    pub locals: Vec<String>,
}

/// One call of a Roda routing tree.
pub(crate) struct Branch {
    pub method: String,
    pub matchers: Vec<Matcher>,
    pub receiver: String,
    pub head: Span,
    pub has_parentheses: bool,
}

impl Branch {
    /// Those that Roda's `all_verbs` plugin adds.
    pub(crate) const PLUGIN_VERBS: [&str; 5] = ["delete", "head", "options", "patch", "put"];
}

#[derive(Debug)]
pub(crate) enum Matcher {
    Word(String),
    /// A literal list of words.
    OneOf,
    /// `String`.
    Segment,
    Integer,
    Regexp,
}

/// A helper call whose computed arguments are replaced by holes.
pub(crate) struct Fold {
    pub sample: Sample,
    /// In source order, which is the order of evaluation.
    pub holes: Vec<Hole>,
    /// The HTTP method to sign, where the markup holds a forgery-protection field.
    pub token: Option<String>,
    /// What a form's builder is asked for. Their markers follow those of the holes.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Answer {
    Name,
    Id,
    Value,
    /// The translated text of a label or a submit button.
    Caption,
}

impl Answer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Id => "id",
            Self::Value => "value",
            Self::Caption => "caption",
        }
    }
}

/// The call that Ruby runs to record a fold's markup.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sample {
    pub helper: String,
    /// `div` in `tag.div`.
    pub element: Option<String>,
    pub arguments: Vec<Value>,
    pub target: Target,
}

/// Whose method is folded.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    View,
    /// A form's builder.
    Form,
    /// Jbuilder. There is no markup, so nothing is recorded.
    Json,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case", tag = "type", content = "value")]
pub(crate) enum Value {
    Nil,
    Boolean(bool),
    Integer(i32),
    String(String),
    Symbol(String),
    Array(Vec<Value>),
    Hash(Vec<(Value, Value)>),
    /// A hash written without braces.
    Keywords(Vec<(Value, Value)>),
    Hole(usize),
}

pub(crate) struct Hole {
    pub kind: HoleKind,
    pub span: Span,
    /// Reading it cannot raise, so no backtrace can show which line it is on.
    pub inert: bool,
}

impl Hole {
    pub fn new(kind: HoleKind, argument: &Argument) -> Self {
        Self {
            kind,
            span: argument.span.clone(),
            inert: argument.is_inert(),
        }
    }
}

/// Recording shows only where a value goes. The kind says which values may go there.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
pub(crate) enum HoleKind {
    /// An element's content. Nil is no content.
    Content,
    /// The text of a link or button. Nil and false make Rails show the URL instead, so they are refused.
    Label,
    /// Any value, which is passed on as it is.
    Opaque,
    /// A string that is not blank. It may be written more than once.
    Text,
    /// An attribute's value. Nil drops the attribute.
    Attribute,
    /// Anything that `url_for` takes, except a hash.
    Target,
    /// A target that must be a string, because any other kind changes the markup around it.
    Url,
}
