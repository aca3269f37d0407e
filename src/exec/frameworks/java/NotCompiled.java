package playmark;

/** Thrown by a method that could not be compiled. */
public final class NotCompiled extends Error {
    private static final long serialVersionUID = 1;
    /** The problem of the first that was thrown in the current test, which may have caught it. */
    static volatile String thrown;

    public NotCompiled(String problem) {
        if (thrown == null) {
            thrown = problem;
        }
    }
}
