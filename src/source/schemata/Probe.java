package playmark;

/** The switch and the counters of a Java program that holds mutants. */
public final class Probe {
    public static int mutant;
    static long fuel;
    static final long[] counts = new long[1 << 15];
    /** Whether many runs share this Java machine, so that none may end it. */
    static final boolean IS_SHARED = java.lang.System.getenv("PLAYMARK_MUTANT") == null;

    static {
        if (!IS_SHARED) {
            mutant = Integer.parseInt(java.lang.System.getenv("PLAYMARK_MUTANT"));
            fuel = Long.parseLong(java.lang.System.getenv("PLAYMARK_FUEL"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> java.lang.System.err.print(report())));
        }
    }

    /** Ends one run. */
    static final class Exit extends Error {
        private static final long serialVersionUID = 1;
        final int status;

        Exit(int status) {
            super(null, null, false, false);
            this.status = status;
        }
    }

    /** Takes the place of java.lang.System in a call of exit. */
    public static final class System {
        public static void exit(int status) {
            if (IS_SHARED) throw new Exit(status & 255);
            java.lang.System.exit(status);
        }
    }

    public static void turn() {
        if (++counts[0] > fuel) throw new Exit(-6);
    }

    public static void at(int site) {
        turn();
        counts[site]++;
    }

    public static boolean test(int site, boolean mirrored, boolean outcome) {
        at(site + (mirrored ? 2 : 0) + (outcome ? 1 : 0));
        return outcome;
    }

    static String report() {
        if (mutant != 0) return "";
        StringBuilder text = new StringBuilder("\nplaymark-sites:");
        for (int site = 0; site < counts.length; site++) {
            if (counts[site] > 0) text.append(' ').append(site).append(' ').append(counts[site]);
        }
        return text.toString();
    }
}
