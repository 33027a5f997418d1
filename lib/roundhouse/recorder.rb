# frozen_string_literal: true

module Roundhouse
  # Gets a fold's text by running Rails' own helper once, with markers for the computed values.
  class Recorder
    # ext/compiler/src/markup.rs finds these in the text.
    #: (Integer) -> String
    def self.marker(index) = "roundhouse#{index}hole0"

    # A literal, as the compiler describes it. The block fills each hole.
    #: (Hash[String, untyped]) { (Integer) -> untyped } -> untyped
    def self.value(node, &hole)
      content = node["value"]
      case node["type"]
      when "hole" then yield content
      when "symbol" then content.to_sym
      when "array" then content.map { |item| value(item, &hole) }
      when "hash", "keywords" then content.to_h { |key, item| [value(key, &hole), value(item, &hole)] }
      else content
      end
    end

    # Nil where the helper raises or warns of a deprecation, since a fold would do neither.
    #: (Hash[String, untyped]) -> String?
    def record(sample)
      view = bare_view(sample["token"])
      arguments = sample["arguments"].map { |argument| Recorder.value(argument) { |index| Recorder.marker(index) } }
      receiver = sample["element"] ? view.tag : view
      receiver = bare_builder(view, arguments.first.to_s, sample["answers"]) if sample["target"] == "form"
      keywords = (sample["arguments"].last&.fetch("type") == "keywords") ? arguments.pop : {}
      html = raising_deprecations { receiver.public_send(sample["element"] || sample["helper"], *arguments, **keywords) }
      html.to_str if html.html_safe? && html.encoding == Encoding::UTF_8 && html.valid_encoding?
    rescue StandardError, ScriptError
      nil
    end

    private

    # Rails' modules alone. Whatever the app overrides is the guards' concern, at run time.
    #: (Integer?) -> untyped
    def bare_view(token)
      view = Object.new.extend(::ActionView::Helpers::FormHelper, ::ActionView::Helpers::FormTagHelper, ::ActionView::Helpers::UrlHelper)
      view.define_singleton_method(:url_for) { |target| target }
      view.define_singleton_method(:token_tag) { |*, **| Recorder.marker(token) } if token
      # A fold checks the settings that reflection read from this class, so it must be recorded under those.
      %i[button_to_generates_button_tag prepend_content_exfiltration_prevention].each do |setting|
        view.define_singleton_method(setting) { ::ActionView::Base.empty.__send__(setting) }
      end
      view
    end

    # Its field's name, id and value are markers.
    #: (untyped, String, Hash[String, Integer]) -> untyped
    def bare_builder(view, attribute, answers)
      name, id, value = answers.values_at("name", "id", "value").map { |index| index && Recorder.marker(index) }
      view.define_singleton_method(:field_name) { |*, **| name }
      view.define_singleton_method(:field_id) { |*, **| id }
      ::ActionView::Helpers::FormBuilder.new("record", Runtime::Forms::Field::Answers.new(attribute, [value]), view, {})
    end

    #: () { () -> untyped } -> untyped
    def raising_deprecations
      deprecator = ::ActionView.deprecator
      behavior, silenced = deprecator.behavior, deprecator.silenced
      deprecator.behavior, deprecator.silenced = :raise, false
      yield
    ensure
      deprecator.behavior, deprecator.silenced = behavior, silenced
    end
  end
end
