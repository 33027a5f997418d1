# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "an action's answer" do
  include RequestLanes

  describe "`rescue_from`" do
    let(:routes) do
      routes_to do
        rescue_from(StandardError) { |error| render plain: "any #{error.class}" }
        rescue_from("NotThere", "IndexError") { render plain: "index" }
        rescue_from KeyError, with: :keyed
        rescue_from(NotImplementedError) { render plain: "later" }

        def fail = raise(params[:with].constantize)

        def caused
          raise NotImplementedError
        rescue NotImplementedError
          raise SecurityError
        end

        private def keyed(error) = render(plain: error.class.name)
      end
    end

    it "takes the last handler that matches the error, or else its cause" do
      paths = [*%w[KeyError StopIteration TypeError].map { |name| "/fail?with=#{name}" }, "/caused"]
      expect(paths.map { |path| same_exchange(routes, path).body }).to eq ["KeyError", "index", "any TypeError", "later"]
      slow = ProbesController.method(:_roundhouse_stock_find_rescue_handler)
      expect(expect_same_outcomes([KeyError.new, SystemExit.new], slow:) { |error| ProbesController.send(:find_rescue_handler, error) }).to eq 1
    end
  end

  describe "`head`" do
    it "gives Rails' status and type" do
      routes = routes_to do
        def answer
          self.content_type = params[:type] if params[:type]
          render plain: "first" if params[:twice]
          head(Integer(params[:status], exception: false) || params[:status].to_sym)
        end
      end
      expect(header(same_exchange(routes, "/answer.json?status=ok", skipping: [/Response#charset=/]), "content-type")).to eq "application/json"
      paths = %w[/answer /answer.csv /answer.odd].product(%w[ok 100 no_content 304 404 unheard_of], ["", "&type=text/x-own", "&twice=1"])
      pages = same_exchanges(routes, paths.map { |path, status, more| ["#{path}?status=#{status}#{more}", {}] })
      expect(pages.map(&:status).uniq).to include(200, 204, 404, nil)
    end

    it "asks for the formats only where there is a body, and keeps a type's parameters" do
      expect(kept { Class.new(ActionController::Metal) { [include(ActionController::Head), define_method(:formats) { head :no_content }] }.action(:formats).call(env_for("/"))[0] }).to eq 204
      Mime::Type.register("text/x-own; v=1", :own)
      expect(header(same_exchange(routes_to { def show = head(:ok) }, "/show.own"), "content-type")).to eq "text/x-own; v=1"
    ensure
      Mime::Type.unregister(:own)
    end
  end

  describe "`respond_to`" do
    let(:routes) do
      routes_to do
        def plain
          self.content_type = params[:type] if params[:type]
          respond_to do |format|
            format.html { render html: "page #{format.format}" }
            format.json { head :created }
            format.csv { |variant| variant.none { render plain: "no variant" } }
            format.text.none { render plain: "inline" }
          end
        end

        def open = respond_to { |format| [format.json { render json: 1 }, format.any { render plain: "any" }] }

        def listed = respond_to(:json) || head(:ok)
      end
    end

    it "takes the branch of the first format without negotiating" do
      expect(same_exchange(routes, "/plain", skipping: [/#negotiate_mime/]).body).to eq "page text/html"
    end

    it "chooses, and refuses, as Rails does" do
      accepts = [nil, "*/*", "application/json", "application/xml, application/json", "text/csv", "text/plain", "image/png", "text/x-odd"]
      paths = %w[/plain /plain.json /plain.odd /plain?type=application/json /open /listed]
      pages = same_exchanges(routes, paths.product(accepts).map { |path, accept| [path, {"HTTP_ACCEPT" => accept}.compact] })
      expect(pages.map(&:body)).to include("no variant", "inline", "any", "1")
      expect(pages.filter_map { |page| page.error&.first }.uniq).to contain_exactly(ActionController::UnknownFormat, ActionController::RespondToMismatchError)
    end
  end
end
