# The programs that give a verdict, other than the linters with a spec in tools/.
#
# job         test, lint, types, format, coverage, or chore for one whose removal is only listed
# starts      a pattern for the start of its command line; the rest are its arguments
# extensions  the types of file that it checks; none if that is not known
# tests       a pattern for the paths that it collects unless told otherwise
# foreign     a pattern for the text of a file that belongs to another runner
# operands    what its operands are: a path syntax, `only` for a name filter, or `command`
# variable    a variable that holds more arguments
# configs     FILE or FILE#PREFIX, of which the first in a directory counts. FILE is a pattern, and
#             PREFIX starts the runner's keys. With a closing `?`, the file counts without such keys.
# variants    the same for configs that stand beside that one
# inherits    true if a nested config adds to the one above it
# role        `extra` if it takes no tests from another runner; `subtracts` if it only leaves some out
# defaults    the values of settings that are not given
# reach       by key, a pattern for the path and text of the only files that it bears on
# settings    by effect (see SettingEffect) and path syntax (see PathSyntax). An item lists the
#             spellings of one setting, as patterns: flags start with a dash, and end in `=` if they
#             take a value.

jest:
  job: test
  starts: "jest|(react-scripts|craco|rescripts) test|vue-cli-service test:unit"
  extensions: &js [js, jsx, mjs, cjs, ts, tsx, mts, cts, vue, svelte]
  tests: '(^|/)__tests__/|[./](test|spec)\.[cm]?[jt]sx?$'
  foreign: &browser '@playwright/test|\bcy\.\w+\('
  operands: regex
  configs: ['jest\.config\.([cm]?[jt]s|json)', 'package\.json#jest.']
  variants: ['jest[.-](?!config\.\w+$)([\w.-]*config[\w.-]*\.[cm]?[jt]s|[\w.-]+\.json)']
  settings:
    names glob: [testMatch --testMatch=]
    names regex: [testRegex --testRegex=]
    roots glob: [roots --roots=]
    roots regex: ['--testPathPatterns?=']
    base: [rootDir --rootDir=]
    projects glob: [projects --projects=]
    exclude regex: [testPathIgnorePatterns --testPathIgnorePatterns=, modulePathIgnorePatterns --modulePathIgnorePatterns=]
    only: [testNamePattern -t= --testNamePattern= --test-name-pattern=, --selectProjects=]
    skip: [--ignoreProjects=]
    lax: [updateSnapshot -u --updateSnapshot --update-snapshot, onlyChanged -o --onlyChanged --lastCommit --changedSince=, onlyFailures -f --onlyFailures, --findRelatedTests, --no-coverage]
    empty: [passWithNoTests --passWithNoTests]
    idle: [--listTests, --showConfig, --watch --watchAll, --clearCache]
    status: [testFailureExitCode --testFailureExitCode=]
    floor: ['coverageThreshold\..*']
    counting: [collectCoverage --coverage --collectCoverage]
    counted glob: [collectCoverageFrom --collectCoverageFrom=]
    uncounted regex: [coveragePathIgnorePatterns --coveragePathIgnorePatterns=]
    stub: ['moduleNameMapper\..*']
    listed: [-c= --config=, testResultsProcessor, testRunner, runner, filter, --shard=, --coverageThreshold=]
    patience: [testTimeout --testTimeout=]
    other: [-w= --maxWorkers= --reporters= --coverageDirectory= --coverageReporters= --outputFile= --env= --cacheDirectory=]

vitest:
  job: test
  starts: "vitest( run)?(?! (watch|dev|bench|list|init)\\b)"
  extensions: *js
  tests: '\.(test|spec)\.[cm]?[jt]sx?$'
  foreign: *browser
  operands: part
  configs: ['vitest\.config\.[cm]?[jt]s#test.?', 'vite\.config\.[cm]?[jt]s#test.']
  variants: ['vitest[.-](?!config\.\w+$)[\w.-]*config[\w.-]*\.[cm]?[jt]s#test.']
  settings:
    names glob: [include, includeSource]
    roots glob: [--dir=]
    base: [root -r= --root=, dir]
    projects glob: [projects, workspace]
    exclude glob: [exclude --exclude=]
    only: [testNamePattern -t= --testNamePattern=, --project=]
    lax: [update -u --update, changed --changed, dangerouslyIgnoreUnhandledErrors --dangerouslyIgnoreUnhandledErrors, allowOnly --allowOnly, --no-coverage, 'typecheck\.ignoreSourceErrors']
    empty: [passWithNoTests --passWithNoTests]
    idle: [-w --watch]
    strict: ['typecheck\.enabled --typecheck', 'expect\.requireAssertions']
    floor: ['coverage\.(thresholds\.(.*\.)?)?(lines|branches|functions|statements|100) --coverage\.thresholds\.\w+=']
    counting: ['coverage\.enabled --coverage --coverage\.enabled']
    counted glob: ['coverage\.include --coverage\.include=']
    uncounted glob: ['coverage\.exclude --coverage\.exclude=']
    stub: ['alias\..*']
    listed: [-c= --config=, --shard=]
    patience: [testTimeout --testTimeout=, retry --retry=]
    other: ['--reporter= --outputFile.*= --pool= --environment= --mode= --maxWorkers= --bail= --coverage\.(provider|reporter)=']

