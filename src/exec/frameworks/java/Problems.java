package playmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes why a test failed, as data for the harness to put into words. */
final class Problems {
    /** Where a stack overflows is chance, so this many of its innermost calls are passed over. */
    private static final int UNSTEADY_CALLS = 50;

    private final List<String> testClasses;
    private final Map<String, Boolean> isCompiledHere = new HashMap<>();
    /** Why a class could not be initialised. Java says so only to the first test that uses it. */
    private final Map<String, Throwable> initialisers = new HashMap<>();

    Problems(List<String> testClasses) {
        this.testClasses = testClasses;
    }

    Map<String, Object> of(Throwable thrown, boolean isSkipped) {
        Throwable error = thrown;
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
            for (StackTraceElement call : error.getStackTrace()) {
                initialisers.putIfAbsent("Could not initialize class " + call.getClassName(), error);
            }
        } else if (error instanceof NoClassDefFoundError) {
            error = initialisers.getOrDefault(error.getMessage(), error);
        }
        Map<String, Object> problem = at(error.getStackTrace(), error instanceof StackOverflowError);
        // `assertThrows` and its like wrap what the student's code threw.
        Throwable inner = error.getCause() != null ? error.getCause() : error.getSuppressed().length > 0 ? error.getSuppressed()[0] : null;
        boolean timedOut = inner != null && inner.getClass().getName().contains("Timeout");
        if (inner != null && !timedOut && !(inner instanceof InterruptedException)) {
            at(inner.getStackTrace(), inner instanceof StackOverflowError).forEach(problem::putIfAbsent);
        }
        problem.put("kind", isSkipped ? "skipped" : error instanceof AssertionError ? "assertion" : "java-exception");
        problem.put("exception", error.getClass().getName());
        problem.put("message", Events.clipped(error.getMessage()));
        StackTraceElement[] calls = error.getStackTrace();
        if (Arrays.stream(calls).anyMatch(call -> call.getClassName().equals("java.util.Scanner"))) {
            problem.put("detail", "java.util.Scanner.");
        }
        return problem;
    }

    /** The innermost line of staff's code among these calls, and the innermost of the student's. */
    Map<String, Object> at(StackTraceElement[] innermostFirst, boolean overflowed) {
        StackTraceElement[] calls = innermostFirst;
        if (overflowed && calls.length > UNSTEADY_CALLS) {
            calls = Arrays.copyOfRange(calls, UNSTEADY_CALLS, calls.length);
            Arrays.sort(calls, Comparator.comparing(StackTraceElement::toString));
        }
        Map<String, Object> places = new HashMap<>();
        for (StackTraceElement call : calls) {
            String top = call.getClassName().split("\\$")[0];
            boolean isOurs = isCompiledHere.computeIfAbsent(top, name -> Files.exists(Path.of(Events.CLASSES, name.replace('.', '/') + ".class")));
            if (isOurs && call.getFileName() != null && call.getLineNumber() > 0) {
                Map<String, Object> place = Map.of("file", call.getFileName(), "line", call.getLineNumber());
                places.putIfAbsent(testClasses.contains(top) ? "test_place" : "student_place", place);
            }
        }
        return places;
    }
}
