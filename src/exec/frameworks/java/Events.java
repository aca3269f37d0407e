package playmark;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What the harness asks for, and the lines that answer it. `judge/unit/events.rs` reads them. */
final class Events {
    static final String CLASSES = ".playmark-tests/classes";
    /** The top-level classes of staff's files, one to a line. */
    static final String TEST_CLASSES = CLASSES + "/tests.txt";
    private static final int MOST_TEXT = 4000;

    final long outputLimit;
    /** If there are none, every test that can be found is run. */
    final List<String> names = new ArrayList<>();
    final List<String> staffFiles = new ArrayList<>();
    final List<String> workFiles = new ArrayList<>();
    private final String token;
    private final FileOutputStream channel = new FileOutputStream(FileDescriptor.out);

    /** Reads the plan: a token, a limit, and then lines that each start with a letter for their list. */
    Events() throws IOException {
        BufferedReader plan = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        token = plan.readLine();
        outputLimit = Long.parseLong(plan.readLine());
        for (String line = plan.readLine(); line != null; line = plan.readLine()) {
            (line.startsWith("n") ? names : line.startsWith("s") ? staffFiles : workFiles).add(line.substring(1));
        }
    }

    byte[] line(Map<String, ?> event) {
        return ("\n" + token + json(event) + "\n").getBytes(StandardCharsets.UTF_8);
    }

    synchronized void send(byte[] line) {
        try {
            channel.write(line);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(1);
        }
    }

    void send(Map<String, ?> event) {
        send(line(event));
    }

    /** Sends a last line, and ends the process without waiting for any thread. */
    synchronized void finish(byte[] line) {
        send(line);
        Runtime.getRuntime().halt(0);
    }

    void finish(String event) {
        finish(line(Map.of("event", event)));
    }

    /** A problem that is already JSON, because it was compiled into a test. */
    static final class Json {
        final String text;

        Json(String text) {
            this.text = text;
        }
    }

    /** The result is also a Java literal, if the value is a string. */
    static String json(Object value) {
        if (value instanceof Json) {
            return ((Json) value).text;
        }
        if (value instanceof Map) {
            StringJoiner members = new StringJoiner(",", "{", "}");
            for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
                members.add(json(member.getKey()) + ":" + json(member.getValue()));
            }
            return members.toString();
        }
        if (!(value instanceof String)) {
            return String.valueOf(value);
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : ((String) value).toCharArray()) {
            if (letter == '"' || letter == '\\') {
                quoted.append('\\').append(letter);
            } else if (letter == '\n' || letter == '\r') {
                quoted.append(letter == '\n' ? "\\n" : "\\r");
            } else if (letter < ' ') {
                quoted.append(String.format("\\u%04x", (int) letter));
            } else {
                quoted.append(letter);
            }
        }
        return quoted.append('"').toString();
    }

    static String clipped(String text) {
        return text == null ? "" : text.substring(0, Math.min(text.length(), MOST_TEXT));
    }
}
