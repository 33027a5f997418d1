# frozen_string_literal: true

require "support/request_lanes"

RSpec.describe "an action" do
  include RequestLanes

  let(:tower) { [/Rescue#process_action/, /Callbacks#process_action/, /BasicImplicitRender#send_action/] }

  def payloads(routes, path)
    heard = []
    listener = ->(name, *, payload) { heard << [name, payload.transform_values { |value| (Hash === value || !value.respond_to?(:headers)) ? value : value.class }.except(:headers, :exception_object)] }
    ActiveSupport::Notifications.subscribed(listener, /\A(start_processing|process_action)\./) { exchange(routes, env_for(path)) }
    heard.map { |name, payload| [name, payload.keys, payload.except(:view_runtime, :db_runtime)] }
  end

  it "runs after its callbacks, in the format that they leave" do
    [ActionController::Base, ActionController::API].each do |base|
      routes = routes_to(base) do
        before_action { request.format = :json if params[:as] }
        def show = render(plain: formats.inspect)

        def silent = nil
      end
      expect(same_exchange(routes, "/show?as=1", skipping: tower).body).to eq "[:json]"
      expect(same_exchange(routes, "/show", "HTTP_ACCEPT" => "text/csv, text/x-odd, text/plain").body).to eq "[:csv, :text]"
      expect(same_exchange(routes, "/silent", :method => "POST", "HTTP_ACCEPT" => "application/json").status).to eq 204
    end
  end

  it "tells subscribers what Rails tells them, when it answers, raises and throws" do
    routes = routes_to do
      def show = head(:created)

      def missing = raise(ActiveRecord::RecordNotFound)

      def leave = throw(:out, [401, {}, []])
    end
    catching = ->(env) { catch(:out) { routes.call(env) } }
    statuses = %w[/show/1 /missing /leave].map { |path| kept { payloads(catching, path) }.last.last[:status] }
    expect(statuses).to eq [201, 404, nil]
  end

  it "keeps an override in front, and goes through one that lies below" do
    marking = Module.new { private def process_action(*) = super.tap { response.headers["x-mark"] = "seen" } }
    in_front = routes_to { [include(marking), define_method(:show) { head :ok }] }
    expect(header(same_exchange(in_front, "/show", skipping: tower), "x-mark")).to eq "seen"

    layered = Class.new(ActionController::Metal) do
      [marking, *ActionController::API::MODULES].each { |mod| include mod }
      abstract!
    end
    expect(header(same_exchange(routes_to(layered) { def show = head(:ok) }, "/show"), "x-mark")).to eq "seen"
  end

  it "goes through a controller's own `send_action`" do
    routes = routes_to do
      def show = head(:ok)

      private def send_action(*) = super.tap { response.headers["x-mark"] = "sent" }
    end
    expect(header(same_exchange(routes, "/show", skipping: tower.first(2)), "x-mark")).to eq "sent"
  end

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
      expect(same_exchange(routes, "/plain", skipping: [/#negotiate_mime/, /Collector#response/]).body).to eq "page text/html"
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
