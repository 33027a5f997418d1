//! The app's classes, models and routes.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::site::Reason;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct App {
    /// The app's own classes and modules, and whatever their names and superclasses mention.
    pub classes: BTreeMap<String, Class>,
    /// For each name of a route helper, the routes that have it: engines may share one.
    pub routes: BTreeMap<String, Vec<Route>>,
    /// Other methods of views and controllers whose names end as a route helper's does.
    pub other_url_methods: BTreeSet<String>,
    /// Whether a view or controller has a `method_missing` that is not Rails' own.
    pub answers_anything: bool,
    /// Segments that `default_url_options` gives. None if a method of the app's decides.
    pub default_segments: Option<BTreeSet<String>>,
    /// Every template's virtual path. None if some are found only while serving.
    pub templates: Option<BTreeSet<String>>,
    pub framework: Framework,
    /// In a Roda app, the class whose instances run the templates.
    pub router: Option<String>,
    /// The text of the app's own RBS files.
    pub signatures: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Class {
    pub is_module: bool,
    /// Defined by a gem or by Ruby.
    pub is_foreign: bool,
    /// Defined in an engine, which may have features that this app does not use.
    pub is_engines: bool,
    pub superclass: Option<String>,
    /// Itself included, in the order of method lookup.
    pub ancestors: Vec<String>,
    pub role: Role,
    pub model: Option<Model>,
    /// The folder of a controller's or mailer's templates.
    pub view_folder: Option<String>,
    pub helper_methods: BTreeSet<String>,
    /// Every segment of the routes that lead to a controller.
    pub segments: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Controller,
    Mailer,
    Model,
    /// A subclass of Roda.
    Router,
    #[default]
    Other,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Model {
    /// Columns, declared attributes and aliases, each with its type in RBS.
    pub attributes: BTreeMap<String, String>,
    /// Whether the schema has its table, so that the list above is whole.
    pub has_schema: bool,
    /// Further keys that `where` accepts, such as aggregations'.
    pub other_keys: BTreeSet<String>,
    pub associations: BTreeMap<String, Association>,
    pub scopes: BTreeSet<String>,
    pub has_default_scope: bool,
    pub is_sequel: bool,
    /// A Sequel model on a join, a subquery or a selection of columns.
    pub is_dataset_only: bool,
    /// What `render record` renders, unless the model says otherwise.
    pub partial: Option<String>,
    /// Why `new` must be given real attributes: the model overrides a method that would see them.
    pub new_override: Option<Reason>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Association {
    /// None if it is polymorphic.
    pub class: Option<String>,
    pub is_collection: bool,
    pub is_optional: bool,
    /// The association that it goes through, which a preload of it loads too.
    pub through: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Route {
    /// Those with no default.
    pub required: Vec<String>,
    pub segments: usize,
}

/// The methods that Rails defines for each kind of receiver.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Framework {
    pub view: BTreeSet<String>,
    pub controller: BTreeSet<String>,
    pub record: BTreeSet<String>,
    pub relation: BTreeSet<String>,
}
