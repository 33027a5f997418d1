//! Writes the site methods. Each returns its markup, or nil to send the site to its original call.

use std::collections::{BTreeMap, BTreeSet};

use super::{jbuilder, ruby, typed_sites};
use crate::facts::Facts;
use crate::markup::Piece;
use crate::permits::Typed;
use crate::site::{Answer, Branch, Fold, HoleKind, Target};

/// What a builder's site returns in place of nil.
pub(super) const AS_WRITTEN: &str = ":as_written";

pub(super) enum SiteMethod<'plan> {
    Markup(Markup<'plan>),
    Keys(&'plan Fold),
    Branch(&'plan Branch),
    Typed(&'plan Typed),
}

pub(super) struct Markup<'plan> {
    pub pass: &'static str,
    pub fold: &'plan Fold,
    pub pieces: Vec<Piece>,
}

pub(super) fn file(methods: &BTreeMap<String, SiteMethod<'_>>, facts: &Facts) -> String {
    let typed = methods.iter().filter_map(|(id, method)| match method {
        SiteMethod::Typed(typed) => Some((id, *typed)),
        _ => None,
    });
    let (mut guards, mut sections) = (BTreeSet::new(), typed_sites::classes(typed));
    for (id, method) in methods {
        sections.push(match method {
            SiteMethod::Branch(branch) => branch.definition(),
            SiteMethod::Typed(typed) => {
                guards.extend(typed_sites::ALIASES.map(str::to_owned));
                typed.definition(id)
            }
            SiteMethod::Keys(fold) => jbuilder::definition(id, fold),
            SiteMethod::Markup(markup) => {
                guards.insert(guard_definition(markup));
                definition(id, markup, facts)
            }
        });
    }
    sections.insert(0, guards.into_iter().collect());

    let indented = |lines| ruby::indented(ruby::indented(lines).collect()).map(|line| line + "\n");
    let body: Vec<String> = sections
        .into_iter()
        .map(|lines| indented(lines).collect())
        .collect();
    format!(
        "# frozen_string_literal: true\n\n\
         # Written by `roundhouse build`. Each method stands for one folded call. One for markup returns nil, or {AS_WRITTEN}, if Rails must make it.\n\
         module Roundhouse\n  module Sites\n{}  end\nend\n",
        body.join("\n")
    )
}

fn guard(method: &Markup<'_>) -> String {
    method.fold.sample.helper.to_uppercase()
}

/// `Runtime::Links` for the `links` pass.
fn runtime(pass: &str) -> String {
    let words = pass
        .split('_')
        .map(|word| word[..1].to_uppercase() + &word[1..]);
    format!("Runtime::{}", words.collect::<String>())
}

fn guard_definition(method: &Markup<'_>) -> String {
    let (runtime, helper) = (runtime(method.pass), &method.fold.sample.helper);
    match method.fold.sample.target == Target::Form {
        true => format!("{} = {runtime}.helper(:{helper})", guard(method)),
        false => format!("{} = {runtime}::PATH.site_guard(:{helper})", guard(method)),
    }
}

fn definition(id: &str, method: &Markup<'_>, facts: &Facts) -> Vec<String> {
    let (fold, markup) = (method.fold, id.to_uppercase());
    let names: Vec<_> = fold.holes.iter().enumerate().map(hole_name).collect();
    let (receiver, body) = match fold.sample.target == Target::Form {
        true => ("form", builder_body(&markup, method, &names, facts)),
        false => ("view", view_body(&markup, method, &names, facts)),
    };

    let pieces = method.pieces.iter().map(|p| piece(p, fold.holes.len()));
    let pieces = pieces.collect::<Vec<_>>().join(", ");
    let parameters: String = names.iter().map(|name| format!(", {name}")).collect();
    let mut lines = vec![
        format!("{markup} = Native::Markup.new({pieces})"),
        format!("def self.{id}({receiver}{parameters})"),
    ];
    lines.extend(body.iter().map(|line| format!("  {line}")));
    lines.push("end".to_owned());
    lines
}

/// The block gives the call's arguments, for when the specialised definition has to finish it.
fn builder_body(markup: &str, method: &Markup<'_>, names: &[String], facts: &Facts) -> Vec<String> {
    let (fold, mut body) = (method.fold, Vec::new());
    let holes = fold.holes.iter().zip(names);
    let texts = holes.filter(|(hole, _)| hole.kind == HoleKind::Text);
    body.extend(texts.map(|(_, name)| {
        format!("return {AS_WRITTEN} unless Runtime::BuilderCalls.text?({name})")
    }));

    let (attribute, arguments) = fold
        .sample
        .arguments
        .split_at(usize::from(fold.sample.helper != "submit"));
    let attribute = attribute
        .iter()
        .map(|name| format!(", {}", ruby::value(name, &[])));
    let settings = facts.settings.get(method.pass).copied().unwrap_or_default();
    body.push(format!(
        "field = {}.start(form, {settings}{}) or return {AS_WRITTEN}",
        guard(method),
        attribute.collect::<String>()
    ));

    // The app's code runs from here on, and the original call would run it again.
    let mut values = names.to_vec();
    for &answer in &fold.answers {
        values.push(match answer {
            Answer::Name | Answer::Id => format!("field.{}", answer.name()),
            Answer::Value | Answer::Caption => {
                body.push(format!("{0} = field.{0}", answer.name()));
                answer.name().to_owned()
            }
        });
    }
    let arguments = ruby::list(arguments, &values);
    body.push(format!(
        "field.finish({markup}.fill({})) {{ [{arguments}] }}",
        values.join(", ")
    ));
    body
}

fn view_body(markup: &str, method: &Markup<'_>, names: &[String], facts: &Facts) -> Vec<String> {
    let (fold, guard) = (method.fold, guard(method));
    let holes = || fold.holes.iter().map(|hole| hole.kind).zip(names);
    let is_target = |kind| matches!(kind, HoleKind::Target | HoleKind::Url);
    let target = holes().find(|(kind, _)| is_target(*kind));

    let mut conditions = vec![format!("{guard}.covers?(view)")];
    if let Some(settings) = facts.settings.get(method.pass) {
        let runtime = runtime(method.pass);
        conditions.push(format!("{runtime}.settings(view) == {settings}"));
    }
    conditions.extend(holes().filter_map(|(kind, name)| match kind {
        HoleKind::Label => Some(name.clone()),
        HoleKind::Target => Some(format!("Runtime::Links.target?({name})")),
        HoleKind::Url => Some(format!("String === {name} && Native.plain?({name})")),
        HoleKind::Content | HoleKind::Opaque | HoleKind::Text | HoleKind::Attribute => None,
    }));

    let mut body = vec![format!("return unless {}", conditions.join(" && "))];
    let values = holes().map(|(kind, name)| if is_target(kind) { "url" } else { name });
    let values = values.chain(fold.token.as_ref().map(|_| "token"));
    let html = format!("{markup}.fill({})", values.collect::<Vec<_>>().join(", "));
    if let Some((_, target)) = target {
        // The app's code runs from here on, and the original call would run it again.
        body.push(format!("url = view.__send__(:url_for, {target})"));
        let mut known = "url";
        if let Some(http_method) = &fold.token {
            let http_method = ruby::string(http_method);
            body.push(format!(
                "token = Runtime::Buttons.token(view, url, {http_method})"
            ));
            known = "url, token";
        }
        let call = ruby::call("rails", &fold.sample, names);
        body.push(format!(
            "Runtime::StandIn.finish({guard}, {html}, view, {known}) {{ |rails| {call} }}"
        ));
    } else {
        let call = ruby::call("view", &fold.sample, names);
        body.push(format!("{guard}.verified({html}) {{ {call} }}"));
    }
    body
}

fn hole_name((index, hole): (usize, &crate::site::Hole)) -> String {
    match hole.kind {
        HoleKind::Content => "content".to_owned(),
        HoleKind::Label => "label".to_owned(),
        HoleKind::Target | HoleKind::Url => "target".to_owned(),
        HoleKind::Text => format!("text{index}"),
        HoleKind::Attribute | HoleKind::Opaque => format!("value{index}"),
    }
}

fn piece(piece: &Piece, token_index: usize) -> String {
    match piece {
        Piece::Text(text) => ruby::string(text),
        Piece::Content(index) => format!("[:content, {index}]"),
        Piece::Attribute(name, index) => format!("[:attribute, {index}, {}]", ruby::string(name)),
        Piece::Token => format!("[:html, {token_index}]"),
    }
}
