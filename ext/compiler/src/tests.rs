//! What the compiler emits. `spec/folding_spec.rb` checks what that Ruby does.

mod builders;
mod inference;
mod parameters;
mod properties;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::emit::{FileOutput, Output};
use crate::site::{Fold, HoleKind, Outcome};
use crate::{Cancellation, Facts, Plan, definition_digests, from_json};

fn facts(ruby: &str, scope: &Value) -> Facts {
    facts_of("a.rb", ruby, scope)
}

fn facts_of(name: &str, ruby: &str, scope: &Value) -> Facts {
    let facts = json!({
        "sources": [{"name": name, "scope": "", "ruby": ruby, "first_line": 1}],
        "scopes": {"": scope},
        "route_helpers": ["post_path"],
        "elements": ["p", "br"],
        "settings": {"buttons": 5},
    });
    from_json(facts.to_string().as_bytes()).expect("the facts are well formed")
}

fn open_scope() -> Value {
    json!({"blocked_passes": {}, "overrides": {}})
}

/// `record` stands in for Rails.
fn emit(facts: Facts, record: impl Fn(&Fold) -> String) -> Output<'static> {
    let plan = Box::leak(Box::new(Plan::new(facts, &Cancellation::default())));
    let sites = plan.files.iter().flat_map(|file| &file.sites);
    let recordings = sites.filter_map(|site| match &site.outcome {
        Outcome::Folded(fold) => Some((fold.id(), Some(record(fold)))),
        _ => None,
    });
    plan.emit(&recordings.collect())
}

/// Markup with each marker where its hole allows.
fn fitting_markup(fold: &Fold) -> String {
    let holes = fold
        .holes
        .iter()
        .enumerate()
        .map(|(index, hole)| match hole.kind {
            HoleKind::Content => format!("<i>roundhouse{index}hole0</i>"),
            _ => format!("<i a=\"roundhouse{index}hole0\">"),
        });
    let token = fold.token.iter();
    let token = token.map(|_| format!("roundhouse{}hole0", fold.holes.len()));
    let answers = (fold.holes.len()..).take(fold.answers.len());
    let answers = answers.map(|index| format!("<i a=\"roundhouse{index}hole0\">"));
    holes.chain(token).chain(answers).collect()
}

fn compile(ruby: &str) -> FileOutput<'static> {
    emit(facts(ruby, &open_scope()), fitting_markup)
        .files
        .remove(0)
}

fn lower(ruby: &str) -> String {
    compile(ruby).lowered.expect("something is folded")
}

fn site_methods(ruby: &str, recorded: &str) -> String {
    let sites = emit(facts(ruby, &open_scope()), |_| recorded.to_owned()).sites;
    let body = sites.lines().filter_map(|line| line.strip_prefix("    "));
    body.collect::<Vec<_>>().join("\n")
}

