package playmark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the tests that {@link Compile} has compiled, and tells the harness of each one as it goes. */
public final class Run implements TestExecutionListener {
    private static final int MOST_PRINTED = 2000;

    private final Events events = new Events();
    private final List<String> testClasses = Files.readAllLines(Path.of(Events.TEST_CLASSES));
    private final Problems problems = new Problems(testClasses);
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private long printedCount;
    private volatile String current = "";
    private int threads;

    private Run() throws IOException {}

    public static void main(String[] arguments) throws IOException {
        new Run().run();
    }

    private void run() {
        // Made now, while there is memory for it.
        byte[] outOfMemory = events.line(Map.of("event", "memory-limit"));
        Selection.want(events.names);
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
        PrintStream complaints = System.err;
        takeStandardStreams();
        String[] patterns = testClasses.stream().map(name -> Pattern.quote(name) + "(\\$.*)?").toArray(String[]::new);
        PostDiscoveryFilter wanted = test -> FilterResult.includedIf(Selection.isWanted(Selection.nameOf(test.getUniqueId().toString())));
        try {
            LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
                    .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(Events.CLASSES))))
                    .filters(ClassNameFilter.includeClassNamePatterns(patterns), wanted)
                    .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true")
                    .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                    .configurationParameter("junit.jupiter.testclass.order.default", "org.junit.jupiter.api.ClassOrderer$ClassName")
                    .build(), this);
        } catch (OutOfMemoryError error) {
            events.finish(outOfMemory);
        } catch (RuntimeException | LinkageError error) {
            error.printStackTrace(complaints);
            Runtime.getRuntime().halt(1);
        }
        events.finish("done");
    }

    /** Nothing that the tests print can then be taken for a result. */
    private void takeStandardStreams() {
        OutputStream counted = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                printed.write(bytes, start, Math.max(0, Math.min(length, MOST_PRINTED - printed.size())));
                printedCount += length;
                if (printedCount > events.outputLimit) {
                    events.finish("output-limit");
                }
            }
        };
        PrintStream stream = new PrintStream(counted, true, StandardCharsets.UTF_8) {
            @Override
            public void close() {}
        };
        System.setOut(stream);
        System.setErr(stream);
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    /** Java is ending, so something has called `System.exit`. */
    private void reportExit() {
        for (StackTraceElement[] calls : Thread.getAllStackTraces().values()) {
            for (StackTraceElement call : calls) {
                if (call.getClassName().equals("java.lang.Runtime") && call.getMethodName().equals("exit") && current != null) {
                    Map<String, Object> problem = problems.at(calls, false);
                    problem.put("kind", "exit");
                    end(current, problem);
                    events.finish("again");
                }
            }
        }
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        String name = Selection.nameOf(test.getUniqueId());
        if (Selection.isWanted(name)) {
            current = name;
            printed.reset();
            printedCount = 0;
            threads = Thread.activeCount();
            events.send(Map.of("event", test.isTest() ? "start" : "load", "name", name));
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        String name = Selection.nameOf(test.getUniqueId());
        if (Selection.isWanted(name)) {
            end(name, new HashMap<>(Map.of("kind", "skipped", "message", Events.clipped(reason))));
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String name = Selection.nameOf(test.getUniqueId());
        String notCompiled = NotCompiled.thrown;
        boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
        if (!Selection.isWanted(name) || (passed && !test.isTest())) {
            return;
        }
        NotCompiled.thrown = null;
        current = null;
        if (notCompiled != null) {
            events.send(Map.of("event", "end", "name", name, "problem", new Events.Json(notCompiled)));
        } else if (passed) {
            events.send(Map.of("event", "end", "name", name));
        } else {
            boolean isSkipped = result.getStatus() == TestExecutionResult.Status.ABORTED;
            Map<String, Object> problem = problems.of(result.getThrowable().orElseGet(AssertionError::new), isSkipped);
            if (name.endsWith("]")) {
                problem.put("row", Events.clipped(test.getDisplayName()));
            }
            end(name, problem);
            // A test that gave up on a thread leaves it running, where it would slow the others.
            if (Thread.activeCount() > threads) {
                events.finish("again");
            }
        }
    }

    private void end(String name, Map<String, Object> problem) {
        String text = printed.toString(StandardCharsets.UTF_8);
        problem.put("printed", printedCount > MOST_PRINTED ? text.substring(0, text.lastIndexOf('\n') + 1) + "..." : text);
        events.send(Map.of("event", "end", "name", name, "problem", problem));
    }
}