mocha:
  job: test
  starts: "_?mocha|ts-mocha"
  extensions: *js
  tests: '(^|/)tests?/|\.(test|spec)\.[cm]?[jt]sx?$'
  foreign: *browser
  operands: glob
  configs: ['\.mocharc\.(c?js|ya?ml|jsonc?)', 'package\.json#mocha.']
  settings:
    names glob: [spec]
    roots glob: [--spec=]
    exclude glob: [ignore exclude --ignore= --exclude=]
    only: [grep -g= --grep=, fgrep -f= --fgrep=]
    lax: [invert -i --invert, pass-on-failing-test-suite passOnFailingTestSuite --pass-on-failing-test-suite]
    idle: [dry-run dryRun --dry-run, -w --watch]
    strict: [forbid-only forbidOnly --forbid-only, forbid-pending forbidPending --forbid-pending, recursive --recursive, fail-zero --fail-zero]
    listed: [--config=]
    patience: [timeout -t= --timeout=, retries --retries=]
    other: [-r= --require= -R= --reporter= -O= --reporter-options?= -u= --ui= --file= --extension= --loader= --import= -j= --jobs= -s= --slow=]

node:test:
  job: test
  starts: "(node|tsx)(?=( \\S+)* --test( |$))"
  extensions: *js
  tests: '(^|/)test/|(^|[-_./])test\.[cm]?[jt]s$|(^|/)test-[^/]*$'
  operands: glob
  settings:
    only: [--test-name-pattern=]
    skip: [--test-skip-pattern=]
    lax: [--test-only, --test-update-snapshots]
    floor: ['--test-coverage-(lines|branches|functions)=']
    other: [--test -r= --require= --import= --loader= --test-reporter= --test-reporter-destination= --test-concurrency= --test-timeout=]

playwright:
  job: test
  role: extra
  starts: playwright test
  extensions: *js
  tests: '\.(test|spec)\.[cm]?[jt]sx?$'
  foreign: "from [\"'](vitest|@jest/globals|node:test)[\"']"
  operands: regex
  configs: ['playwright\.config\.[cm]?[jt]s']
  variants: ['playwright[.-](?!config\.\w+$)[\w.-]*config[\w.-]*\.[cm]?[jt]s']
  settings:
    names anywhere: [testMatch]
    roots glob: [testDir]
    exclude anywhere: [testIgnore]
    only: [grep -g= --grep=, --project=]
    skip: [grepInvert --grep-invert=]
    lax: [-u --update-snapshots, ignoreSnapshots --ignore-snapshots, --last-failed, --only-changed]
    update: [updateSnapshots]
    empty: [--pass-with-no-tests]
    idle: [--list, --ui]
    strict: [forbidOnly --forbid-only, failOnFlakyTests --fail-on-flaky-tests]
    ceiling: ['expect\.\w+\.(maxDiffPixels|maxDiffPixelRatio|threshold)']
    listed: [-c= --config=, --shard=]
    patience: [timeout --timeout=, retries --retries=]
    other: [-j= --workers= --reporter= --output= --trace=]

nyc:
  job: coverage
  starts: "nyc|c8"
  extensions: *js
  operands: command
  configs: ['\.(nyc|c8)rc(\.json|\.ya?ml)?', '(nyc|c8)\.config\.(c?js|json)', 'package\.json#nyc.', 'package\.json#c8.']
  settings:
    floor: ['(lines|branches|functions|statements|100) --(lines|branches|functions|statements)= --100']
    strict: [check-coverage checkCoverage --check-coverage, all --all]
    counted glob: [include -n= --include=]
    uncounted glob: [exclude -x= --exclude=]
    other: [-r= --reporter= -o= --reports?-dir= --temp-dir.*= --require=]

