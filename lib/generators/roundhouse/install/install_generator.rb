# frozen_string_literal: true

require "roundhouse/installation"

module Roundhouse
  module Generators
    # `rails g roundhouse:install`. `Installation` decides the edits; this applies them.
    # @rbs skip
    class InstallGenerator < ::Rails::Generators::Base
      desc "Adds roundhouse's build to the Dockerfile, its check to config/ci.rb, its tree to .gitignore, and an initializer"

      def edit_files
        return say_status(:skip, "undo these edits with your version control", :yellow) if behavior == :revoke

        Installation.new(destination_root).steps.each do |step|
          text = step.text
          text ? create_file(step.path, text, force: true) : say_status(:skip, "#{step.path}: #{step.note}", :yellow)
        end
      end
    end
  end
end
