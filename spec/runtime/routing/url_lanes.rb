# frozen_string_literal: true

require "support/plain_app"
require "roundhouse/rspec"

# For cases that a scene cannot serve: whole requests, and URLs made outside any request.
module UrlLanes
  # Both lanes give this answer, and the lowered lane wrote its URLs without Rails' formatter.
  def expect_page(request, body, status: 200)
    expect(request).to respond_identically_when_lowered.with_status(status).with_body(body)

    visit = -> { Roundhouse::Compare::Journey.new(request).call(Roundhouse::Compare::Browser.new) }
    expect(Roundhouse.stock { paths_written_by_rails(&visit) }).to be_positive
    expect(paths_written_by_rails(&visit)).to eq(0)
  end

  def expect_urls(expected, &urls)
    expect(Roundhouse.stock(&urls)).to eq(expected)
    expect(paths_written_by_rails { expect(urls.call).to eq(expected) }).to eq(0)
  end

  def paths_written_by_rails(&)
    count = 0
    TracePoint.new(:call) { count += 1 }.enable(target: ActionDispatch::Journey::Format.instance_method(:evaluate), &)
    count
  end

  def with_relative_url_root(root, &)
    Rails.application.routes.instance_variable_get(:@config).with(relative_url_root: root, &)
  end
end
