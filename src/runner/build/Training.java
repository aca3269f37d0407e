import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** It is compiled and never run. It uses what coursework uses, so that javac loads the classes that it needs for that. */
public class Training<T extends Comparable<T>> implements Iterable<T> {
    enum Kind { SMALL, LARGE }

    interface Shape {
        default double area() { return Math.PI * 2.0f; }
    }

    static class Problem extends Exception {
        Problem(String why) { super(why); }
    }

    private static final int LIMIT = 1 << 4;
    private final List<T> items = new ArrayList<>();

    @Override
    public Iterator<T> iterator() {
        return new Iterator<T>() {
            int next;

            public boolean hasNext() { return next < items.size() && !items.isEmpty(); }

            public T next() { return items.get(next++); }
        };
    }

    @SuppressWarnings("unused")
    public static void main(String... arguments) throws Problem {
        Map<String, Integer> counts = new HashMap<>();
        long[][] grid = {{1L, 2}, new long[LIMIT]};
        try (Scanner input = new Scanner(new File("input"))) {
            while (input.hasNext()) counts.merge(input.next(), 1, Integer::sum);
        } catch (IOException | RuntimeException error) {
            throw new Problem("cannot read " + error + '!');
        } finally {
            assert grid != null : "no grid";
        }
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            switch (entry.getKey()) {
                case "stop": break;
                default: grid[0][1] += (long) entry.getValue() % 2 == 0 ? -1 : 1;
            }
        }
        for (int index = 0; index < LIMIT; index++) {
            switch (Kind.values()[index]) {
                case SMALL: continue;
                default: System.out.printf("%d%n", index);
            }
        }
        Predicate<Object> isText = thing -> thing instanceof String;
        var kept = counts.keySet().stream().filter(isText).map(String::trim).collect(Collectors.toList());
        do System.out.println(kept.remove(0)); while (kept.size() > 0);
    }
}
