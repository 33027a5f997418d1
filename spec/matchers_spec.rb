# frozen_string_literal: true

require "support/plain_app"
require "active_support/testing/time_helpers"
require "roundhouse/minitest"
require "roundhouse/rspec"

RSpec.describe "the matchers" do
  include ActiveSupport::Testing::TimeHelpers

  let(:article) { Article.first }
  let(:new_comment) { {submit_form: "/articles/#{article.id}", params: {"comment[commenter]" => "Ada", "comment[body]" => "A fine article."}} }

  # A journey that shows an article whose title comes from the block.
  def retitled
    lambda do |browser|
      Article.where(id: article.id).update_all(title: yield)
      browser.get("/articles/#{article.id}.json")
    end
  end

  let(:two_faced) { retitled { Roundhouse.status.linked? ? "lowered" : "stock" } }

  describe "respond_identically_when_lowered" do
    def fail_with(message) = raise_error(RSpec::Expectations::ExpectationNotMetError, message)

    it "passes for a page with a CSRF token and a session cookie" do
      expect(get: "/articles/new").to respond_identically_when_lowered.with_status(:ok).with_body(/authenticity_token/)
    end

    it "passes with events compared" do
      expect(get: "/articles").to respond_identically_when_lowered(events: true).with_status(200)
    end

    it "passes when both lanes raise alike" do
      expect(get: "/articles/0").to respond_identically_when_lowered.with_status(404)
    end

    it "sends params and headers" do
      expect(get: "/articles", headers: {"Accept" => "application/json"}).to respond_identically_when_lowered.with_body(start_with("[{"))
      expect(get: "/articles", params: {format: "json"}).to respond_identically_when_lowered.with_body(start_with("[{"))
      expect(get: "/articles", as: :json).to respond_identically_when_lowered.with_body(start_with("[{"))
    end

    it "keeps cookies and data from one request of a list to the next" do
      expect([new_comment, {get: "/articles/#{article.id}"}])
        .to respond_identically_when_lowered.with_body(include("A fine article.", "successfully created"))
    end

    it "leaves the data, the job queue and the cable as they were" do
      expect { expect(new_comment).to respond_identically_when_lowered.with_status(302) }.not_to change {
        [Comment.count, ActiveJob::Base.queue_adapter.enqueued_jobs.size, ActionCable.server.pubsub.broadcasts("article_#{article.id}").size]
      }
    end

    it "sees the test's own transaction, and leaves it open" do
      Article.transaction do
        article.update!(title: "Not committed")
        expect(get: "/articles").to respond_identically_when_lowered.with_body(/Not committed/)
        expect(Article.first.title).to eq "Not committed"
        raise ActiveRecord::Rollback
      end
      expect(Article.first.title).not_to eq "Not committed"
    end

    it "starts from the test's clock, and gives the clock and the random source back" do
      travel_to(Time.utc(2001, 2, 3)) do
        expect(retitled { Time.now.utc.iso8601 }).to respond_identically_when_lowered.with_body(/2001-02-03T00:00:00Z/)
        expect(Time.now).to eq Time.utc(2001, 2, 3)
      end
      expect([Time.method(:now), Time.method(:new), SecureRandom.method(:gen_random)].map { _1.source_location.to_s }).not_to include(/roundhouse\/compare/)
    end

    it "shows the first difference" do
      expect { expect(two_faced).to respond_identically_when_lowered }.to fail_with(/the body differs.*stock \|.*"stock".*lowered \|.*"lowered"/m)
    end

    it "catches a difference that shows only on the second lowered run" do
      lowered_runs = 0
      late = retitled { (Roundhouse.status.linked? && (lowered_runs += 1) > 1) ? "late" : "steady" }
      expect(late).not_to respond_identically_when_lowered
    end

    it "fails both ways on an unstable page" do
      runs = 0
      unstable = retitled { "run #{runs += 1}" }
      expect { expect(unstable).to respond_identically_when_lowered }.to fail_with(/differs between two stock runs/)
      expect { expect(unstable).not_to respond_identically_when_lowered }.to fail_with(/differs between two stock runs/)
    end

    it "fails both ways when nothing is linked" do
      Roundhouse.stock do
        expect { expect(get: "/articles").to respond_identically_when_lowered }.to fail_with(/Nothing is linked/)
        expect { expect(get: "/articles").not_to respond_identically_when_lowered }.to fail_with(/Nothing is linked/)
      end
    end

    it "fails when the lanes agree on the wrong response" do
      expect { expect(get: "/artcles").to respond_identically_when_lowered.with_status(200) }.to fail_with(/status should match 200, and it is 404/)
    end

    {
      "/articles" => /expected a request such as/, {get: "/", post: "/"} => /expected a request such as/,
      {get: "/", param: {}} => /unknown option :param/, [] => /at least one request/, {get: "/", as: :xml} => /takes only :json/
    }.each do |request, message|
      it "rejects #{request.inspect}" do
        expect { expect(request).to respond_identically_when_lowered }.to raise_error(ArgumentError, message)
      end
    end
  end

  describe "assert_identical_when_lowered" do
    let(:test) { Minitest::Test.new("example") }

    it "counts as an assertion and returns the response" do
      expect(test.assert_identical_when_lowered(get: "/articles", as: :json)).to have_attributes(status: 200, body: start_with("[{"))
      expect(test.assertions).to eq 1
    end

    it "shows the first difference" do
      expect { test.assert_identical_when_lowered(two_faced) }.to raise_error(Minitest::Assertion, /the body differs/)
    end
  end
end
