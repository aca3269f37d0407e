package playmark;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.platform.engine.UniqueId;

/** An extension of JUnit that lets only the tests that were asked for run, down to one row of a parameterised test. */
public final class Selection implements ExecutionCondition, InvocationInterceptor {
    /** Each test that was asked for, and each class and method that holds one. Empty if all are wanted. */
    private static final Set<String> WANTED = new HashSet<>();

    static void want(List<String> names) {
        for (String name : names) {
            WANTED.add(name);
            for (int index = 0; index < name.length(); index++) {
                if (name.startsWith("::", index) || name.startsWith("[", index)) {
                    WANTED.add(name.substring(0, index));
                }
            }
        }
    }

    static boolean isWanted(String name) {
        return WANTED.isEmpty() || name.isEmpty() || WANTED.contains(name);
    }

    /** Such as `shop.CartTest::WhenEmpty::total[2]`. */
    static String nameOf(String uniqueId) {
        StringBuilder name = new StringBuilder();
        for (UniqueId.Segment segment : UniqueId.parse(uniqueId).getSegments()) {
            String value = segment.getValue();
            if (value.startsWith("#")) {
                name.append('[').append(value.substring(1)).append(']');
            } else if (!segment.getType().equals("engine")) {
                name.append(name.length() == 0 ? "" : "::").append(value.split("\\(")[0].replace("$", "::"));
            }
        }
        return name.toString();
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return isWanted(nameOf(context.getUniqueId()))
                ? ConditionEvaluationResult.enabled("asked for")
                : ConditionEvaluationResult.disabled("not asked for");
    }

    @Override
    public void interceptDynamicTest(Invocation<Void> test, DynamicTestInvocationContext unused, ExtensionContext context)
            throws Throwable {
        if (isWanted(nameOf(context.getUniqueId()))) {
            test.proceed();
        } else {
            test.skip();
        }
    }
}
