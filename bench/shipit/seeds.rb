# 30 stacks. The first is busy: 60 commits, 20 deploys of the older 40, and 10 other tasks.
require "active_support/testing/time_helpers"

clock = Object.new.extend(ActiveSupport::Testing::TimeHelpers)
clock.travel_to Time.utc(2026, 1, 5, 9)

users = (1..8).map do |n|
  Shipit::User.create!(
    name: "Developer #{n}", login: "developer#{n}", email: "developer#{n}@example.com",
    github_id: n, avatar_url: "https://avatars.example.com/u/#{n}"
  )
end

Shipit::ApiClient.create!(name: "Benchmark", creator: users.first, permissions: %w[read:stack deploy:stack])

spec = Shipit::DeploySpec.new(
  "deploy" => {"override" => ["bin/deploy"]},
  "rollback" => {"override" => ["bin/rollback"]},
  "review" => {"checklist" => ["Are the migrations safe to run twice?"]},
  "tasks" => {"restart" => {"action" => "Restart application", "description" => "Restart every server", "steps" => ["bin/restart"]}}
)

stacks = %w[storefront billing search accounts mailer images inventory reports gateway docs].flat_map do |name|
  repository = Shipit::Repository.create!(owner: "example", name:)

  %w[production staging canary].map do |environment|
    repository.stacks.create!(
      environment:, branch: "main", deploy_url: "https://#{name}.#{environment}.example.com", cached_deploy_spec: spec
    )
  end
end

changes = ["Fix rounding in", "Speed up", "Add tests for", "Remove the old", "Escape <tags> & quotes in"]
subjects = ["the cart", "tax rules", "order search", "the export", "sign-in", "price lists", "the audit log"]

stacks.each do |stack|
  busy = stack == stacks.first

  commits = (1..(busy ? 60 : 4)).map do |n|
    clock.travel 7.minutes
    author = users[n % users.size]
    message = "#{changes[n % changes.size]} #{subjects[n % subjects.size]}"
    message = "Merge pull request ##{100 + n} from example/change-#{n}\n\n#{message}" if n % 3 == 0

    commit = stack.commits.create!(
      sha: Digest::SHA1.hexdigest("#{stack.id}-#{n}"), message:, author:, committer: author,
      authored_at: Time.current, committed_at: Time.current, additions: n * 7 % 90, deletions: n * 3 % 40
    )
    %w[ci/tests ci/lint].each do |context|
      state = (context == "ci/tests" && n % 11 == 0) ? "failure" : "success"
      commit.statuses.create!(stack:, context:, state:, description: "Build #{state}", target_url: "https://ci.example.com/#{commit.id}")
    end
    commit
  end

  commits.first(busy ? 40 : 2).each_slice(2).with_index do |(since_commit, until_commit), n|
    clock.travel 20.minutes
    run = {user: users[n % users.size], since_commit:, until_commit:, started_at: 3.minutes.ago, ended_at: Time.current}

    stack.deploys.create!(status: (n % 7 == 3) ? "failed" : "success", **run)
    stack.tasks.create!(status: "success", definition: spec.find_task_definition("restart"), **run) if n.odd?
  end

  stack.update_undeployed_commits_count
end
