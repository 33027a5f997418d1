# frozen_string_literal: true

module Roundhouse
  module Audit
    # What the reader can do about each code. docs/check.md has an entry for every one.
    module Codes
      KEPT = {
        "block" => "pass the content as an argument",
        "computed-arguments" => "write the name and the options' keys as literals",
        "several-lines" => "put the computed arguments on the call's first line",
        "varying-markup" => "choose between two calls with literal options",
        "unusual-arguments" => "use the helper's usual form",
        "unusual-syntax" => "give the call parentheses, or a statement of its own",
        "refinements" => "move the refined code to another file",
        "local-variables" => "use local_assigns in place of local_variables",
        "encoding" => "save the file as UTF-8",
        "render-option" => "drop the option, or accept Rails' own renderer for this call",
        "matcher" => "match on a string, `String`, `Integer`, a list of strings or a regexp",
        "unfrozen" => "end config.ru with `run App.freeze.app`",
        "virtual-row" => "write the condition or order as a hash or symbols",
        "dataset-model" => "nothing, unless the model can stand on a table or view",
        "overridden" => "have the override call super from a module of its own, or remove it",
        "unknown-rails" => "update roundhouse",
        "unexpected-behaviour" => "remove the patch that changes this behaviour",
        "switched-off" => "remove the setting",
        "no-pass" => "nothing: this method is Rails' own in every app",
        "too-deep" => "split the expression",
        "too-large" => "split the file"
      }.freeze #: Hash[String, String]

      MISTAKES = {
        "missing-partial" => "correct the name, or add the partial",
        "missing-route" => "correct the name, or draw the route",
        "missing-column" => "correct the name, or dump the schema again",
        "missing-association" => "correct the name, or declare the association",
        "route-arguments" => "pass one argument for each segment",
        "missing-local" => "pass the local, or give it a default",
        "missing-preload" => "add it to `includes` where the list is made",
        "missing-index" => "add an index"
      }.freeze #: Hash[String, String]

      #: (String) -> String?
      def self.help(code) = KEPT[code] || MISTAKES[code]
    end
  end
end
