# Test mode installs the instrumentation. With monitor mode off and no key, the agent never connects.
production:
  app_name: blog
  test_mode: true
  monitor_mode: false
  host: newrelic.invalid
  log_level: error
  utilization:
    detect_aws: false
    detect_azure: false
    detect_gcp: false
    detect_pcf: false
