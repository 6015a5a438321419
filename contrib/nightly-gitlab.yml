# A nightly campaign for GitLab. Copy it into .gitlab-ci.yml, add a pipeline schedule, and set the variable
# SPIRV_FUZZ_URL to where your copy of spirv-fuzz is cloned from.
spirv-fuzz:
  image: rust:1.95
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  timeout: 2h
  resource_group: spirv-fuzz
  before_script:
    # Replace this by the build of the compiler under test. Validate with a current spirv-val.
    - apt-get update && apt-get install --yes spirv-tools gdb
    - cargo install --locked --git "$SPIRV_FUZZ_URL" spirv-fuzz-cli
  script:
    - spirv-fuzz campaign --target spirv-opt --time 1h --out run/ --junit junit.xml
  cache:
    key: spirv-fuzz
    paths: [run/]
    when: always
  artifacts:
    when: always
    paths: [run/]
    reports:
      junit: junit.xml
