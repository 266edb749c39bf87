import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/**
 * Lists the methods of a solution that could take a case, and its mains: StripwiseOutline CLASSES NAME...
 *
 * <p>Each NAME is a class that the file may have at its top level. None of the solution's code runs. A
 * scope has one item, the class's binary name.
 */
public final class StripwiseOutline {
    private static final List<String> functions = new ArrayList<>();
    private static final List<String> programs = new ArrayList<>();

    public static void main(String[] arguments) throws Exception {
        URL[] classes = {new File(arguments[0]).toURI().toURL()};
        for (int at = 1; at < arguments.length; at++) {
            if (new File(arguments[0], arguments[at].replace('.', '/') + ".class").exists()) {
                describe(StripwiseDriver.load(classes, arguments[at], false));
            }
        }
        String outline = "{\"functions\":" + functions + ",\"programs\":" + programs + "}";
        Files.write(Paths.get("outline.json"), outline.getBytes("UTF-8"));
    }

    private static void describe(Class<?> type) {
        String scope = "\"scope\":[\"" + type.getName() + "\"]";
        if (mainOf(type) != null) programs.add("{" + scope + "}");
        for (Method method : type.getDeclaredMethods()) {
            if (!method.equals(method(type, method.getName(), method.getParameterCount()))) continue;
            List<String> parameters = new ArrayList<>();
            for (Parameter parameter : method.getParameters()) {
                parameters.add("{\"name\":\"" + parameter.getName() + "\",\"is_text\":" + isText(parameter.getType()) + "}");
            }
            functions.add("{" + scope + ",\"name\":\"" + method.getName() + "\",\"parameters\":" + parameters
                    + ",\"is_private\":" + Modifier.isPrivate(method.getModifiers()) + "}");
        }
        for (Class<?> nested : type.getDeclaredClasses()) describe(nested);
    }

    /** Of the overloads that take a case, the one that a contest would call. It is null if there is none. */
    static Method method(Class<?> type, String name, int parameters) {
        Method best = null;
        for (Method method : type.getDeclaredMethods()) {
            boolean fits = method.getName().equals(name) && method.getParameterCount() == parameters && takesCase(method);
            if (fits && (best == null || rank(method) > rank(best))) best = method;
        }
        return best;
    }

    /** A method that is not private comes first, and then one that takes a String. */
    private static int rank(Method method) {
        boolean takesString = Arrays.asList(method.getParameterTypes()).contains(String.class);
        return (Modifier.isPrivate(method.getModifiers()) ? 0 : 2) + (takesString ? 1 : 0);
    }

    private static boolean takesCase(Method method) {
        if (method.isSynthetic() || method.getReturnType() == void.class || !canBeCalled(method)) return false;
        int texts = 0;
        for (Class<?> type : method.getParameterTypes()) {
            if (isText(type)) texts++;
            else if (type != int.class && type != long.class && type != Integer.class && type != Long.class) return false;
        }
        return texts == 1;
    }

    private static boolean isText(Class<?> type) {
        return type == String.class || type == CharSequence.class || type == char[].class;
    }

    private static boolean canBeCalled(Method method) {
        if (Modifier.isStatic(method.getModifiers())) return true;
        Class<?> type = method.getDeclaringClass();
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) return !Modifier.isAbstract(type.getModifiers());
        }
        return false;
    }

    /** The main that the launcher would choose, or null. From Java 25 on it need not be static or take arguments. */
    static Method mainOf(Class<?> type) {
        Method withoutArguments = null;
        for (Method method : type.getDeclaredMethods()) {
            if (!method.getName().equals("main") || method.getReturnType() != void.class || !canBeCalled(method)) continue;
            if (Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})) return method;
            if (method.getParameterCount() == 0) withoutArguments = method;
        }
        return withoutArguments;
    }
}
