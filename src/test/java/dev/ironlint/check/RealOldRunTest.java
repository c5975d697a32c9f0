package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** `baseline: true` around real test runners and build tools. */
@Tag("real")
class RealOldRunTest extends InProject {
  @BeforeEach
  void equip() {
    RealTools.equipWith(box, "linters");
    box.write(".gitignore", "node_modules\n.venv\ntarget\n__pycache__\n.pytest_cache\n");
  }

  private void atTheStop(String command) {
    check(command, "baseline", true, "on", List.of("stop"), "timeout_secs", 120);
    box.commit();
  }

  @ParameterizedTest
  @ValueSource(strings = {".venv", "../outside"})
  void pytestWithAnEditableInstall(String environment) {
    box.write("src/shop/__init__.py", "def price():\n    return 1\n");
    box.write(
        "tests/test_shop.py",
        "from shop import price\n\ndef test_price():\n    assert price() == 1\n\ndef test_old():\n    assert object() is None\n");
    box.sh(
        "python3 -m venv --without-pip --system-site-packages "
            + environment
            + "; echo $PWD/src > $(echo "
            + environment
            + "/lib/*/site-packages)/shop.pth");
    atTheStop(
        environment.equals(".venv")
            ? "PYTHONPATH=tests .venv/bin/python -m pytest"
            : box.project.resolveSibling("outside") + "/bin/python -m pytest");

    claude.edit(
        "tests/test_shop.py", "def test_price", "def test_more():\n    pass\n\ndef test_price");
    assertSilent(claude.stop());
    claude.edit("src/shop/__init__.py", "1", "22");

    Result held = claude.stop();
    assertObjects(held, "def test_price():", "assert 22 == 1");
    assertThat(held.err()).doesNotContain("test_old", "excuses nothing");
  }

  @Test
  void pytestAsAProgramOfTheVirtualEnvironment() {
    box.write("pytest.ini", "[pytest]\n");
    box.write("src/shop/__init__.py", "PRICE = 1\n");
    box.write(
        "tests/test_shop.py",
        "from shop import PRICE\n\ndef test_price():\n    assert PRICE == 1\n\ndef test_old():\n    assert False\n");
    box.sh(
        "python3 -m venv --without-pip --system-site-packages .venv; echo $PWD/src > $(echo .venv/lib/*/site-packages)/shop.pth");
    box.script(
        ".venv/bin/pytest",
        "#!"
            + box.project
            + "/.venv/bin/python\nimport pytest\nraise SystemExit(pytest.console_main())\n");
    box.policy("checks: {tests: {uses: pytest, timeout_secs: 120}}");
    box.commit();

    claude.edit("src/shop/__init__.py", "PRICE", "TAX = 0\nPRICE");
    assertSilent(claude.stop());

    // Only the index is broken, and the editable install leads to the working tree.
    box.sh("sed -i s/1/22/ src/shop/__init__.py; git add src; sed -i s/22/1/ src/shop/__init__.py");
    Result commit = box.run("check", "--staged");
    assertObjects(commit, "assert 22 == 1");
    assertThat(commit.err()).doesNotContain("test_old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "spec"})
  void nodesTestRunner(String reporter) {
    box.write(
        "a.test.mjs",
        "import test from 'node:test';\nimport assert from 'node:assert';\ntest('old', () => assert.equal(1, 2));\n");
    atTheStop("node --test --test-reporter=" + reporter);

    claude.edit(
        "a.test.mjs",
        "test('old'",
        "test('fine', () => assert.equal(Math.abs(3), 3));\ntest('old'");
    assertSilent(claude.stop());
    claude.edit("a.test.mjs", "), 3)", "), 4)");

    assertObjects(claude.stop(), "fine", "3 == 4");
  }

  @Test
  void clippy() {
    box.write(
        "Cargo.toml", "[package]\nname = \"shop\"\nversion = \"0.1.0\"\nedition = \"2021\"\n");
    box.write(
        "src/lib.rs",
        "pub fn one() -> u8 {\n    return 1;\n}\n\npub fn two() {\n    let spare = 2;\n}\n");
    box.sh("cargo generate-lockfile --offline");
    atTheStop("cargo clippy --offline -- -D warnings");

    claude.edit("src/lib.rs", "return 1;", "1");
    claude.edit("src/lib.rs", "spare", "extra");
    assertSilent(claude.stop());
    claude.edit(
        "src/lib.rs", "pub fn one", "pub fn three() -> u8 {\n    return 3;\n}\n\npub fn one");

    Result held = claude.stop();
    assertObjects(
        held,
        "unneeded `return` statement",
        "--> src/lib.rs:2:5",
        "return 3;",
        "help: remove `return`");
    assertThat(held.err()).doesNotContain("extra");
  }
}
