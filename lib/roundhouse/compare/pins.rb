# frozen_string_literal: true

module Roundhouse
  module Compare
    # A clock and a random source that give every lane the same values.
    # The monotonic clock stays real, since timeouts wait on it; Masks hides the durations that it yields.
    class Pins
      # @rbs @now: Rational
      # @rbs @seed: Integer
      # @rbs @random: Random

      UNITS_PER_SECOND = {
        second: 1, millisecond: 10**3, microsecond: 10**6, nanosecond: 10**9,
        float_second: 1.0, float_millisecond: 1e3, float_microsecond: 1e6
      }.freeze #: Hash[Symbol, untyped]
      SEEDS = 1 << 64 #: Integer

      #: (?now: Rational, ?seed: Integer) -> void
      def initialize(now: Time.now.floor(6).to_r, seed: Random.new_seed)
        @now = now
        @seed = seed
        @random = Random.new(seed)
      end

      #: (Patches) -> void
      def install(patches)
        # Not before the app's bundle is set up, which may want other versions of these gems.
        %w[date openssl securerandom].each { |library| require library }

        pin_clock(patches)
        pin_random(patches)
        reseed
      end

      # Each request has its own second and its own stream, so one stray draw does not spoil the pages after it.
      #: [T] () { () -> T } -> T
      def step
        reseed
        yield
      ensure
        @now += 1
        reseed
      end

      # Mail makes message ids and MIME boundaries from the process id.
      #: (Patches) -> void
      def pin_mail(patches)
        patches.replace(::Mail.singleton_class, :random_tag) { @random.bytes(12).unpack1("H*") } if defined?(::Mail::Message)
      end

      private

      #: () -> void
      def reseed
        @random = Random.new(@seed += 1)
        Random.srand(@random.rand(SEEDS))
      end

      #: (?untyped, ?untyped) -> untyped
      def time(time_class = Time, zone = nil)
        zone ? time_class.at(@now, in: zone) : time_class.at(@now)
      end

      #: (Patches) -> void
      def pin_clock(patches)
        patches.replace(Time.singleton_class, :now) { |time_class, options| time(time_class, options&.dig(:in)) }
        patches.replace(::Date.singleton_class, :today) { time.to_date }
        patches.replace(::DateTime.singleton_class, :now) { time.to_datetime }

        new_time = patches.replace(Time.singleton_class, :new) do |time_class, *fields, **options|
          fields.empty? ? time(time_class, options[:in]) : new_time.bind_call(time_class, *fields, **options)
        end

        read_clock = patches.replace(Process.singleton_class, :clock_gettime) do |process, clock, unit|
          scale = UNITS_PER_SECOND[unit || :float_second]
          next read_clock.bind_call(process, clock, unit) unless clock == Process::CLOCK_REALTIME && scale

          scale.integer? ? (@now * scale).floor : @now * scale
        end
      end

      #: (Patches) -> void
      def pin_random(patches)
        {Random => :urandom, ::SecureRandom => :gen_random, ::OpenSSL::Random => :random_bytes}.each do |source, name|
          patches.replace(source.singleton_class, name) { |_, count| @random.bytes(count) }
        end

        # Restoring the old seed would replay numbers that the test suite has already drawn.
        next_seed = Random.rand(SEEDS)
        patches.on_undo { Random.srand(next_seed) }
      end
    end
  end
end
