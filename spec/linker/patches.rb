# frozen_string_literal: true

# Every style of patch, for the process of an AppCopy. Each changes the probe page, and returns what undoes it.
module Patches
  MARKED = "<i>link</i>"

  def self.url_helper = ActionView::Helpers::UrlHelper

  def self.marking_links = Module.new { def link_to(*) = "<i>link</i>".html_safe }

  def self.mix(target, how, mod = marking_links)
    target.public_send(how, mod)
    -> { mod.instance_methods(false).each { |name| mod.remove_method(name) } }
  end

  def self.add(target, name = :link_to)
    target.define_method(name) { |*| MARKED.html_safe }
    -> { target.remove_method(name) }
  end

  def self.reopen(target, name, &)
    original = target.instance_method(name)
    target.define_method(name, &)
    -> { target.define_method(name, original) }
  end

  def self.each_view
    ProbesController.define_method(:view_context) { super().tap { |view| yield view } }
    -> { ProbesController.remove_method(:view_context) }
  end

  # The patch, and what the page then holds.
  ALL = {
    "reopening the helper" => [-> { reopen(url_helper, :link_to) { |*| MARKED.html_safe } }, MARKED],
    "reopening a method that the helper calls" => [
      -> { reopen(ActionView::Helpers::TagHelper::TagBuilder, :tag_option) { |key, value, _| "#{key}='#{value}'" } }, "class='badge'"
    ],
    "prepending to the helper's module" => [-> { mix(url_helper, :prepend) }, MARKED],
    "prepending to the view" => [-> { mix(ActionView::Base, :prepend) }, MARKED],
    "including in the view" => [-> { mix(ActionView::Base, :include) }, MARKED],
    "including in an app's helper" => [-> { mix(ApplicationHelper, :include) }, MARKED],
    "defining in an app's helper" => [-> { add(ApplicationHelper) }, MARKED],
    "defining in a module that was included empty" => [-> { add(Module.new.tap { |mod| ApplicationHelper.include(mod) }) }, MARKED],
    "defining under a hook that does not call super" => [
      lambda do
        ApplicationHelper.define_singleton_method(:method_added) { |_| }
        add(ApplicationHelper)
      end, MARKED
    ],
    "an alias chain" => [
      lambda do
        url_helper.alias_method(:link_to_without_mark, :link_to)
        url_helper.define_method(:link_to) { |*arguments| link_to_without_mark(*arguments) + "!" }
        -> { url_helper.alias_method(:link_to, :link_to_without_mark) }
      end, "Home</a>!"
    ],
    "an override that calls super" => [-> { mix(url_helper, :prepend, Module.new { def link_to(*) = super + "!" }) }, "Home</a>!"],
    "a singleton method" => [-> { add(ActiveSupport::Inflector.singleton_class, :dasherize) }, "data-_i_link__i_="],
    "extending a module" => [-> { mix(ActiveSupport::Inflector, :extend, Module.new { def dasherize(_) = "dashed" }) }, "data-dashed="],
    "prepending to Object" => [-> { mix(Object, :prepend, Module.new { def to_param = is_a?(Integer) ? "seven" : super }) }, "/articles/seven"],
    "extending each view" => [-> { marking_links.then { |mod| each_view { |view| view.extend(mod) } } }, MARKED],
    "a singleton method on each view" => [-> { each_view { |view| add(view.singleton_class) } }, MARKED],
    "undefining the helper" => [
      lambda do
        ActionView::Base.undef_method(:link_to)
        -> { add(ActionView::Base).call }
      end, nil
    ],
    "replacing a constant" => [
      lambda do
        ActionView::RecordIdentifier.const_set(:JOIN, "+")
        nil # No assignment is Rails' own again.
      end, "featured+article"
    ]
  }.freeze

  def self.observe(undo)
    patched = Inside.visit
    undo&.call
    {patched:, undone: undo && Inside.visit}
  end

  # After the first request, when every cache is warm.
  def self.after_boot
    Inside.visit
    ALL.transform_values { |patch, _| Inside.forked { observe(patch.call) } }
  end

  # Each child patches as an initializer would, and goes on booting. `finish_boot` then ends it.
  def self.before_boot
    Rails.application.config.after_initialize do
      @results = ALL.transform_values do |patch, _|
        reader, @writer = IO.pipe
        pid = fork
        unless pid
          @undo = patch.call
          break
        end
        @writer.close
        JSON.parse(reader.read).tap { Process.wait(pid) }
      end
    end
  end

  def self.finish_boot
    return @results if @results

    @writer.write(JSON.generate(observe(@undo)))
    exit!(true)
  end
end
