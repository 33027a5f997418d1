//! What Ruby's reflection found out about the booted app.

mod app;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::site::Reason;
pub(crate) use app::{App, Association, Class, Model, Role};

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    pub(crate) sources: Vec<Source>,
    /// Keyed by the root that holds a source: the app, or a gem.
    pub(crate) scopes: BTreeMap<String, Scope>,
    /// Every `_path` and `_url` helper that a route defines.
    pub(crate) route_helpers: BTreeSet<String>,
    /// The methods of the object that a bare `tag` returns.
    pub(crate) elements: BTreeSet<String>,
    /// For each pass whose markup depends on Rails settings, those settings packed into a number.
    pub(crate) settings: BTreeMap<String, u32>,
    #[serde(default)]
    pub(crate) app: App,
    /// The source whose expressions' types are wanted.
    pub(crate) explain: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub name: String,
    pub scope: String,
    pub ruby: String,
    /// Rails puts a template's `def` on line 0 or -1, so that its body starts on line 1.
    pub first_line: i32,
    #[serde(default)]
    pub kind: SourceKind,
    /// A template's name, as `render` finds it.
    pub virtual_path: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SourceKind {
    Template,
    /// Ruby that runs on a view.
    #[default]
    Helper,
    /// Ruby that holds part of a Roda routing tree.
    Routes,
    /// Any other Ruby of the app's. Only its parameters and assignments are folded.
    Code,
}

/// What stands in the way of lowering, for the view classes that one root's sources run on.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scope {
    /// Passes that cannot be linked.
    pub blocked_passes: BTreeMap<String, Reason>,
    /// Helpers that the app or a gem defines ahead of Rails.
    pub overrides: BTreeMap<String, Reason>,
}

#[derive(Debug, thiserror::Error)]
#[error("unusable compiler input at `{}`: {}", .0.path(), .0.inner())]
pub struct InputError(#[from] serde_path_to_error::Error<serde_json::Error>);

pub fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, InputError> {
    let mut reader = serde_json::Deserializer::from_slice(json);
    Ok(serde_path_to_error::deserialize(&mut reader)?)
}
