# frozen_string_literal: true

require_relative "crawl"
require_relative "form"

module Roundhouse
  module Compare
    # Sends each kind of form that the visited pages have: emptied, which should be refused, and then filled in.
    class Submissions
      # @rbs @browser: Browser
      # @rbs @sent: Set[Array[untyped]]

      #: (Browser) -> void
      def initialize(browser)
        @browser = browser
        @sent = Set.new
      end

      # Deleting comes last, since other pages may need the record.
      #: (Array[String]) -> void
      def send_from(paths)
        [false, true].each { |deleting| paths.each { |path| send_from_page(path, deleting) } }
      end

      private

      #: (String, bool) -> void
      def send_from_page(path, deleting)
        page = @browser.get(path)
        forms = page.html? ? Form.all(page.body) : [] #: Array[Form]
        forms.each do |form|
          target = Crawl.resolve(@browser.url_for(path), form.action) if form.verb == "POST" && form.deletes? == deleting
          next unless target && @sent.add?([Crawl.kind_of(target), form.signature])

          [form.emptied, form.filled].uniq.each { |values| submit(form, target, values) }
        end
      end

      # The page that it leads to shows the flash.
      #: (Form, String, Hash[String, String]) -> void
      def submit(form, target, values)
        location = @browser.post(target, params: form.encode(values)).location
        following = location && Crawl.resolve(@browser.url_for(target), location)
        @browser.get(following) if following
      end
    end
  end
end
