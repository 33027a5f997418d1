//! Writes the site methods of Jbuilder's keys. Each returns what the call would, or nil to send the site to that call.

use super::ruby;
use crate::site::{Fold, Value};

pub(super) fn definition(id: &str, fold: &Fold) -> Vec<String> {
    let names: Vec<_> = fold
        .sample
        .arguments
        .iter()
        .filter(|name| name.name().is_some())
        .collect();
    let keys: Vec<_> = names.iter().map(|name| ruby::value(name, &[])).collect();
    let (parameter, body) = match fold.sample.helper.as_str() {
        "extract" => ("object", extraction(&names, &keys)),
        helper => ("value", setting(&keys.concat(), helper == "key")),
    };
    let mut lines = vec![format!("def self.{id}(json, {parameter})")];
    lines.extend(body.iter().map(|line| format!("  {line}")));
    lines.push("end".to_owned());
    lines
}

fn extraction(names: &[&Value], keys: &[String]) -> Vec<String> {
    let readers = names.iter().filter_map(|name| name.name());
    let steps = keys
        .iter()
        .zip(readers)
        .map(|(key, reader)| format!("json._roundhouse_set({key}, object.{reader})"));
    let guard = "return unless Runtime::JbuilderKeys.extracts?(json, object)".to_owned();
    std::iter::once(guard)
        .chain(steps)
        .chain([format!("[{}]", keys.join(", "))])
        .collect()
}

/// A method's name is a key only while the builder has no such method.
fn setting(key: &str, by_method_name: bool) -> Vec<String> {
    let mut guard = "return unless Runtime::JbuilderKeys.sets?(json, value)".to_owned();
    if by_method_name {
        guard += &format!(" && !Native.has_method?(json, {key})");
    }
    vec![guard, format!("json._roundhouse_set({key}, value)")]
}