pytest:
  job: test
  starts: "py\\.?test"
  extensions: [py]
  tests: '(^|/)(test_[^/]*|[^/]*_test|tests)\.py$'
  operands: glob
  variable: PYTEST_ADDOPTS
  configs: ['\.?pytest\.(ini|toml)#pytest.?', 'pyproject\.toml#tool.pytest.ini_options.', 'pyproject\.toml#tool.pytest.', 'tox\.ini#pytest.', 'setup\.cfg#tool:pytest.']
  defaults: {python_classes: Test, python_functions: test}
  settings:
    arguments: [addopts]
    names anywhere: [python_files]
    roots glob: [testpaths]
    exclude glob: [--ignore=]
    exclude star: [--ignore-glob=]
    exclude anywhere: [norecursedirs]
    only: [-k=, -m=]
    prefixes: [python_classes, python_functions]
    skip: [--deselect=]
    lax: [--lf --last-failed, --snapshot-update, --force-regen --regen-all, --no-cov, --noconftest, --suppress-tests-failed-exit-code]
    idle: [--co --collect-only --collectonly, --setup-only --setup-plan, --fixtures, --markers]
    strict: [xfail_strict strict_xfail strict, --doctest-modules]
    errors: [filterwarnings -W=]
    floor: [--cov-fail-under=]
    counting: [--cov]
    listed: [-c=, -o= --override-ini=]
    patience: [--reruns=, timeout --timeout=]
    other: [-n= --numprocesses= --dist= -p= -r= --tb= --color= --maxfail= --durations= --junit-?xml= --cov-report= --cov-config= --basetemp= --rootdir= --import-mode= --log-level= --ds=]

conftest:
  inherits: true
  job: test
  role: subtracts
  extensions: [py]
  configs: ['conftest\.py']
  settings:
    exclude glob: [collect_ignore]
    exclude star: [collect_ignore_glob]
    lax: ['always .*']
    listed: ['sometimes .*']
  # By the function that holds it, what a line of Python does to the verdict.
  code:
    pytest_collection_modifyitems:
      drops tests: 'items\[:\] *= *(?! |sorted|reversed|list\(reversed|\w+ *\+)|items\.(remove|clear|pop)\(|del items'
      skips tests: 'add_marker\(.*(skip|xfail)'
    pytest_ignore_collect: {drops tests: 'return (?!False|None)\S'}
    pytest_(itemcollected|runtest_setup|runtest_call|collectstart): {skips tests: 'pytest\.(skip|xfail)\(|add_marker\(.*(skip|xfail)'}
    pytest_(runtest_makereport|runtest_logreport|runtest_call|pyfunc_call):
      rewrites outcomes: '\.outcome *= *["''](passed|skipped)|\.wasxfail *= |\.excinfo *= *None|force_result\('
    an autouse fixture: {skips tests: 'pytest\.(skip|xfail|importorskip)\('}
    pytest_(pyfunc_call|runtestloop|runtest_protocol): {passes over tests: 'return True'}
    '.*':
      sets the exit status: '\.(exitstatus|testsfailed) *= *(0|[\w.]*OK)\b|\b(sys\.exit|os\._exit)\(0?\)|pytest\.exit\(.*\b0\)'

unittest:
  job: test
  starts: "unittest( discover)?|manage\\.py test|django-admin test"
  extensions: [py]
  tests: '(^|/)test[^/]*\.py$'
  operands: module
  settings:
    roots glob: [-s= --start-directory=]
    names anywhere: [-p= --pattern=]
    only: [-k=, --tag=]
    skip: [--exclude-tag=]
    other: [-t= --settings= --parallel=]

coverage.py:
  job: coverage
  starts: coverage report
  extensions: [py]
  configs: ['\.coveragerc', 'setup\.cfg#coverage:', 'tox\.ini#coverage:', 'pyproject\.toml#tool.coverage.']
  settings:
    floor: ['report\.fail_under --fail-under=']
    counted star: ['(run|report)\.include --include=']
    uncounted star: ['(run|report)\.omit --omit=']
    listed: ['report\.exclude_(lines|also)']

