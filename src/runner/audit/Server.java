package playmark;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/**
 * Runs a program that holds mutants over and over, so that Java starts only once. Each run loads the program's
 * classes anew, so no static field outlives it. The argument is the main class, and server.rs describes the
 * requests and the replies.
 */
public final class Server {
    static final Map<String, byte[]> classes = new HashMap<>();
    static final Path FOLDER = Paths.get(".");
    static volatile int status;

    static final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("playmark.")) return Class.forName(name);
            byte[] code = classes.computeIfAbsent(name, Server::codeOf);
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }
    }

    static final class BoundedOutput extends ByteArrayOutputStream {
        final long most;

        BoundedOutput(long most) {
            this.most = most;
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (count > most) throw new Probe.Exit(-25);
            super.write(bytes, start, length);
        }
    }

    static byte[] codeOf(String name) {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) return null;
            ByteArrayOutputStream code = new ByteArrayOutputStream();
            byte[] part = new byte[8192];
            for (int length; (length = file.read(part)) > 0; ) code.write(part, 0, length);
            return code.toByteArray();
        } catch (IOException unreadable) {
            return null;
        }
    }

    static byte[] readBytes(DataInputStream stream) throws IOException {
        byte[] bytes = new byte[(int) stream.readLong()];
        stream.readFully(bytes);
        return bytes;
    }

    static List<byte[]> readList(DataInputStream stream) throws IOException {
        List<byte[]> list = new ArrayList<>();
        for (long left = stream.readLong(); left > 0; left--) list.add(readBytes(stream));
        return list;
    }

    static void writeBytes(DataOutputStream stream, byte[] bytes) throws IOException {
        stream.writeLong(bytes.length);
        stream.write(bytes);
    }

    static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static void write(Path path, byte[] bytes) throws IOException {
        Files.createDirectories(path.toAbsolutePath().getParent());
        Files.write(path, bytes);
    }

    /** Each entry comes before the folder that holds it. */
    static Path[] entries() throws IOException {
        try (Stream<Path> all = Files.walk(FOLDER)) {
            return all.sorted(Comparator.reverseOrder()).toArray(Path[]::new);
        }
    }

    static void runMain(String mainClass, String[] arguments) {
        try {
            Method main = new FreshLoader().loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
            status = 0;
        } catch (ReflectiveOperationException | Error failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            status = cause instanceof Probe.Exit ? ((Probe.Exit) cause).status : 1;
        }
    }

    public static void main(String[] mainClass) throws IOException, InterruptedException {
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        Set<Path> before = new HashSet<>(Arrays.asList(entries()));
        Map<Path, byte[]> data = new HashMap<>();
        for (Path path : before) {
            boolean isCode = path.toString().endsWith(".class") || path.toString().endsWith(".java");
            if (Files.isRegularFile(path) && !isCode) data.put(path, Files.readAllBytes(path));
        }
        Properties properties = System.getProperties();
        while (true) {
            Probe.mutant = (int) requests.readLong();
            Probe.fuel = requests.readLong();
            // Compiling and collecting use processor time too, so only the wall limit is applied.
            requests.readLong();
            long wallMillis = requests.readLong(), mostOutput = requests.readLong();
            String[] arguments = readList(requests).stream().map(Server::text).toArray(String[]::new);
            List<byte[]> given = readList(requests), wanted = readList(requests);
            for (int i = 0; i < given.size(); i += 2) write(Paths.get(text(given.get(i))), given.get(i + 1));
            BoundedOutput stdout = new BoundedOutput(mostOutput), stderr = new BoundedOutput(mostOutput);
            System.setIn(new ByteArrayInputStream(readBytes(requests)));
            System.setOut(new PrintStream(stdout, true, "UTF-8"));
            System.setErr(new PrintStream(stderr, true, "UTF-8"));
            System.setProperties((Properties) properties.clone());
            Arrays.fill(Probe.counts, 0);

            Thread run = new Thread(() -> runMain(mainClass[0], arguments), "main");
            run.start();
            run.join(wallMillis);
            if (run.isAlive()) Runtime.getRuntime().halt(1);

            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream reply = new DataOutputStream(bytes);
            reply.writeLong(status);
            writeBytes(reply, stdout.toByteArray());
            writeBytes(reply, (stderr.toString("UTF-8") + Probe.report()).getBytes(StandardCharsets.UTF_8));
            for (byte[] name : wanted) {
                Path path = Paths.get(text(name));
                if (Files.isRegularFile(path)) writeBytes(reply, Files.readAllBytes(path));
                else reply.writeLong(-1);
            }
            for (Path path : entries()) {
                if (!before.contains(path)) Files.delete(path);
            }
            for (Map.Entry<Path, byte[]> file : data.entrySet()) write(file.getKey(), file.getValue());
            writeBytes(replies, bytes.toByteArray());
            replies.flush();
        }
    }
}
