# 30 products with 3 variants each, 30 customers, and 40 paid orders of 2 to 5 items.
require "active_support/testing/time_helpers"
require "spree/testing_support/factory_bot"

Spree::TestingSupport::FactoryBot.add_paths_and_load!

clock = Object.new.extend(ActiveSupport::Testing::TimeHelpers)
clock.travel_to Time.utc(2026, 1, 5, 9)
srand 1

Spree::Core::Engine.load_seed

FactoryBot.create(:admin_user, email: "admin@example.com", password: "benchmark", spree_api_key: "benchmark")

size = FactoryBot.create(:option_type, name: "size", presentation: "Size")
sizes = %w[Small Medium Large].map { FactoryBot.create(:option_value, option_type: size, name: _1.downcase, presentation: _1) }
categories = FactoryBot.create(:taxonomy, name: "Categories")

variants = %w[Bag Cap Apron Shirt Jacket Scarf].flat_map do |kind|
  taxon = FactoryBot.create(:taxon, name: kind.pluralize, taxonomy: categories, parent: categories.root)

  %w[Canvas Linen Cotton Wool Denim].flat_map do |material|
    price = rand(10..69) + 0.99
    product = FactoryBot.create(
      :product, name: "#{material} #{kind}", price:, option_types: [size], taxons: [taxon],
      description: "A #{kind.downcase} in #{material.downcase}, cut & sewn to last."
    )
    product.set_property("Material", material)
    sizes.map { FactoryBot.create(:variant, product:, price:, option_values: [_1]) }
  end
end

customers = (1..30).map do |n|
  address = FactoryBot.create(:address, name: "Customer #{n}")
  FactoryBot.create(:user, email: "customer#{n}@example.com", password: "benchmark", bill_address: address, ship_address: address)
end

shared = {store: Spree::Store.default, stock_location: Spree::StockLocation.first, shipping_method: FactoryBot.create(:shipping_method)}

(1..40).each do |n|
  clock.travel 3.hours
  user = customers[n % customers.size]
  items = variants.sample(5 - (n - 1) % 4).map { {variant: _1, price: _1.price, quantity: rand(1..3)} }

  order = FactoryBot.create(
    (n % 3 == 0) ? :shipped_order : :order_ready_to_ship,
    number: format("R%09d", n), user:, bill_address: user.bill_address, ship_address: user.ship_address,
    line_items_attributes: items, shipment_cost: 5, **shared
  )
  order.recalculate
end