codecov:
  job: coverage
  configs: ['\.?codecov\.ya?ml']
  settings:
    floor: ['coverage\.status\..*\.target']
    ceiling: ['coverage\.status\..*\.threshold']
    lax: ['coverage\.status\..*\.informational']
    "on": ['coverage\.status(\.(project|patch)(\.default)?(\.enabled)?)?']
    uncounted glob: [ignore]

maven:
  inherits: true
  job: test
  starts: "mvn[wd]?(?=( \\S+)* (test|verify|package|install|deploy|integration-test)( |$))"
  extensions: &jvm [java, kt, groovy, scala]
  tests: &surefire '(^|/)src/test/(.*/)?(Test[^/]*|[^/]*(Tests?|TestCase))\.\w+$'
  variable: MAVEN_ARGS
  configs: ['pom\.xml#properties.']
  variants: ['maven\.config']
  settings:
    arguments: [arguments]
    idle: ['skipTests -DskipTests', 'maven\.test\.skip(\.exec)? -Dmaven\.test\.skip(\.exec)?', 'maven\.test\.failure\.ignore -Dmaven\.test\.failure\.ignore -DtestFailureIgnore', -fn --fail-never]
    lax: [skipITs -DskipITs, '(jacoco|checkstyle|pmd|cpd|spotbugs|spotless\.check|enforcer)\.skip -D(jacoco|checkstyle|pmd|cpd|spotbugs|spotless\.check|enforcer)\.skip']
    "on": ['jacoco\.haltOnFailure', '(checkstyle|pmd)\.failOnViolation']
    only: [test -Dtest=, groups -Dgroups=, -pl= --projects=]
    skip: [excludedGroups -DexcludedGroups=, '-Dsurefire\.excludes=']
    patience: ['surefire\.rerunFailingTestsCount -Dsurefire\.rerunFailingTestsCount=']

surefire:
  inherits: true
  job: test
  extensions: *jvm
  tests: *surefire
  configs: ['pom\.xml#maven-surefire-plugin.']
  settings: &mavenTests
    names class: [include]
    exclude class: [exclude]
    lax: [skip, skipTests, skipITs, skipExec, testFailureIgnore]
    only: [test, groups]
    skip: [excludedGroups]
    listed: [phase, excludesFile, includesFile]
    patience: [rerunFailingTestsCount]

failsafe:
  inherits: true
  job: test
  role: extra
  extensions: *jvm
  tests: '(^|/)src/test/(.*/)?(IT[^/]*|[^/]*(IT|ITCase))\.\w+$'
  configs: ['pom\.xml#maven-failsafe-plugin.']
  settings: *mavenTests

jacoco:
  inherits: true
  job: coverage
  extensions: *jvm
  configs: ['pom\.xml#jacoco-maven-plugin.', 'build\.gradle(\.kts)?#jacoco.']
  settings:
    floor: [minimum]
    lax: [skip]
    "on": [haltOnFailure, enabled, failOnViolation]
    uncounted class: ['excludes?']

JVM linters:
  inherits: true
  job: lint
  extensions: *jvm
  configs: ['pom\.xml#lint.', 'build\.gradle(\.kts)?#lint.']
  settings:
    lax: [skip, ignoreFailures]
    "on": [failOnViolation, failOnError, enabled]

gradle:
  inherits: true
  job: test
  starts: "gradlew?(?=( \\S+)* \\S*(?<!-x )\\b([tT]est|check|build)( |$))"
  extensions: *jvm
  tests: '(^|/)src/test/'
  configs: ['build\.gradle(\.kts)?#test.']
  settings:
    names class: [include]
    exclude class: [exclude]
    only: ['includeTestsMatching --tests=', 'include(Tags|Categories|Groups)']
    skip: [excludeTestsMatching, 'exclude(Tags|Categories|Groups)']
    excluded-task: [-x= --exclude-task=]
    lax: [ignoreFailures]
    idle: [-m --dry-run --test-dry-run]
    "on": [enabled, onlyIf]
    patience: [maxRetries]

go test:
  job: test
  starts: "go test|gotestsum( \\S+)*? --|gotestsum|richgo test"
  extensions: [go]
  tests: '_test\.go$'
  operands: package
  variable: GOFLAGS
  settings:
    only: ['--?(test\.)?run=']
    skip: ['--?(test\.)?skip=']
    lax: ['--?(test\.)?short', '--?update']
    idle: ['--?list=', -c, -n]
    count: ['--?count=']
    other: ['--?(tags|timeout|p|parallel|cpu|bench|benchtime|coverprofile|coverpkg|covermode|mod|ldflags|gcflags|o|format|junitfile|vet|exec)=', '--?(v|race|cover|json|failfast)']

