class ItemsController < ApplicationController
  set_current_tenant_through_filter
  before_action { set_current_tenant(Shop.find(params[:shop_id])) }
  before_action(except: %i[index create]) { @item = Item.friendly.find(params[:id]) }
  around_action { |_, action| I18n.with_locale(params.fetch(:locale, :en), &action) }

  def index
    @items = Item.i18n.order(:name)
  end

  def create = respond(Item.create(item_params))

  def update = respond(@item.tap { |item| item.update(item_params) })

  def destroy = respond(@item.destroy)

  private

  def respond(item) = item.errors.any? ? render(json: item.errors, status: 422) : redirect_to(shop_items_path)

  def item_params = params.expect(item: %i[code name])
end
