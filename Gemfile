# frozen_string_literal: true

source "https://rubygems.org"

gemspec

# bin/run sets this when the gems come from Debian 13, which has Rails 7.2 and fewer tools.
debian = ENV["ROUNDHOUSE_GEMS"] == "debian"
rails = debian ? "7.2" : ENV.fetch("ROUNDHOUSE_RAILS", "8.1")
rack = ENV.fetch("ROUNDHOUSE_RACK") { rails.start_with?("7.2") ? "2.2" : "3.2" } # So that the specs run on both of Rack's interfaces.

# fixtures/plain has no Gemfile of its own: it runs on this group.
gem "rails", "~> #{rails}.0"
gem "jbuilder", (rails.start_with?("7.2") && !debian) ? "~> 2.13.0" : ">= 2.12" # One fast path serves only the releases up to 2.13.
gem "rack", "~> #{rack}.0" unless debian
gem "sqlite3"
gem "json", "< 3" unless rails == "8.1" # Earlier releases pass options that json 3 rejects.

# Gems that hook into loading or rendering. Specs require the ones they test.
group :integrations do
  gem "bootsnap"
  gem "haml"
  gem "kaminari"
  gem "slim"

  unless debian
    gem "cancancan"
    gem "deface"
    gem "importmap-rails"
    gem "opentelemetry-instrumentation-active_record"
    gem "opentelemetry-sdk"
    gem "propshaft"
    gem "sprockets-rails"
    gem "turbo-rails"
    gem "view_component"
  end
end

# Drivers for the adapter specs. mysql2 needs a client library to compile, so it has a step of its own in bin/test.
unless debian
  group :adapters do
    gem "mysql2" if ENV["ROUNDHOUSE_MYSQL2"]
    gem "pg"
    gem "trilogy"
  end
end

group :tools do
  gem "minitest"
  gem "rake"
  gem "rspec", "~> 3.13"

  unless debian
    gem "stackprof"
    gem "standard", "~> 1.57"
    gem "steep", "~> 2.1"
  end
end
