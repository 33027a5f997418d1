//! Calls on a form's builder, and on Jbuilder.

use insta::assert_snapshot;
use serde_json::json;

use super::{
    compile, emit, facts, facts_of, fitting_markup, lower, open_scope, report, site_methods,
};

#[test]
fn reads_the_builder_before_the_arguments() {
    assert_snapshot!(lower("f.text_field :title, class: wide"), @r"(case _rh1 = ::Roundhouse::Sites.text_field_49178cba7483(_rh2 = f, _rh3 = (wide)) when :as_written then _rh2.text_field :title, class: _rh3 else _rh1 end)");
}

#[test]
fn writes_a_site_method_for_a_label() {
    let recorded =
        r#"<label class="roundhouse0hole0" for="roundhouse2hole0">roundhouse1hole0</label>"#;
    assert_snapshot!(site_methods("f.label :title, class: wide", recorded), @r"
    LABEL = Runtime::BuilderCalls.helper(:label)
    LABEL_66B9886F320B = Native::Markup.new('<label', [:attribute, 0, 'class'], [:attribute, 2, 'for'], '>', [:content, 1], '</label>')
    def self.label_66b9886f320b(form, value0)
      field = LABEL.start(form, 0, :title) or return :as_written
      caption = field.caption
      field.finish(LABEL_66B9886F320B.fill(value0, caption, field.id)) { [caption, class: value0] }
    end
    ");
}

#[test]
fn says_why_a_field_is_not_folded() {
    let file = compile(
        "f.text_field name
f.text_field :a, options
f.text_field :a, index: 1
f.text_field :a, placeholder: true
f.label(:a) { b }
f.label :a, ' '
f.submit data: {disable_with: b}
f
  .label :a",
    );
    assert!(file.lowered.is_none());
    assert_snapshot!(report(&file), @r"
    1 Specialised -: f.text_field name
    2 Specialised computed-arguments: f.text_field :a, options
    3 Specialised unusual-arguments: f.text_field :a, index: 1
    4 Specialised unusual-arguments: f.text_field :a, placeholder: true
    5 Specialised block: f.label(:a) { b }
    6 Specialised unusual-arguments: f.label :a, ' '
    7 Specialised unusual-arguments: f.submit data: {disable_with: b}
    8 Specialised unusual-syntax: f
    ");
}

#[test]
fn leaves_fields_specialised_while_folding_them_is_blocked() {
    let scope = json!({"blocked_passes": {"builder_calls": {"code": "switched-off", "message": ""}}, "overrides": {}});
    let file = emit(facts("f.text_field :a", &scope), fitting_markup)
        .files
        .remove(0);
    assert_eq!(report(&file), "1 Specialised -: f.text_field :a");
}

#[test]
fn folds_keys_in_jbuilder_templates_alone() {
    let ruby =
        "json.(post, :id, :draft?)\njson.url link\njson.set! 'a', []\njson.b c: 1\njson.d { e }";
    assert!(compile(ruby).lowered.is_none());

    let output = emit(
        facts_of("a.json.jbuilder", ruby, &open_scope()),
        fitting_markup,
    );
    assert_snapshot!(output.files[0].lowered.as_deref().unwrap_or_default(), @r"
    (::Roundhouse::Sites.extract_b7d8553ee8a0(_rh1 = json, _rh2 = (post)) or _rh1.(_rh2, :id, :draft?))
    (::Roundhouse::Sites.key_343e93d777db(_rh3 = json, _rh4 = (link)) or _rh3.url _rh4)
    (::Roundhouse::Sites.set_cdb8ff043f68(_rh5 = json, _rh6 = ([])) or _rh5.set! 'a', _rh6)
    json.b c: 1
    json.d { e }
    ");
    assert_snapshot!(output.sites.lines().skip(5).collect::<Vec<_>>().join("\n").trim_start(), @r"
    def self.extract_b7d8553ee8a0(json, object)
          return unless Runtime::JbuilderKeys.extracts?(json, object)
          json._roundhouse_set(:id, object.id)
          json._roundhouse_set(:'draft?', object.draft?)
          [:id, :'draft?']
        end

        def self.key_343e93d777db(json, value)
          return unless Runtime::JbuilderKeys.sets?(json, value) && !Native.has_method?(json, :url)
          json._roundhouse_set(:url, value)
        end

        def self.set_cdb8ff043f68(json, value)
          return unless Runtime::JbuilderKeys.sets?(json, value)
          json._roundhouse_set(+'a', value)
        end
      end
    end
    ");
}
