# frozen_string_literal: true

require_relative "../../rails_version"
require_relative "../requests/env"
require_relative "../shared/strings"

module Roundhouse
  module Runtime
    module Middleware
      # `request.remote_ip`. Rails parses each address once to validate it, and again for every trusted proxy.
      # Client-IP and Forwarded, and so the check for spoofing, stay Rails' own.
      module RemoteIps
        GET_IP = "ActionDispatch::RemoteIp::GetIp"

        module Proxies
          # Without Client-IP there is no spoofing to check for. With no proxy's header either, the answer is the peer, trusted or not.
          #: () -> untyped
          def calculate_ip
            env = @req.env if STEPS.covers?(self) && REQUEST.covers?(@req) && FORWARDING.covers?(@req)
            peer = env["REMOTE_ADDR"] if env && !env["HTTP_CLIENT_IP"] && !env["HTTP_FORWARDED"]
            return _roundhouse_stock_calculate_ip unless Native.ipv4?(peer) && RemoteIps.networks?(@proxies)

            header = env["HTTP_X_FORWARDED_FOR"]
            found = header ? RemoteIps.nearest_untrusted(header, peer, @proxies) : peer.dup
            PATH.verified(found) { _roundhouse_stock_calculate_ip } || _roundhouse_stock_calculate_ip
          end

          private

          #: (Array[untyped]) -> Array[untyped]
          def filter_proxies(ips)
            return _roundhouse_stock_filter_proxies(ips) unless PATH.active? && @proxies.instance_of?(Array) && ips.all? { |ip| Native.ipv4?(ip) }

            untrusted = ips.reject do |ip|
              address = RemoteIps.parse(ip)
              @proxies.any? { |proxy| proxy === (Native.class_of(proxy).equal?(::IPAddr) ? address : ip) }
            end
            PATH.verified(untrusted) { _roundhouse_stock_filter_proxies(ips) }
          end
        end

        # Rails' is given a list from 8.1, and the header itself before.
        module List
          private

          #: (Array[untyped]) -> Array[untyped]
          def sanitize_ips(ips) = (PATH.active? && ips.all? { |ip| Native.ipv4?(ip) }) ? ips : _roundhouse_stock_sanitize_ips(ips)
        end

        module Header
          private

          #: (untyped) -> Array[untyped]
          def ips_from(header) = (PATH.active? && Native.ipv4?(header)) ? [header.dup] : _roundhouse_stock_ips_from(header)
        end

        PATH = Linker::FastPath.new(:remote_ips) #: Linker::FastPath
        PATH.replaces GET_IP, with: Proxies
        PATH.replaces GET_IP, with: RailsVersion.sanitizes_ip_lists? ? List : Header
        watching = {"IPAddr" => %i[initialize === to_range]}
        PATH.assumptions.expects("IPAddr is Ruby's own", watching:) do
          file, = Object.const_source_location(:IPAddr)
          watching.fetch("IPAddr").all? { |name| ::IPAddr.instance_method(name).source_location&.first == file }
        end

        STEPS = PATH.guard({GET_IP => %i[ips_from filter_proxies]}, chains: {sanitize_ips: [GET_IP]}) #: Linker::Guard
        REQUEST = Requests::Env.guard(PATH, {
          "ActionDispatch::Request" => %i[remote_addr client_ip x_forwarded_for], "Rack::Request::Helpers" => %i[forwarded_for]
        }) #: Linker::Guard
        FORWARDING = PATH.guard(
          {}, chains: %i[forwarded_priority get_http_forwarded split_header split_authority wrap_ipv6].to_h { |name| [name, %w[Rack::Request::Helpers]] }
        ) #: Linker::Guard

        # Rails tests every address, though only the last that is untrusted counts. That shows only to a proxy of the app's own kind.
        #: (untyped, String, untyped) -> String?
        def self.nearest_untrusted(header, peer, proxies)
          return unless Strings.ascii?(header)
          return unless RailsVersion.rack2? || ::Rack::Request.forwarded_priority.include?(:x_forwarded)

          hops = header.split(", ")
          return if hops.empty? || !hops.all? { |hop| Native.ipv4?(hop) }

          (hops.reverse << peer.dup).find { |hop| !trusted?(parse(hop), proxies) } || hops.first
        end

        # Any other kind of proxy is the app's own code, which must be asked.
        #: (untyped) -> bool
        def self.networks?(proxies) = proxies.instance_of?(Array) && proxies.all? { |proxy| Native.class_of(proxy).equal?(::IPAddr) }

        #: (IPAddr, Array[IPAddr]) -> bool
        def self.trusted?(address, proxies) = proxies.any? { |proxy| proxy === address }

        #: (String) -> IPAddr
        def self.parse(text) = ::IPAddr.new(text.split(".").inject(0) { |number, byte| (number << 8) | byte.to_i }, ::Socket::AF_INET)

        private_class_method :trusted?
      end
    end
  end
end