cargo test:
  inherits: true
  job: test
  starts: "(cargo|cross)( \\+\\S+)?( hack| miri)? (test|t|nextest run|llvm-cov( nextest)?(?! (report|clean))|tarpaulin)"
  extensions: [rs]
  tests: '\.rs$'
  operands: only
  configs: ['Cargo\.toml']
  variants: ['nextest\.toml']
  reach:
    lib.doctest: '//[/!] *```'
    lib.test: '#\[[\w:]*test'
    bin.test: '^(.*/)?src/(main\.rs|bin/(?s:.*)#\[[\w:]*test)'
    package.autotests: '^(.*/)?tests/'
  settings:
    "on": ['(lib|bin|test)\.test', 'lib\.doctest', 'package\.autotests', 'lib\.harness']
    listed: ['test\.harness']
    only: ['profile\.\w+\.default-filter -E= --filter-expr= --filterset=', -p= --package=, --test=]
    skip: [--skip=, --exclude=]
    lax: [--lib, --bins, --doc, --ignored]
    idle: [--no-run, --list]
    strict: [--workspace --all]
    floor: ['--fail-under.*=']
    patience: ['profile\.\w+\.retries --retries=']
    other: [-F= --features= --target= --target-dir= --manifest-path= --profile= -P= -j= --jobs= --color= --test-threads= -Z= --config= --message-format= --output-path= -o= --out= --bin= --example= --partition= --ignore-filename-regex= --depth= --exclude-features=]

go vet:
  job: lint
  starts: "go vet|staticcheck|golangci-lint( run)?"
  extensions: [go]
  operands: package
  settings:
    status: [--issues-exit-code=]
    lax: [-n --new --new-from-rev=, --disable-all]
    skip: [-D= --disable=]

clippy:
  job: lint
  starts: "cargo( \\+\\S+)?( hack)? clippy"
  extensions: [rs]
  settings:
    required: [-D= --deny=]
    skip: [-A= --allow=]

Python linters:
  job: lint
  starts: "flake8|pylint|pyflakes|pycodestyle|bandit"
  extensions: [py, pyi]
  operands: glob
  settings:
    idle: [--exit-zero]
    skip: [--ignore= --extend-ignore= --disable= -d=]
    floor: [--fail-under=]

Python type checkers:
  job: types
  starts: "(based)?pyright|(ty|pyrefly) check"
  extensions: [py, pyi]

Python formatters:
  job: format
  starts: "(black|isort|ruff format)(?=.* --(check|diff))"
  extensions: [py, pyi]

cargo fmt:
  job: format
  starts: "cargo( \\+\\S+)? fmt(?=.* --check)"
  extensions: [rs]

# Of the rest, only the name is known. A package manager's script is spelled `run NAME` here.
other tests:
  job: test
  starts: >-
    ava|tap|tape|borp|uvu|jasmine|karma start|cypress run|rspec|phpunit|pest|ctest|bats|tox|nox|(bun|deno|dotnet|swift|mix|bazel|zig build|ng|flutter|dart) test|(run|make|just|task|turbo|nx|lerna|npm|pnpm|yarn|rake|hatch|pdm|poe|composer|invoke|mise)(?! (install|i|add|ci|sync)\b)( \S+)*? (\w\S*[:_-])?(tests?|e2e)([:_-]\S*)?|(\S*[_-])?(run)?tests?([_-]\S*)?\.(sh|py|[cm]?[jt]s|rb)

other checks:
  job: lint
  starts: >-
    (pre-commit|prek|lefthook) run|lint-staged|shellcheck|rubocop|xo|standard|hook \S*(lint|test|ruff|clippy|biome|black|pre-commit|type)\S*|(run|make|just|task|turbo|nx|lerna|npm|pnpm|yarn|rake|hatch|pdm|poe|composer|invoke|mise)(?! (install|i|add|ci|sync)\b)( \S+)*? (\w\S*[:_-])?(lint|check|typecheck|verify)([:_-]\S*)?|(\S*[_-])?(lint|check|verify)([_-]\S*)?\.(sh|py|[cm]?[jt]s|rb)

# A hook or an action that is not known is spelled `hook NAME`.
other hooks:
  job: chore
  starts: 'hook \S+'
