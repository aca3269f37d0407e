package playmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory. Every edit keeps each line where it was. */
final class Source extends SimpleJavaFileObject {
    private static final int MOST_ROUNDS = 12;

    final String path;
    final boolean isStaffs;
    private String text;
    private int rounds;
    private final TreeMap<Integer, Map.Entry<Integer, String>> edits = new TreeMap<>();

    Source(Path file, boolean isStaffs) throws IOException {
        super(file.toUri(), Kind.SOURCE);
        this.path = file.toString();
        this.isStaffs = isStaffs;
        text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replace("\ufeff", "");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** Takes effect at {@link #applyEdits}. Of two that overlap, the one that starts first is made. */
    void replace(long start, long end, String replacement) {
        edits.putIfAbsent((int) start, Map.entry((int) end, replacement));
    }

    /** An edit may bring a new error, so there must be an end to them. */
    boolean mayBeMended() {
        return rounds < MOST_ROUNDS;
    }

    /** Returns whether the text changed. */
    boolean applyEdits() {
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, Map.Entry<Integer, String>> edit : edits.entrySet()) {
            if (edit.getKey() >= copied) {
                edited.append(text, copied, edit.getKey()).append(edit.getValue().getValue());
                copied = edit.getValue().getKey();
                edited.append(text.substring(edit.getKey(), copied).replaceAll("[^\n]", ""));
            }
        }
        rounds += edits.isEmpty() ? 0 : 1;
        edits.clear();
        String before = text;
        text = edited.append(text, copied, text.length()).toString();
        return !text.equals(before);
    }
}
