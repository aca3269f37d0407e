# Checks each push to a student's repository. Save it as .gitlab-ci.yml.
# PLAYMARK_GIT is a CI/CD variable: the address of playmark's own repository.
check:
  image: rust:1
  variables:
    CARGO_INSTALL_ROOT: $CI_PROJECT_DIR/.tools
  cache:
    paths: [.tools]
  script:
    - test -x .tools/bin/playmark || cargo install --locked --git "$PLAYMARK_GIT" playmark
    - mkdir /tmp/work && git archive HEAD | tar -x -C /tmp/work --exclude suite
    - .tools/bin/playmark check suite --submission /tmp/work --out report
  artifacts:
    when: always
    reports:
      junit: report/junit.xml
