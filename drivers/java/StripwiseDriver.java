import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Serves a batch for the judge, as drivers/README.md describes: StripwiseDriver CLASSES MODE TARGET.
 *
 * <p>CLASSES is the solution's folder, which is not on the class path, so that a new class loader starts
 * its statics afresh. TARGET is a class, or for a function CLASS#METHOD#PARAMETERS. This compiles on Java
 * 8, and has no lambdas, which would slow down each start.
 */
public final class StripwiseDriver {
    private static final int MAX_OUTPUT = 1 << 20;
    /** A solution may leave a pool of threads behind with each class loader. Past this, the batch ends. */
    private static final int MOST_THREADS = 500;

    private static final PrintStream errors = System.err;
    private static URL[] classes;
    private static OutputStream replies;

    public static void main(String[] arguments) throws Exception {
        classes = new URL[] {new File(arguments[0]).toURI().toURL()};
        String mode = arguments[1];
        String[] target = arguments[2].split("#");
        List<String> requests = Files.readAllLines(Paths.get("requests"));
        replies = new FileOutputStream("replies", true);
        replies.write("ready\n".getBytes());
        try {
            if (target.length == 1) servePrograms(target[0], requests);
            else serveCalls(target, mode, requests);
        } catch (Throwable thrown) {
            show(thrown);
            reply("raised", new byte[0]);
        }
        // The solution's own threads must not keep the process alive.
        Runtime.getRuntime().halt(0);
    }

    static Class<?> load(URL[] folder, String name, boolean initialize) throws ClassNotFoundException {
        ClassLoader loader = new URLClassLoader(folder, ClassLoader.getSystemClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        return Class.forName(name, initialize, loader);
    }

    private static void reply(String status, byte[] output) throws IOException {
        int length = Math.min(output.length, MAX_OUTPUT + 1);
        byte[] head = (status + " " + length + "\n").getBytes();
        byte[] whole = Arrays.copyOf(head, head.length + length);
        System.arraycopy(output, 0, whole, head.length, length);
        replies.write(whole);
    }

    private static void serveCalls(String[] target, String mode, List<String> requests) throws Exception {
        Class<?> type = null;
        Method method = null;
        StripwiseStatics statics = null;
        for (String request : requests) {
            if (type == null || mode.equals("fresh")) {
                if (Thread.activeCount() > MOST_THREADS) return;
                type = load(classes, target[0], true);
                method = StripwiseOutline.method(type, target[1], Integer.parseInt(target[2]));
                if (mode.equals("restored")) statics = new StripwiseStatics(type);
            }
            Object answer = invoke(type, method, arguments(method, request));
            reply("0", answer == null ? new byte[0] : answer.toString().getBytes(StandardCharsets.UTF_8));
            if (statics != null) statics.restore();
        }
    }

    private static Object[] arguments(Method method, String request) {
        Class<?>[] types = method.getParameterTypes();
        String[] words = request.split(" ");
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            String value = words[at].substring(1);
            if (types[at] == char[].class) arguments[at] = value.toCharArray();
            else if (types[at] == int.class || types[at] == Integer.class) arguments[at] = Integer.valueOf(value);
            else if (types[at] == long.class || types[at] == Long.class) arguments[at] = Long.valueOf(value);
            else arguments[at] = value;
        }
        return arguments;
    }

    /** A method that is not static is called on a new object, as on a contest's judge. */
    private static Object invoke(Class<?> type, Method method, Object[] arguments) throws Exception {
        Object self = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            self = constructor.newInstance();
        }
        method.setAccessible(true);
        return method.invoke(self, arguments);
    }

    private static void servePrograms(String name, List<String> requests) throws Exception {
        File answer = new File(System.getenv("OUTPUT_PATH"));
        File printed = new File("output");
        StripwiseInput input = new StripwiseInput();
        for (String request : requests) {
            answer.delete();
            input.fill(request.replace('\t', '\n').getBytes());
            System.setIn(input);
            try (PrintStream out = new PrintStream(new FileOutputStream(printed))) {
                System.setOut(out);
                Class<?> type = load(classes, name, true);
                Method main = StripwiseOutline.mainOf(type);
                invoke(type, main, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
                // As in a process, the program lasts until its last thread that is no daemon has ended.
                for (Thread thread = otherUserThread(); thread != null; thread = otherUserThread()) thread.join();
            }
            reply("0", Files.readAllBytes((answer.length() > 0 ? answer : printed).toPath()));
        }
    }

    private static Thread otherUserThread() {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 8];
        int count = Thread.enumerate(threads);
        for (int at = 0; at < count; at++) {
            if (threads[at] != Thread.currentThread() && !threads[at].isDaemon()) return threads[at];
        }
        return null;
    }

    /** Prints an exception without the driver's own frames. */
    private static void show(Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        StackTraceElement[] frames = cause.getStackTrace();
        int own = frames.length;
        while (own > 0 && frames[own - 1].getClassName().matches("StripwiseDriver|(java|jdk|sun)\\..*")) own--;
        cause.setStackTrace(Arrays.copyOf(frames, own));
        cause.printStackTrace(errors);
    }
}
