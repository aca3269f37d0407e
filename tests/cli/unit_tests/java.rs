//! JUnit. Each run starts Java twice, so the default tests have only the guide's example.

use super::{all_text_under, blessed, failures};

const SHAPE: &str = "package shop;\npublic interface Shape { java.util.List<String> sides(int most); }\n";
const CART: &str = "\
package shop;
public class Cart implements Shape {
    public int twice(int x) { return 2 * x; }
    public static String name() { return \"cart\"; }
    public void refuse() { throw new IllegalStateException(); }
    public int size() { return 0; }
    @Override public java.util.List<String> sides(int most) { return null; }
}
";
const TESTS: &str = "\
package shop;
import static org.junit.jupiter.api.Assertions.*;
import static shop.Cart.name;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
class CartTest {
    Cart cart;
    @BeforeEach void make() { cart = new Cart(); }
    @ParameterizedTest @ValueSource(ints = {1, 2, 3, 4, 5, 6}) void rows(int x) { assertEquals(2 * x, cart.twice(x)); }
    @Test void named() { assertEquals(\"cart\", name()); }
    @Test void refuses() { assertThrows(Throwable.class, () -> cart.refuse()); }
    @Test void sides() { Shape shape = cart; assertNull(shape.sides(1)); }
    @Nested class Empty { @Test void size() { assertEquals(0, cart.size()); } }
    @Disabled @Test void off() {}
    /** A TRAP. */
    static IntStream trapValues() { return IntStream.of(4141); }
    @ParameterizedTest @MethodSource(\"trapValues\") void secret(int x) { assertEquals(2 * x, cart.twice(x)); }
}
";

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn each_fault_in_a_java_class_costs_only_the_tests_that_meet_it() {
    let reference = [("shop/Cart.java", CART), ("shop/Shape.java", SHAPE)];
    let dir = blessed("framework: junit, hidden: secret", &reference, &[("shop/CartTest.java", TESTS)]);
    assert!(dir.read("suite/unit.tests.yaml").ends_with("the reference skips it: shop.CartTest::off\n"));
    dir.run("pack student suite --out copy").exits(0).says("10 visible cases");
    let copy = all_text_under(&dir, "copy").to_lowercase();
    assert!(
        copy.contains("void named") && !["secret", "trap", "4141"].iter().any(|word| copy.contains(word)),
        "{copy}"
    );

    let misnamed =
        CART.replace("name()", "title()").replace("refuse()", "refuse(int why)").replace(" sides(", " side(");
    dir.write("work/shop/Cart.java", misnamed.replace("return 0", "return \"none\""));
    dir.write("work/shop/Test.java", "package shop; class Test {}")
        .write("work/shop/Draft.java", "package shop; class {");
    dir.write("work/shop/Assertions.java", "package shop; class Assertions {}");
    let (run, failed) = failures(&dir);
    assert_eq!(
        failed,
        ["size build-failed", "named wrong-output", "refuses wrong-output", "sides build-failed"]
    );
    run.says("Line 6 of `Cart.java`");

    let endings = "long until = System.nanoTime() + 60_000_000_000L; while (x == 2 && System.nanoTime() < until) {} \
                   if (x == 3) System.exit(0); if (x == 4) return new long[200_000_000].length; if (x == 5) return twice(x);";
    dir.write("work/shop/Cart.java", CART.replace("return 2 * x;", &format!("{endings} return 2 * x;")));
    let (run, failed) = failures(&dir);
    assert_eq!(failed, ["rows[2] timeout", "rows[3] bad-exit", "rows[4] memory-limit", "rows[5] crash"]);
    run.says("At line 3 of `Cart.java`, a method called itself too many times");
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn a_suites_own_jars_come_before_the_machines() {
    let tests = "class ATest { @org.junit.jupiter.api.Test void one() { assert A.one() == 1; } }";
    let dir = blessed(
        "framework: junit",
        &[("A.java", "class A { static int one() { return 1; } }")],
        &[("ATest.java", tests)],
    );
    dir.write("suite/tests/lib/junit-platform-launcher.jar", "no jar");
    dir.expect("harness-error");
    for jar in ["jupiter-api", "jupiter-engine", "platform-launcher", "platform-engine", "platform-commons"] {
        dir.write(
            &format!("suite/tests/lib/junit-{jar}.jar"),
            std::fs::read(format!("/usr/share/java/junit-{jar}.jar")).unwrap(),
        );
    }
    dir.expect("pass");
}