fn report(file: &FileOutput<'_>) -> String {
    let lines = file.sites.iter().map(|site| {
        let reason = site.what.reason.as_ref().map_or("-", |reason| &reason.code);
        format!("{} {:?} {reason}: {}", site.line, site.what.tier, site.call)
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn keeps_the_original_call_as_the_fallback() {
    assert_snapshot!(lower(r#"link_to post.title, post, class: "btn""#), @r#"(::Roundhouse::Sites.link_to_1a368e65f9a2(self, _rh1 = (post.title), _rh2 = (post)) or link_to _rh1, _rh2, class: "btn")"#);
}

#[test]
fn folds_calls_inside_holes_once() {
    assert_snapshot!(lower("content_tag(:div, link_to(a, b))"), @r"(::Roundhouse::Sites.content_tag_dcfb67713251(self, _rh1 = ((::Roundhouse::Sites.link_to_9bbe297ad987(self, _rh2 = (a), _rh3 = (b)) or link_to(_rh2, _rh3)))) or content_tag(:div, _rh1))");
}

#[test]
fn calls_the_receiver_of_an_element_before_its_arguments() {
    assert_snapshot!(lower("tag.br\ntag.p(text)"), @r"
    (::Roundhouse::Sites.tag_8450aa7736e0(self) or tag.br)
    (::Roundhouse::Sites.tag_08bb87167aed((_rh1 = tag; self), _rh2 = (text)) or _rh1.p(_rh2))
    ");
}

#[test]
fn keeps_lines_and_multibyte_text() {
    assert_snapshot!(lower("é = '☃'; link_to é, # label\n  '/b',\n  id: @id\nlast"), @r"
    é = '☃'; (::Roundhouse::Sites.link_to_5e65f7d6fcad(self, _rh1 = (é), _rh2 = ('/b'), _rh3 = (@id)) or link_to _rh1, # label
      _rh2,
      id: _rh3)
    last
    ");
}

#[test]
fn adds_the_spaces_that_the_original_did_not_need() {
    assert_snapshot!(lower("valid?tag.br, 2\nlink_to\"#{a}\", b"), @r##"
    valid? (::Roundhouse::Sites.tag_8450aa7736e0(self) or tag.br), 2
    (::Roundhouse::Sites.link_to_9bbe297ad987(self, _rh1 = ("#{a}"), _rh2 = (b)) or link_to _rh1, _rh2)
    "##);
}

#[test]
fn avoids_names_that_the_file_uses() {
    assert_snapshot!(lower("_rh1 = 1; content_tag(:p, _rh1)"), @r"_rh1 = 1; (::Roundhouse::Sites.content_tag_60488ce106cb(self, _rh2 = (_rh1)) or content_tag(:p, _rh2))");
}

#[test]
fn writes_a_site_method_for_an_element() {
    let recorded = r#"<p id="roundhouse1hole0" title="it&#39;s">roundhouse0hole0</p>"#;
    assert_snapshot!(site_methods(r#"content_tag :p, a, id: b, title: "it's""#, recorded), @r#"
    CONTENT_TAG = Runtime::Tags::PATH.site_guard(:content_tag)
    CONTENT_TAG_CA5618B44368 = Native::Markup.new('<p', [:attribute, 1, 'id'], ' title="it&#39;s">', [:content, 0], '</p>')
    def self.content_tag_ca5618b44368(view, content, value1)
      return unless CONTENT_TAG.covers?(view)
      CONTENT_TAG.verified(CONTENT_TAG_CA5618B44368.fill(content, value1)) { view.content_tag(:p, content, id: value1, title: +"it's") }
    end
    "#);
}

#[test]
fn writes_a_site_method_for_a_button() {
    let recorded = r#"<form action="roundhouse0hole0"><button>a</button>roundhouse1hole0</form>"#;
    assert_snapshot!(site_methods("button_to 'a', post, method: :delete", recorded), @r"
    BUTTON_TO = Runtime::Buttons::PATH.site_guard(:button_to)
    BUTTON_TO_25B906F06F77 = Native::Markup.new('<form', [:attribute, 0, 'action'], '><button>a</button>', [:html, 1], '</form>')
    def self.button_to_25b906f06f77(view, target)
      return unless BUTTON_TO.covers?(view) && Runtime::Buttons.settings(view) == 5 && Runtime::Links.target?(target)
      url = view.__send__(:url_for, target)
      token = Runtime::Buttons.token(view, url, 'delete')
      Runtime::StandIn.finish(BUTTON_TO, BUTTON_TO_25B906F06F77.fill(url, token), view, url, token) { |rails| rails.button_to(+'a', target, method: :delete) }
    end
    ");
}

#[test]
fn quotes_text_that_ruby_would_interpret() {
    assert_snapshot!(site_methods(r"tag.p('#{a}\\')", "<p>#{a}\\\n\0'</p>"), @r#"
    TAG = Runtime::Tags::PATH.site_guard(:tag)
    TAG_0BFBD887F84C = Native::Markup.new("<p>\#{a}\\\n\u{0}'</p>")
    def self.tag_0bfbd887f84c(view)
      return unless TAG.covers?(view)
      TAG.verified(TAG_0BFBD887F84C.fill()) { view.tag.p(+"\#{a}\\") }
    end
    "#);
}

#[test]
fn shares_a_site_method_among_equal_calls() {
    let file = compile("link_to a, b\nlink_to c.d, '/e'\nlink_to a, b, id: 1");
    let methods: Vec<_> = file.sites.iter().map(|site| &site.what.method).collect();
    assert_eq!(methods[0], methods[1]);
    assert_ne!(methods[0], methods[2]);
}

#[test]
fn says_why_each_call_is_not_folded() {
    let file = compile(
        "link_to(a) { b }
link_to a, b, options
link_to a, b, method: verb
link_to(*arguments)
link_to a, action: :new
button_to a, b, authenticity_token: c
button_to a, b, form: {class: c}
content_tag name, a
tag.p(a, escape: false)
tag.p(data: {a: [1]})
tag.p(id:)
tag.p(
  a.b)
tag.p(a, id: 'roundhouse0hole0')
defined?(tag.br)
other.link_to a, b
post_path(a)",
    );
    assert!(file.lowered.is_none());
    assert_snapshot!(report(&file), @r"
    1 Specialised block: link_to(a) { b }
    2 Specialised computed-arguments: link_to a, b, options
    3 Specialised computed-arguments: link_to a, b, method: verb
    4 Specialised unusual-arguments: link_to(*arguments)
    5 Specialised unusual-arguments: link_to a, action: :new
    6 Specialised unusual-arguments: button_to a, b, authenticity_token: c
    7 Specialised computed-arguments: button_to a, b, form: {class: c}
    8 Specialised computed-arguments: content_tag name, a
    9 Specialised unusual-arguments: tag.p(a, escape: false)
    10 Specialised computed-arguments: tag.p(data: {a: [1]})
    11 Specialised computed-arguments: tag.p(id:)
    12 Specialised several-lines: tag.p(
    14 Specialised varying-markup: tag.p(a, id: 'roundhouse0hole0')
    17 Specialised -: post_path(a)
    ");
}

#[test]
fn refuses_markup_whose_markers_are_not_where_they_belong() {
    for recorded in [
        "<p></p>",
        "<p>roundhouse0hole0roundhouse0hole0</p>",
        "<p id=\"roundhouse0hole0\"></p>",
        "<p id=\"a roundhouse0hole0\"></p>",
    ] {
        let facts = facts("content_tag :p, a", &open_scope());
        let file = emit(facts, |_| recorded.to_owned()).files.remove(0);
        assert_eq!(
            report(&file),
            "1 Specialised varying-markup: content_tag :p, a"
        );
    }
}

#[test]
fn obeys_overrides_and_blocked_passes() {
    let reason = |code| json!({"code": code, "message": ""});
    let scope = json!({"blocked_passes": {"tags": reason("off")}, "overrides": {"link_to": reason("overridden")}});
    let output = emit(
        facts("tag.br\nlink_to a, b\nbutton_to a, b", &scope),
        fitting_markup,
    );
    assert_snapshot!(report(&output.files[0]), @r"
    1 Kept off: tag.br
    2 Specialised overridden: link_to a, b
    3 Folded -: button_to a, b
    ");
}

#[test]
fn reads_encoding_comments_as_ruby_does() {
    for (comment, is_folded) in [
        ("# encoding: utf-8", true),
        ("# -*- coding: UTF-8; mode: ruby -*-", true),
        ("# Helpers for encoding text", true),
        ("#\n#\n# encoding: binary", true),
        ("# encoding: binary", false),
        ("\u{feff}# coding: binary", false),
        ("#!/bin/ruby\n# vim: set fileencoding=euc-jp :", false),
    ] {
        let file = compile(&format!("{comment}\ntag.br"));
        assert_eq!(file.lowered.is_some(), is_folded, "{comment}");
    }
}

#[test]
fn lists_the_names_that_a_local_would_change() {
    let file = compile("tag.br\nsize -1\nplain\nwrapped(1)");
    assert_eq!(Vec::from_iter(file.shadowing), ["size", "tag"]);
}

#[test]
fn reports_a_syntax_error_with_its_line() {
    let file = compile("tag.br\n1 + )\n");
    assert_eq!(file.error.map(|error| error.line), Some(2));
    assert!(file.lowered.is_none());
}

#[test]
fn names_the_field_of_unusable_facts() {
    let error = from_json::<Facts>(br#"{"sources": [{"name": 1}]}"#).unwrap_err();
    assert!(error.to_string().contains("sources[0].name"), "{error}");
}

#[test]
fn digests_a_definition_without_its_comments_or_layout() {
    let digest = |ruby: &str| definition_digests(ruby.as_bytes()).remove(0).2;
    let original = digest("class A\n  def a\n    '#'\n  end\nend");
    assert_eq!(original, digest("class A\ndef a # why\n\n'#'\nend\nend"));
    assert_ne!(original, digest("class A\n  def a\n    '#!'\n  end\nend"));
}
