# frozen_string_literal: true

module Roundhouse
  # How the versions differ in parameters and assignment.
  module RailsVersion
    # Whether there is `expect`, and a list of permitted names tells an array of hashes from a hash.
    #: () -> bool
    def self.explicit_arrays? = from?(8, 0)

    # Whether `permit` leaves nested values as they are in the parameters that it reads. Before, it converted them there.
    #: () -> bool
    def self.permit_copies_nested_values? = from?(8, 0)
  end
end
