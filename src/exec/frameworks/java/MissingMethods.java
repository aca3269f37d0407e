package playmark;

import com.sun.source.util.JavacTask;
import java.util.List;
import java.util.StringJoiner;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Writes a method that a class must have because of its interface or its abstract parent, and lacks. */
final class MissingMethods {
    private MissingMethods() {}

    /** The heading of the method that the compiler's message names, or null. */
    static String heading(JavacTask task, TypeElement type, String message) {
        List<ExecutableElement> methods = ElementFilter.methodsIn(task.getElements().getAllMembers(type));
        for (ExecutableElement method : methods) {
            boolean isWritten = methods.stream().anyMatch(other -> !other.getModifiers().contains(Modifier.ABSTRACT)
                    && task.getElements().overrides(other, method, type));
            if (isWritten || !method.getModifiers().contains(Modifier.ABSTRACT) || !message.contains(method.getSimpleName() + "(")) {
                continue;
            }
            ExecutableType own = (ExecutableType) task.getTypes().asMemberOf((DeclaredType) type.asType(), method);
            StringJoiner parameters = new StringJoiner(", ", "(", ")");
            int count = 0;
            for (TypeMirror parameter : own.getParameterTypes()) {
                parameters.add(parameter + " p" + count++);
            }
            return "public " + own.getReturnType() + " " + method.getSimpleName() + parameters;
        }
        return null;
    }
}
