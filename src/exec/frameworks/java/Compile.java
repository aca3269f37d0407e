package playmark;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles the tests together with a submission, leaving out as little as it can.
 *
 * <p>A method with an error gets a body that throws {@link NotCompiled}. Any other part of the tests with an error
 * is removed, and so is a student's file with any other error. That is repeated until all compiles.
 */
public final class Compile {
    private static final Pattern RESERVED = Pattern.compile("(playmark|java|org\\.junit|org\\.opentest4j)(\\..*)?");

    private final Events events = new Events();
    private final List<Source> sources = new ArrayList<>();
    /** The problem of each class or member that has been left out, by its name. */
    private final Map<String, Map<String, Object>> leftOut = new LinkedHashMap<>();
    private final Map<Source, CompilationUnitTree> units = new LinkedHashMap<>();
    private JavacTask task;
    private SourcePositions positions;

    private Compile() throws IOException {}

    public static void main(String[] arguments) throws IOException {
        new Compile().run();
    }

    private void run() throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null);
        Files.createDirectories(Path.of(Events.CLASSES));
        readSources();
        List<String> options = List.of("-d", Events.CLASSES, "-g", "-parameters", "-proc:none", "-nowarn",
                "-Xmaxerrs", "10000", "-implicit:none", "-sourcepath", Events.CLASSES);
        for (boolean isFirst = true; ; isFirst = false) {
            DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
            task = (JavacTask) compiler.getTask(new StringWriter(), files, said, options, null, sources);
            positions = Trees.instance(task).getSourcePositions();
            units.clear();
            int index = 0;
            for (CompilationUnitTree unit : task.parse()) {
                units.put(sources.get(index++), unit);
            }
            if (isFirst && keepLibrariesFromBeingShadowed()) {
                continue;
            }
            List<String> classes = testClasses();
            boolean isParsed = errors(said).isEmpty();
            if (isParsed) {
                task.analyze();
            }
            if (errors(said).isEmpty()) {
                task.generate();
            }
            if (errors(said).isEmpty()) {
                Files.write(Path.of(Events.TEST_CLASSES), classes);
                // The harness is to go on, and start `Run`.
                events.finish("again");
            }
            leaveOut(errors(said), isParsed);
        }
    }

    /** Of two classes with one name, the later is the error. So staff's come first, and then the likeliest work. */
    private void readSources() throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(""))) {
            for (Path file : (Iterable<Path>) all.sorted()::iterator) {
                String name = file.toString();
                if (name.endsWith(".java") && !name.startsWith(".") && !name.endsWith("-info.java") && Files.isRegularFile(file)) {
                    sources.add(new Source(file, events.staffFiles.contains(name)));
                }
            }
        }
        sources.sort(Comparator.comparing((Source source) -> !source.isStaffs)
                .thenComparing(source -> !isAssigned(source))
                .thenComparing(source -> Path.of(source.path).getNameCount()));
    }

    private boolean isAssigned(Source source) {
        return events.workFiles.stream().anyMatch(file -> Path.of(source.path).endsWith(file));
    }

    private static List<String> classesOf(CompilationUnitTree unit) {
        List<String> names = new ArrayList<>();
        for (Tree type : unit.getTypeDecls()) {
            if (type instanceof ClassTree) {
                names.add(((ClassTree) type).getSimpleName().toString());
            }
        }
        return names;
    }

    private static String prefix(CompilationUnitTree unit) {
        return unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    }

    private List<String> testClasses() {
        List<String> names = new ArrayList<>();
        units.forEach((source, unit) -> {
            if (source.isStaffs) {
                classesOf(unit).forEach(name -> names.add(prefix(unit) + name));
            }
        });
        return names;
    }

    /**
     * A student's own class `Test` or `Assertions` would hide JUnit's from tests that import its whole package.
     * Those then import it by name too. Returns whether anything changed.
     */
    private boolean keepLibrariesFromBeingShadowed() {
        boolean changed = sources.removeIf(source -> !source.isStaffs && RESERVED.matcher(prefix(units.get(source))).matches());
        List<String> extra = new ArrayList<>();
        for (Source source : sources) {
            if (!source.isStaffs && !isAssigned(source)) {
                extra.addAll(classesOf(units.get(source)));
            }
        }
        for (Source source : sources) {
            CompilationUnitTree unit = units.get(source);
            for (ImportTree statement : source.isStaffs ? unit.getImports() : List.<ImportTree>of()) {
                String imported = statement.getQualifiedIdentifier().toString();
                StringBuilder more = new StringBuilder();
                for (String name : imported.startsWith("org.junit.") && imported.endsWith("*") ? extra : List.<String>of()) {
                    String whole = imported.replace("*", name);
                    if (ClassLoader.getSystemResource(whole.replace('.', '/') + ".class") != null) {
                        more.append("import ").append(whole).append(';');
                    }
                }
                long end = positions.getEndPosition(unit, statement);
                source.replace(end, end, more.toString());
            }
            changed |= source.applyEdits();
        }
        return changed;
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> said) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(said.getDiagnostics());
        errors.removeIf(error -> error.getKind() != Diagnostic.Kind.ERROR);
        return errors;
    }

    private Source sourceOf(Diagnostic<? extends JavaFileObject> error) {
        return units.keySet().stream()
                .filter(source -> error.getSource() != null && source.toUri().equals(error.getSource().toUri()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(error.toString()));
    }

    /** The student's errors come first, since those in the tests may only follow from them. */
    private void leaveOut(List<Diagnostic<? extends JavaFileObject>> errors, boolean isParsed) {
        boolean isStudents = errors.stream().anyMatch(error -> !sourceOf(error).isStaffs);
        int count = sources.size();
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            Source source = sourceOf(error);
            if (!isStudents) {
                leaveOutOfTests(source, error);
            } else if (!source.isStaffs && sources.contains(source)) {
                leaveOutOfWork(source, error, isParsed);
            }
        }
        boolean changed = sources.size() < count;
        for (Source source : sources) {
            changed |= source.applyEdits();
        }
        if (!changed) {
            events.send(Map.of("event", "end", "name", "", "problem", problem(sourceOf(errors.get(0)), errors.get(0))));
            events.finish("done");
        }
    }

    private void leaveOutOfWork(Source source, Diagnostic<? extends JavaFileObject> error, boolean isParsed) {
        Map<String, Object> problem = problem(source, error);
        events.send(Map.of("event", "compile-error", "problem", problem));
        if (isParsed && source.mayBeMended() && mend(source, error, problem)) {
            if (isAssigned(source)) {
                events.send(Map.of("event", "note", "text", source.path + " has a compile error at line "
                        + error.getLineNumber() + "; the tests that do not need that part were run all the same"));
            }
            return;
        }
        sources.remove(source);
        if (!error.getCode().equals("compiler.err.duplicate.class")) {
            classesOf(units.get(source)).forEach(name -> leftOut.putIfAbsent(name, problem));
            leftOut.putIfAbsent(Path.of(source.path).getFileName().toString().replace(".java", ""), problem);
        }
    }

    /** Returns whether the error could be confined to one method. */
    private boolean mend(Source source, Diagnostic<?> error, Map<String, Object> problem) {
        CompilationUnitTree unit = units.get(source);
        List<Tree> parts = holders(unit, error);
        Tree part = parts.isEmpty() ? null : parts.get(parts.size() - 1);
        if (part instanceof ClassTree && error.getCode().equals("compiler.err.does.not.override.abstract")) {
            Trees trees = Trees.instance(task);
            TypeElement type = (TypeElement) trees.getElement(trees.getPath(unit, part));
            String heading = MissingMethods.heading(task, type, error.getMessage(Locale.ROOT));
            long end = positions.getEndPosition(unit, part) - 1;
            source.replace(end, end, heading == null ? "" : heading + thrower(problem));
            return heading != null;
        }
        if (part instanceof MethodTree && error.getCode().equals("compiler.err.method.does.not.override.superclass")) {
            Tree annotation = holder(unit, ((MethodTree) part).getModifiers().getAnnotations(), error);
            return annotation != null && replace(source, annotation, "");
        }
        return replaceBody(source, part, error, problem);
    }

    /** Returns whether the error lies in the body of a method, which now only throws. */
    private boolean replaceBody(Source source, Tree part, Diagnostic<?> error, Map<String, Object> problem) {
        Tree body = part instanceof MethodTree ? ((MethodTree) part).getBody() : null;
        if (body == null || holder(units.get(source), List.of(body), error) == null) {
            return false;
        }
        // A constructor must still call its parent's.
        List<? extends Tree> statements = ((BlockTree) body).getStatements();
        Tree first = statements.isEmpty() ? null : statements.get(0);
        boolean keepsFirst = first != null && first.toString().matches("(?s)(super|this)\\(.+\\);")
                && holder(units.get(source), List.of(first), error) == null;
        return replace(source, body, keepsFirst ? "{ " + first.toString().replace('\n', ' ') + thrower(problem) + "}" : thrower(problem));
    }

    private boolean replace(Source source, Tree part, String text) {
        CompilationUnitTree unit = units.get(source);
        source.replace(positions.getStartPosition(unit, part), positions.getEndPosition(unit, part), text);
        return true;
    }

    private static String thrower(Map<String, Object> problem) {
        return "{ throw new playmark.NotCompiled(" + Events.json(Events.json(problem)) + "); }";
    }

    private Map<String, Object> problem(Source source, Diagnostic<? extends JavaFileObject> error) {
        String message = error.getMessage(Locale.ROOT);
        // The lines after these name the class in which the symbol was looked for, which is not what is missing.
        String subject = message.split("\n\\s*location:")[0];
        if (error.getCode().contains("cant.resolve") || error.getCode().contains("doesnt.exist")) {
            for (Map.Entry<String, Map<String, Object>> gone : leftOut.entrySet()) {
                if (Pattern.compile("(class|variable|method|package) " + Pattern.quote(gone.getKey()) + "\\b").matcher(subject).find()) {
                    return gone.getValue();
                }
            }
        }
        Map<String, Object> place = Map.of("file", source.path, "line", Math.max(error.getLineNumber(), 1));
        return Map.of("kind", source.isStaffs ? "test-not-compiled" : "work-not-compiled",
                "message", Events.clipped(message), source.isStaffs ? "test_place" : "student_place", place);
    }

    private void leaveOutOfTests(Source source, Diagnostic<? extends JavaFileObject> error) {
        CompilationUnitTree unit = units.get(source);
        Map<String, Object> problem = problem(source, error);
        List<Tree> parts = holders(unit, error);
        Tree part = parts.isEmpty() ? holder(unit, unit.getImports(), error) : parts.get(parts.size() - 1);
        if (part == null || replaceBody(source, part, error, problem)) {
            return;
        }
        replace(source, part, "");
        String scope = prefix(unit) + parts.stream().map(Compile::nameOf).collect(Collectors.joining("::"));
        leftOut.putIfAbsent(nameOf(part), problem);
        if (part instanceof ClassTree || part instanceof MethodTree) {
            events.send(Map.of("event", "end", "name", scope, "problem", problem));
        }
    }

    /** The classes that the error lies in, the outermost first, and then the member if it is in one. */
    private List<Tree> holders(CompilationUnitTree unit, Diagnostic<?> error) {
        List<Tree> parts = new ArrayList<>();
        for (Tree part = holder(unit, unit.getTypeDecls(), error); part != null; ) {
            parts.add(part);
            part = part instanceof ClassTree ? holder(unit, ((ClassTree) part).getMembers(), error) : null;
        }
        return parts;
    }

    /** The one of these parts that the error lies in, or null. */
    private Tree holder(CompilationUnitTree unit, List<? extends Tree> parts, Diagnostic<?> error) {
        for (Tree part : parts) {
            if (positions.getStartPosition(unit, part) <= error.getPosition() && error.getPosition() < positions.getEndPosition(unit, part)) {
                return part;
            }
        }
        return null;
    }

    private static String nameOf(Tree part) {
        if (part instanceof ClassTree) {
            return ((ClassTree) part).getSimpleName().toString();
        }
        if (part instanceof MethodTree) {
            return ((MethodTree) part).getName().toString();
        }
        if (part instanceof VariableTree) {
            return ((VariableTree) part).getName().toString();
        }
        return part instanceof ImportTree ? ((ImportTree) part).getQualifiedIdentifier().toString().replaceAll(".*\\.", "") : "{}";
    }
}
